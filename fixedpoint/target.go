package fixedpoint

import (
	"errors"
	"fmt"
	"math/bits"
)

// Flags tell what an operation lost.
type Flags uint8

// The flags. Zero means that the result is exact.
const (
	Inexact    Flags = 1 << iota // rounding changed the value
	Overflowed                   // the rounded value was out of range
)

// String returns "exact", or the names of the flags.
func (f Flags) String() string {
	return [...]string{"exact", "inexact", "overflowed", "inexact, overflowed"}[f&(Inexact|Overflowed)]
}

// Target is where a result goes: a format, and the way to get there.
// With only Format set, it rounds to nearest and saturates.
type Target struct {
	Format   Format
	Rounding Rounding
	Overflow Overflow
	// Random gives the bits of [Stochastic] rounding, which calls it once for each result.
	// Uint32 of math/rand/v2 will do.
	Random func() uint32
}

// Validate reports whether the format and both modes exist, and stochastic rounding has its bits.
func (t Target) Validate() error {
	switch {
	case t.valid():
		return nil
	case !t.Format.valid():
		return t.Format.Validate()
	case t.Rounding == Stochastic && t.Random == nil:
		return errors.New("stochastic rounding needs random bits")
	}
	return fmt.Errorf("no such modes: %v, %v", t.Rounding, t.Overflow)
}

func (t *Target) valid() bool {
	return t.Format.valid() && int(t.Rounding) < roundingModes && int(t.Overflow) < len(overflowNames) &&
		(t.Rounding != Stochastic || t.Random != nil)
}

// bias returns what the mode adds below the last place, in units of 2⁻⁶⁴. Only the last bit of
// floor matters; negative is 0 or 1.
func (t *Target) bias(floor, negative uint64) uint64 {
	if t.Rounding == Stochastic {
		return uint64(t.Random()) << randomBits
	}
	return t.Rounding.bias(floor, negative)
}

// round is the step that every operation ends in: round once, then handle overflow.
func (t *Target) round(u unrounded) (Value, Flags) {
	// The floor in 128-bit two's complement. A huge magnitude only has to stay out of range.
	var hi, lo, rest, negative uint64 = 0, u.whole, u.rest, 0
	if u.huge {
		hi = 2
	}
	if u.negative {
		var borrow uint64
		rest, borrow = bits.Sub64(0, rest, 0)
		lo, borrow = bits.Sub64(0, lo, borrow)
		hi, negative = -hi-borrow, 1
	}
	up := t.Rounding.carry(rest, t.bias(lo, negative))
	flags := Flags(min(rest|up, 1)) * Inexact
	lo, up = bits.Add64(lo, up, 0)
	hi += up

	b := t.Overflow.bounds(t.Format)
	fitsAbove, fitsBelow := hi == 0 && lo <= b.highest, int64(hi) == -1 && int64(lo) < 0 && b.holdsInt64(lo)
	if !fitsAbove && !fitsBelow {
		lo, flags = t.Overflow.replace(b, u.negative, lo), flags|Overflowed
	}
	return Value{word: lo, format: t.Format.pack()}, flags
}

// roundRaw is round for raw·2^−frac. Dropping bits, the usual case, needs no 128-bit arithmetic.
func (t *Target) roundRaw(raw int64, frac int) (Value, Flags) {
	drop := uint(frac - t.Format.Frac)
	if drop >= 64 || t.Rounding == Stochastic {
		return t.roundRawInFull(raw, frac)
	}
	floor, rest := uint64(raw>>drop), uint64(raw)<<1<<(^drop&63)
	up := t.Rounding.carry(rest, t.Rounding.bias(floor, uint64(raw)>>63))
	word, flags := floor+up, Flags(min(rest|up, 1))*Inexact
	if b := t.Overflow.bounds(t.Format); !b.holdsInt64(word) {
		word, flags = t.Overflow.replace(b, raw < 0, word), flags|Overflowed
	}
	return Value{word: word, format: t.Format.pack()}, flags
}

// roundRawInFull stands apart so that roundRaw needs no stack.
func (t *Target) roundRawInFull(raw int64, frac int) (Value, Flags) {
	return t.round(termOf(raw, frac).scaled(t.Format.Frac))
}
