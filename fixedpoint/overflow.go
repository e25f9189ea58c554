package fixedpoint

import "fmt"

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

// lowest returns the lowest raw value that does not overflow f.
func (o Overflow) lowest(f Format) int64 {
	if o == SatSym && f.Signed {
		return f.MinRaw() + 1
	}
	return f.MinRaw()
}

// replace returns the word for a result beyond f's range, given its sign and its low 64 bits.
func (o Overflow) replace(f Format, negative bool, low uint64) uint64 {
	switch {
	case o == Wrap:
		return f.wrap(low)
	case o == SatZero:
		return 0
	case negative:
		return uint64(o.lowest(f))
	default:
		return f.MaxRaw()
	}
}
