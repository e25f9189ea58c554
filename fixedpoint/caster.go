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

	bounds bounds
	biases [4]int64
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
	return newCaster(frac, to), nil
}

func newCaster(frac int, to Target) Caster {
	c := Caster{to: to, frac: frac, bounds: to.Overflow.bounds(to.Format)}
	for i := 0; i < len(c.biases) && c.onlyAddsBias(); i++ {
		c.biases[i] = int64(to.Rounding.bias(uint64(i), uint64(i/2)) >> (64 - c.drop()))
	}
	return c
}

func (c *Caster) drop() uint { return uint(c.frac - c.to.Format.Frac) }

func (c *Caster) onlyAddsBias() bool {
	return c.drop() < 64 && c.to.Rounding != Jam && c.to.Rounding != Stochastic
}

// Biases returns what is added to a raw value before its low bits are dropped: for one that is not
// negative and whose kept part is even, then odd, and then the same for a negative one.
// It reports false if the rounding does more than that.
func (c *Caster) Biases() ([4]int64, bool) { return c.biases, c.onlyAddsBias() }

// Cast returns raw in the target's format.
func (c *Caster) Cast(raw int64) (int64, Flags) {
	v, flags := c.to.roundRaw(raw, c.frac)
	return v.Raw(), flags
}

// CastAll casts each raw value in place. It also returns how many overflowed.
func (c *Caster) CastAll(raws []int64) (flags Flags, overflows int) {
	if !c.onlyAddsBias() {
		for i, raw := range raws {
			var own Flags
			raws[i], own = c.Cast(raw)
			flags, overflows = flags|own, overflows+int(own/Overflowed)
		}
		return flags, overflows
	}
	if c.drop() > 0 && dropAll(raws, c.drop(), &c.biases) {
		flags = Inexact
	}
	for rest := c.bounds.skipHeld(raws); len(rest) > 0; rest = c.bounds.skipHeld(rest[1:]) {
		rest[0] = int64(c.to.Overflow.replace(c.bounds, rest[0] < 0, uint64(rest[0])))
		flags, overflows = flags|Overflowed, overflows+1
	}
	return flags, overflows
}

// skipHeld returns the values from the first that is out of range on.
func (b bounds) skipHeld(raws []int64) []int64 {
	lowest, span := b.lowest, b.int64Span()
	for i, raw := range raws {
		if uint64(raw)-lowest > span {
			return raws[i:]
		}
	}
	return nil
}

// dropAll rounds away 1 to 63 bits, in a mode that is only a bias.
// Inlined, it would run short of registers.
//
//go:noinline
func dropAll(raws []int64, drop uint, biases *[4]int64) (inexact bool) {
	var all int64
	drop, mask := drop&63, int64(1)<<drop-1
	if bias := biases[0]; *biases == [4]int64{bias, bias, bias, bias} {
		for i, raw := range raws {
			raws[i], all = raw>>drop+int64(uint64(raw&mask+bias)>>drop), all|raw
		}
		return all&mask != 0
	}
	for i, raw := range raws {
		floor := raw >> drop
		raws[i], all = floor+int64(uint64(raw&mask+biases[raw>>62&2|floor&1])>>drop), all|raw
	}
	return all&mask != 0
}
