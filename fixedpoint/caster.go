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
	if drop > 0 && dropAll(raws, drop, c.to.Rounding) {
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

// dropAll rounds away 1 to 63 bits, in a mode that is only a bias.
// Inlined, it would run short of registers.
//
//go:noinline
func dropAll(raws []int64, drop uint, rounding Rounding) (inexact bool) {
	// The biases, in units of the raw values' last place, are then small enough to add to the rest.
	var biases [4]int64
	for i := range biases {
		biases[i] = int64(rounding.bias(uint64(i), uint64(i/2)) >> (64 - drop))
	}
	var all int64
	drop, mask := drop&63, int64(1)<<drop-1
	for i, raw := range raws {
		floor := raw >> drop
		raws[i], all = floor+int64(uint64(raw&mask+biases[raw>>62&2|floor&1])>>drop), all|raw
	}
	return all&mask != 0
}
