package fixedpoint

import (
	"fmt"
	"math"
)

// Overflow says what becomes of a rounded result that the format cannot hold.
// The zero value is [Sat].
type Overflow uint8

// The overflow modes.
const (
	Sat     Overflow = iota // the nearest end of the range
	SatSym                  // as Sat, but a signed range ends at −max: even an exact minimum overflows
	SatZero                 // zero
	Wrap                    // the low bits
)

var overflowNames = [...]string{Sat: "sat", SatSym: "sat-sym", SatZero: "sat-zero", Wrap: "wrap"}

// Overflows lists every overflow mode.
func Overflows() []Overflow { return enumerate[Overflow](len(overflowNames)) }

// String returns the name that [ParseOverflow] reads.
func (o Overflow) String() string {
	if int(o) >= len(overflowNames) {
		return fmt.Sprintf("Overflow(%d)", uint8(o))
	}
	return overflowNames[o]
}

// ParseOverflow reads a mode's name, in any letter case.
func ParseOverflow(name string) (Overflow, error) { return parseMode("overflow", name, Overflows()) }

// bounds is the words, sign-extended, at the ends of the range that does not overflow.
type bounds struct{ lowest, highest uint64 }

func (o Overflow) bounds(f Format) bounds {
	b := bounds{highest: f.MaxRaw()}
	if f.Signed {
		if b.lowest = ^b.highest; o == SatSym {
			b.lowest++
		}
	}
	return b
}

// holdsInt64 reports whether a word, read as an int64, is in the range.
func (b bounds) holdsInt64(word uint64) bool { return word-b.lowest <= b.int64Span() }

// int64Span is how far an int64 in the range can lie above the lowest.
func (b bounds) int64Span() uint64 { return min(b.highest, math.MaxInt64) - b.lowest }

// replace returns the word for a result beyond the range, given its sign and its low 64 bits.
func (o Overflow) replace(b bounds, negative bool, low uint64) uint64 {
	switch {
	case o == Wrap:
		return (low-b.lowest)&(b.highest-b.lowest) + b.lowest
	case o == SatZero:
		return 0
	case negative:
		return b.lowest
	}
	return b.highest
}
