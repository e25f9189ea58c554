package arch

import (
	"math"
	"math/bits"

	"github.com/olfsim/olfsim/fixedpoint"
)

// The sizes that do not follow from the word length.
const (
	CountBits = 12 // of a win counter, in every datapath

	gainWholeBits = 7 // at most
	gainFracBits  = 8 // at most
	normExtraBits = 2 // fraction bits of a norm beyond those of the word
	rateBits      = 7 // significant bits of the schedule's lowest α
)

// Formats names the format of every signal in one stage of the [Fixed] datapath.
type Formats struct {
	Input    fixedpoint.Format // the bulb as the stage sees it
	Weight   fixedpoint.Format // a weight as the competition reads it
	Stored   fixedpoint.Format // a weight with its guard bits
	Residual fixedpoint.Format // input less weight
	Distance fixedpoint.Format // sum of squared residuals
	Count    fixedpoint.Format // wins
	Rate     fixedpoint.Format // α
	Norm     fixedpoint.Format // root of the winner's distance
	Gain     fixedpoint.Format // of equation 6
}

// Formats derives the formats of a stage. Only the bulb can overflow in them.
func (s Spec) Formats(_ int) Formats {
	k, frac := s.Bits, s.Bits-1
	distanceBits := 2*k + bits.Len(uint(s.Dim-1))
	rateFrac := rateBits - 1 - floorLog2(s.lowestAlpha())
	gainFrac := min(k, gainFracBits)
	return Formats{
		Input:    fixedpoint.S(k, frac),
		Weight:   fixedpoint.S(k, frac),
		Stored:   fixedpoint.S(k+s.Guard, frac+s.Guard),
		Residual: fixedpoint.S(k+1, frac),
		Distance: fixedpoint.U(distanceBits, 2*frac),
		Count:    fixedpoint.U(CountBits, 0),
		Rate:     fixedpoint.U(bits.Len64(uint64(RawConstant(s.Alpha, rateFrac))), rateFrac),
		Norm:     fixedpoint.U((distanceBits+1)/2+normExtraBits, frac+normExtraBits),
		Gain:     fixedpoint.U(min(k, gainWholeBits)+gainFrac, gainFrac),
	}
}

// RawConstant returns a constant of the design with frac fraction bits: nearest, ties up.
// It stops at 2⁶², so that it is defined for any value that is not negative.
func RawConstant(value float64, frac int) int64 {
	return int64(min(math.Round(math.Ldexp(value, frac)), 1<<62))
}
