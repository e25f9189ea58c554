package arch

import (
	"fmt"
	"strings"

	"github.com/olfsim/olfsim/fixedpoint"
)

// Signal names a register or a bus that each stage of the [Fixed] datapath has.
type Signal uint8

// The signals, in the order in which their formats follow from one another.
const (
	Input     Signal = iota // the bulb as the stage sees it
	Weight                  // a weight as the competition reads it
	Stored                  // a weight with its guard bits
	Residual                // input less weight
	Distance                // sum of squared residuals
	Count                   // wins
	Rate                    // α
	Magnitude               // root of the winner's distance
	Gain                    // of equation 6
	signalCount
)

// signalRules keeps every sum and product within an int64, and every weight within a float32.
var signalRules = [signalCount]struct {
	name     string
	maxWidth int
	unsigned bool
}{
	Input:     {"input", MaxBits, false},
	Weight:    {"weight", MaxBits, false},
	Stored:    {"stored", MaxBits + MaxGuard, false},
	Residual:  {"residual", 31, false},
	Distance:  {"distance", 63, true},
	Count:     {"count", 31, true},
	Rate:      {"rate", 24, true},
	Magnitude: {"norm", 48, true},
	Gain:      {"gain", 24, true},
}

// Signals lists every signal.
func Signals() []Signal {
	all := make([]Signal, signalCount)
	for i := range all {
		all[i] = Signal(i)
	}
	return all
}

// String returns the signal's name in overrides and reports.
func (s Signal) String() string { return signalRules[s].name }

func (s Signal) maxWidth() int { return signalRules[s].maxWidth }

func parseSignal(name string) (Signal, error) {
	var names []string
	for _, signal := range Signals() {
		if names = append(names, signal.String()); name == signal.String() {
			return signal, nil
		}
	}
	return 0, fmt.Errorf("unknown signal %q; use one of %s", name, strings.Join(names, ", "))
}

// check reports whether the signal can have a format.
func (s Signal) check(f fixedpoint.Format) error {
	const maxFrac = 80
	switch {
	case f.Width < 1 || f.Width > s.maxWidth() || f.Frac < -maxFrac || f.Frac > maxFrac:
		return fmt.Errorf("%v cannot be %v: it takes 1 to %d bits, and up to ±%d fraction bits", s, f, s.maxWidth(), maxFrac)
	case f.Signed && signalRules[s].unsigned:
		return fmt.Errorf("%v cannot be %v: it is never negative, so its format starts with u", s, f)
	case s == Residual && !f.Signed:
		return fmt.Errorf("%v cannot be %v: it needs a sign", s, f)
	case s == Count && (f.Frac != 0 || f.Width < 2):
		return fmt.Errorf("%v cannot be %v: it needs at least 2 bits, and no fraction", s, f)
	case s == Gain && (f.Frac < 0 || f.Frac >= f.Width):
		return fmt.Errorf("%v cannot be %v: it must be able to hold 1", s, f)
	}
	return nil
}
