package datapath

import (
	"math/bits"

	"github.com/olfsim/olfsim/arch"
)

// gainUnit is the part of a fixed-point stage that finds the gain for its residual.
type gainUnit struct {
	frac     int   // fraction bits of a gain
	constant int64 // the gain, if it is the same for every cue; otherwise 0

	// Equation 6 in integers: gain = numerator / (root(energy << rootShift) + offset).
	rootShift         uint
	numerator, offset int64
	max               int64
}

func newGainUnit(spec arch.Spec, stage int) gainUnit {
	if !spec.Normalizes() {
		return gainUnit{constant: 1 << spec.ShiftAfter(stage)}
	}
	f := spec.Formats(stage)
	unit := min(max(arch.RawConstant(spec.Unit, f.Norm.Frac), 1), int64(f.Norm.MaxRaw()))
	offset := arch.RawConstant(spec.Eps*float64(unit), 0)
	return gainUnit{
		frac: f.Gain.Frac, rootShift: uint(2*f.Norm.Frac - f.Distance.Frac),
		numerator: (unit + offset) << f.Gain.Frac, offset: offset, max: int64(f.Gain.MaxRaw()),
	}
}

func (g *gainUnit) of(residual []int64) int64 {
	if g.constant != 0 {
		return g.constant
	}
	var energy int64
	for _, r := range residual {
		energy += r * r
	}
	divisor := root(uint64(energy), g.rootShift) + g.offset
	if divisor == 0 {
		return g.max
	}
	return min(max(g.numerator/divisor, 1<<g.frac), g.max)
}

func (g *gainUnit) value(gain int64) float32 { return float32(gain) / float32(int64(1)<<g.frac) }

// root returns the floor of the square root of x << shift, for an even shift. It finds one bit a
// step by trial subtraction, as the circuit does.
func root(x uint64, shift uint) int64 {
	var result, remainder uint64
	for place := (bits.Len64(x) - 1) &^ 1; place >= -int(shift); place -= 2 {
		remainder <<= 2
		if place >= 0 {
			remainder |= x >> place & 3
		}
		trial := result<<2 | 1
		if result <<= 1; remainder >= trial {
			remainder, result = remainder-trial, result|1
		}
	}
	return int64(result)
}
