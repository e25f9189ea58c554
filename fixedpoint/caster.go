package fixedpoint

import (
	"errors"
	"math"
)

// Caster takes raw int64 values with a known number of fraction bits to one target. It is for
// inner loops: the formats are checked once, when it is made.
type Caster struct {
	to       Target
	shift    int   // places to the left
	min, max int64 // of the target
}

// NewCaster returns a Caster for raw values that have frac fraction bits.
// The target cannot be 64 bits wide and unsigned, since results are int64.
func NewCaster(frac int, to Target) (Caster, error) {
	if err := errors.Join(S(MaxWidth, frac).Validate(), to.Validate()); err != nil {
		return Caster{}, err
	}
	if to.Format.MaxRaw() > math.MaxInt64 {
		return Caster{}, errors.New("an int64 cannot hold every value of " + to.Format.String())
	}
	return Caster{to: to, shift: to.Format.Frac - frac, min: to.Overflow.lowest(to.Format), max: int64(to.Format.MaxRaw())}, nil
}

// Cast returns raw in the target's format. Only [Stochastic] rounding reads random.
func (c *Caster) Cast(raw int64, random uint32) (int64, Flags) {
	if drop := uint(-c.shift); drop < 64 { // the usual case, which needs no 128-bit arithmetic
		floor, rest := raw>>drop, uint64(raw)<<1<<(63-drop)
		up := c.to.Rounding.carry(uint64(floor), uint64(raw)>>63, rest, random)
		if word := floor + int64(up); c.min <= word && word <= c.max {
			return word, Flags(min(rest|up, 1)) * Inexact
		}
	}
	word, flags := c.to.round(scaled(raw < 0, 0, magnitude(raw), c.shift), random)
	return int64(word), flags
}
