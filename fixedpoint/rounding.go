package fixedpoint

import (
	"fmt"
	"math"
	"math/bits"
	"strings"
)

// Rounding says which neighbour an inexact result takes. The zero value is [HalfUp].
type Rounding uint8

// The rounding modes.
const (
	HalfUp     Rounding = iota // to nearest, ties toward +∞
	HalfDown                   // to nearest, ties toward −∞
	HalfEven                   // to nearest, ties to even
	HalfOdd                    // to nearest, ties to odd
	HalfAway                   // to nearest, ties away from zero
	HalfZero                   // to nearest, ties toward zero
	Floor                      // toward −∞
	Ceil                       // toward +∞
	Trunc                      // toward zero
	Away                       // away from zero
	JamOdd                     // floor, then set the last bit if anything was dropped
	Jam                        // floor, then set the last bit always
	Stochastic                 // floor(x + random/2³²), with random bits from the caller
)

// Every mode adds a bias below the last place and takes the floor.
const (
	never   = 0
	tieDown = 1<<63 - 1
	tieUp   = 1 << 63
	always  = math.MaxUint64
)

// The table has slots to spare, so that masking an index spares the bounds check.
const roundingModes, modeSlots = int(Stochastic) + 1, 16

var roundings = [modeSlots]struct {
	name string
	bias [4]uint64 // for a floor that is: even, odd, negative and even, negative and odd
}{
	HalfUp:     {"half-up", [4]uint64{tieUp, tieUp, tieUp, tieUp}},
	HalfDown:   {"half-down", [4]uint64{tieDown, tieDown, tieDown, tieDown}},
	HalfEven:   {"half-even", [4]uint64{tieDown, tieUp, tieDown, tieUp}},
	HalfOdd:    {"half-odd", [4]uint64{tieUp, tieDown, tieUp, tieDown}},
	HalfAway:   {"half-away", [4]uint64{tieUp, tieUp, tieDown, tieDown}},
	HalfZero:   {"half-zero", [4]uint64{tieDown, tieDown, tieUp, tieUp}},
	Floor:      {"floor", [4]uint64{never, never, never, never}},
	Ceil:       {"ceil", [4]uint64{always, always, always, always}},
	Trunc:      {"trunc", [4]uint64{never, never, always, always}},
	Away:       {"away", [4]uint64{always, always, never, never}},
	JamOdd:     {"jam-odd", [4]uint64{always, never, always, never}},
	Jam:        {"jam", [4]uint64{always, never, always, never}},
	Stochastic: {name: "stochastic"},
}

// randomBits is how many bits below the last place stochastic rounding looks at.
const randomBits = 32

// bias goes by the last bit of the floor, and by its sign as 0 or 1.
func (r Rounding) bias(floor, negative uint64) uint64 {
	return roundings[r%modeSlots].bias[(negative<<1|floor&1)&3]
}

// carry returns 1 if a number rounds up from its floor, given what lies above that and the bias.
func (r Rounding) carry(rest, bias uint64) uint64 {
	if r == Jam {
		rest = 1
	}
	_, up := bits.Add64(rest, bias, 0)
	return up
}

// Roundings lists every rounding mode.
func Roundings() []Rounding { return enumerate[Rounding](roundingModes) }

// String returns the name that [ParseRounding] reads.
func (r Rounding) String() string {
	if int(r) >= roundingModes {
		return fmt.Sprintf("Rounding(%d)", uint8(r))
	}
	return roundings[r].name
}

// ParseRounding reads a mode's name, in any letter case. "nearest" means [HalfUp].
func ParseRounding(name string) (Rounding, error) {
	if strings.EqualFold(name, "nearest") {
		return HalfUp, nil
	}
	return parseMode("rounding", name, Roundings())
}

func enumerate[M ~uint8](count int) []M {
	modes := make([]M, count)
	for i := range modes {
		modes[i] = M(i)
	}
	return modes
}

func parseMode[M fmt.Stringer](kind, name string, modes []M) (M, error) {
	names := make([]string, len(modes))
	for i, mode := range modes {
		names[i] = mode.String()
		if strings.EqualFold(name, names[i]) {
			return mode, nil
		}
	}
	var none M
	return none, fmt.Errorf("unknown %s mode %q; use one of %s", kind, name, strings.Join(names, ", "))
}
