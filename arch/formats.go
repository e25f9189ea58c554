package arch

import (
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/olfsim/olfsim/fixedpoint"
)

// CountBits is the width of a win counter in every datapath, unless it is overridden.
const CountBits = 12

// The other sizes that do not follow from the word length.
const (
	gainWholeBits = 7 // at most
	gainFracBits  = 8 // at most
	normExtraBits = 2 // fraction bits of a norm beyond those of a residual
	rateBits      = 7 // significant bits of the schedule's lowest α
)

// Formats holds the format of each [Signal] in one stage of the [Fixed] datapath.
type Formats [signalCount]fixedpoint.Format

// deriveFormats works out a stage's formats, each from those before it unless it is overridden.
// With no overrides, only the bulb can overflow.
func (d Design) deriveFormats(stage, dim int) (f Formats, err error) {
	word, gainFrac := fixedpoint.S(d.Bits, d.Bits-1), min(d.Bits, gainFracBits)
	for _, signal := range Signals() {
		format, given := d.Overrides.find(signal, stage)
		if given {
			f[signal] = format
			continue
		}
		switch signal {
		case Input, Weight:
			format = word
		case Stored:
			format = f[Weight]
			format.Width, format.Frac = format.Width+d.Guard, format.Frac+d.Guard
		case Residual:
			format, err = f.Difference()
		case Distance:
			format, err = f.ExactDistance(dim)
		case Count:
			format = fixedpoint.U(CountBits, 0)
		case Rate:
			frac := rateBits - 1 - floorLog2(d.LowestAlpha())
			format = fixedpoint.U(bits.Len64(uint64(RawConstant(d.Alpha, frac))), frac)
		case Magnitude:
			frac, wholeBits := f[Residual].Frac+normExtraBits, f[Distance].Width-f[Distance].Frac
			format = fixedpoint.U(max((wholeBits+1)>>1+frac, 1), frac)
		case Gain:
			format = fixedpoint.U(min(d.Bits, gainWholeBits)+gainFrac, gainFrac)
		}
		if f[signal] = format; err == nil {
			err = signal.check(format)
		}
		if err != nil {
			return f, fmt.Errorf("%v of stage %d follows from the overrides, but %w; override it too", signal, stage, err)
		}
	}
	if err := d.checkFormats(f, dim); err != nil {
		return f, fmt.Errorf("in stage %d, %w", stage, err)
	}
	return f, nil
}

// checkFormats finds formats that are each allowed, but that do not work together.
func (d Design) checkFormats(f Formats, dim int) error {
	if _, err := f.Difference(); err != nil {
		return fmt.Errorf("the input, %v, and the weight, %v, lie too far apart to subtract", f[Input], f[Weight])
	}
	if exact, err := f.ExactDistance(dim); err != nil || exact.Width > Distance.maxWidth() {
		return fmt.Errorf("a distance would pass %d bits; narrow the residual", Distance.maxWidth())
	}
	for _, alpha := range []float64{d.Alpha, d.LowestAlpha()} {
		if raw := RawConstant(alpha, f[Rate].Frac); raw == 0 || uint64(raw) > f[Rate].MaxRaw() {
			return fmt.Errorf("the rate's format, %v, cannot hold %v; change it or alpha", f[Rate], alpha)
		}
	}
	if numerator := math.Ldexp(1+d.Eps, f[Magnitude].Width+f[Gain].Frac); d.Normalizes() && numerator >= 1<<62 {
		return errors.New("the gain's divider would pass 62 bits; narrow the norm or the gain, or lower eps")
	}
	return nil
}

// Difference returns the format that holds x − w exactly. It is an error if that passes 63 bits.
func (f Formats) Difference() (fixedpoint.Format, error) {
	exact, err := fixedpoint.DifferenceFormat(f[Input], f[Weight])
	if err == nil && exact.Width == fixedpoint.MaxWidth {
		err = fmt.Errorf("%v is too wide", exact)
	}
	return exact, err
}

// ExactDistance returns the format that holds any sum of dim squared residuals.
func (f Formats) ExactDistance(dim int) (fixedpoint.Format, error) {
	if exact, _ := f.Difference(); f[Residual] == exact {
		return fixedpoint.DistanceFormat(f[Input], f[Weight], dim)
	}
	return fixedpoint.EnergyFormat(f[Residual], dim)
}

// StepDrop returns the fraction bits that an update rounds away.
func (f Formats) StepDrop() int { return f[Rate].Frac + f[Residual].Frac - f[Stored].Frac }

// RawConstant returns a constant of the design with frac fraction bits: nearest, ties up.
// It stops at 2⁶², so that it is defined for any value that is not negative.
func RawConstant(value float64, frac int) int64 {
	return int64(min(math.Round(math.Ldexp(value, frac)), 1<<62))
}
