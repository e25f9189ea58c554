package fixedpoint

import (
	"cmp"
	"errors"
	"math"
)

// Caster takes raw int64 values with a known number of fraction bits to one target. It is for
// models that do their own integer arithmetic: the formats are checked once, when it is made.
type Caster struct {
	to   Target
	frac int
}

// NewCaster returns a Caster for raw values that have frac fraction bits.
// The target cannot be 64 bits wide and unsigned, since results are int64.
func NewCaster(frac int, to Target) (Caster, error) {
	if err := cmp.Or(S(MaxWidth, frac).Validate(), to.Validate()); err != nil {
		return Caster{}, err
	}
	if to.Format.MaxRaw() > math.MaxInt64 {
		return Caster{}, errors.New("an int64 cannot hold every value of " + to.Format.String())
	}
	return Caster{to: to, frac: frac}, nil
}

// Cast returns raw in the target's format.
func (c *Caster) Cast(raw int64) (int64, Flags) {
	v, flags := c.to.roundRaw(raw, c.frac)
	return v.Raw(), flags
}

// CastAll casts each raw value in place. It also returns how many overflowed.
func (c *Caster) CastAll(raws []int64) (flags Flags, overflows int) {
	drop := uint(c.frac - c.to.Format.Frac)
	if drop >= 64 || c.to.Rounding == Jam || c.to.Rounding == Stochastic {
		for i, raw := range raws {
			var own Flags
			raws[i], own = c.Cast(raw)
			flags, overflows = flags|own, overflows+int(own/Overflowed)
		}
		return flags, overflows
	}
	if dropAll(raws, drop, c.to.Rounding) {
		flags = Inexact
	}
	mode, b := c.to.Overflow, c.to.Overflow.bounds(c.to.Format)
	for i, raw := range raws {
		if !b.holdsInt64(uint64(raw)) {
			raws[i] = int64(mode.replace(b, raw < 0, uint64(raw)))
			flags, overflows = flags|Overflowed, overflows+1
		}
	}
	return flags, overflows
}

// dropAll rounds away under 64 bits, in a mode that is only a bias.
func dropAll(raws []int64, drop uint, rounding Rounding) (inexact bool) {
	if drop == 0 {
		return false
	}
	var rests uint64
	for i, raw := range raws {
		floor, rest := uint64(raw>>(drop&63)), uint64(raw)<<(-drop&63)
		up := rounding.carry(rest, rounding.bias(floor, uint64(raw)>>63))
		raws[i], rests = int64(floor+up), rests|rest
	}
	return rests != 0
}
