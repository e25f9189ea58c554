package fixedpoint

import (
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

// Target is where a result goes: a format, and the way to get there.
// With only Format set, it rounds to nearest and saturates.
type Target struct {
	Format   Format
	Rounding Rounding
	Overflow Overflow
}

// Validate reports whether the format and both modes exist.
func (t Target) Validate() error {
	if int(t.Rounding) >= len(roundings) || int(t.Overflow) >= len(overflowNames) {
		return fmt.Errorf("no such modes: %v, %v", t.Rounding, t.Overflow)
	}
	return t.Format.Validate()
}

// unrounded is an exact result as sign and magnitude, in units of the target's last place.
type unrounded struct {
	negative bool
	huge     bool   // the magnitude is 2⁶⁴ or more
	whole    uint64 // the low 64 bits of its integer part
	rest     uint64 // its fraction in units of 2⁻⁶⁴; the last bit is also set if anything lies below
}

// scaled returns ±(hi·2⁶⁴ + lo)·2^shift.
func scaled(negative bool, hi, lo uint64, shift int) unrounded {
	u := unrounded{negative: negative && hi|lo != 0}
	if shift >= 0 {
		u.whole = lo << uint(shift)
		u.huge = hi != 0 || u.whole>>uint(shift) != lo
		return u
	}
	words := [3]uint64{0, lo, hi}
	var lost uint64
	drop := uint(min(-shift, 3*64))
	for ; drop >= 64; drop -= 64 {
		lost |= words[0]
		words = [3]uint64{words[1], words[2], 0}
	}
	lost |= words[0] << (64 - drop)
	u.rest = words[0]>>drop | words[1]<<(64-drop) | min(lost, 1)
	u.whole = words[1]>>drop | words[2]<<(64-drop)
	u.huge = words[2]>>drop != 0
	return u
}

// round is the step that every operation ends in: round once, then handle overflow.
// The word it returns is sign-extended.
func (t Target) round(u unrounded, random uint32) (word uint64, flags Flags) {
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
	up := t.Rounding.carry(lo, negative, rest, random)
	if rest|up != 0 {
		flags = Inexact
	}
	lo, up = bits.Add64(lo, up, 0)
	hi += up

	fitsAbove := hi == 0 && lo <= t.Format.MaxRaw()
	fitsBelow := int64(hi) == -1 && int64(lo) < 0 && int64(lo) >= t.Overflow.lowest(t.Format)
	if fitsAbove || fitsBelow {
		return lo, flags
	}
	return t.Overflow.replace(t.Format, u.negative, lo), flags | Overflowed
}

func magnitude(raw int64) uint64 {
	if raw < 0 {
		return -uint64(raw)
	}
	return uint64(raw)
}
