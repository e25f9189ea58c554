package datapath

import (
	"cmp"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/fixedpoint"
)

// Arithmetic is what one stage of the fixed datapath does to raw values, any number of components
// at a time. The fast simulator and the clocked model both compute with it.
type Arithmetic struct {
	formats       arch.Formats
	exactDistance fixedpoint.Format
	stochastic    bool
	dither        dither
	gain          gainUnit

	inputUnit, weightUnit int64 // their last places, in those of their difference

	// Into each signal, from the exact value that docs/datapath.md gives for it.
	residual, distance, step, store, weight, nextInput *signal
}

// NewArithmetic returns the arithmetic of a stage.
func NewArithmetic(spec arch.Spec, stage int) (*Arithmetic, error) {
	f := spec.Formats[stage]
	s := &Arithmetic{formats: f, stochastic: spec.Rounding == fixedpoint.Stochastic, gain: newGainUnit(spec, stage)}
	difference, err := f.Difference()
	exactDistance, distanceErr := f.ExactDistance(spec.Dim)
	s.exactDistance = exactDistance
	s.inputUnit, s.weightUnit = 1<<uint(difference.Frac-f[arch.Input].Frac), 1<<uint(difference.Frac-f[arch.Weight].Frac)

	err = cmp.Or(err, distanceErr)
	into := func(frac int, format fixedpoint.Format, rounding fixedpoint.Rounding, overflow fixedpoint.Overflow) *signal {
		made, fault := newSignal(frac, fixedpoint.Target{Format: format, Rounding: rounding, Overflow: overflow, Random: s.dither.draw})
		err = cmp.Or(err, fault)
		return made
	}
	steady := spec.SteadyRounding()
	residualFrac, stored := f[arch.Residual].Frac, f[arch.Stored]
	s.residual = into(difference.Frac, f[arch.Residual], steady, spec.Overflow)
	s.distance = into(2*residualFrac, f[arch.Distance], steady, spec.Overflow)
	s.step = into(f[arch.Rate].Frac+residualFrac, fixedpoint.S(stepBits, stored.Frac), spec.Rounding, fixedpoint.Sat)
	s.store = into(stored.Frac, stored, steady, spec.Overflow)
	s.weight = into(stored.Frac, f[arch.Weight], fixedpoint.Floor, fixedpoint.Sat)
	s.nextInput = into(s.gain.Frac+residualFrac, spec.Formats[min(stage+1, len(spec.Formats)-1)][arch.Input], steady, spec.Overflow)
	s.residual.lossless, s.distance.lossless = f[arch.Residual] == difference, f[arch.Distance] == exactDistance
	return s, err
}

// stepBits holds any update that could matter, and leaves room to add it to a stored weight.
const stepBits = 63

// guard returns the fraction bits of a stored weight beyond those of a weight. Overrides can make it negative.
func (s *Arithmetic) guard() int { return s.formats[arch.Stored].Frac - s.formats[arch.Weight].Frac }

// Subtract sets out to the residual of a weight, and returns how many components overflowed.
func (s *Arithmetic) Subtract(out, bulb, weight []int64) (overflows int) {
	bulb, weight = bulb[:len(out)], weight[:len(out)]
	inputUnit, weightUnit := s.inputUnit, s.weightUnit
	for i := range out {
		out[i] = bulb[i]*inputUnit - weight[i]*weightUnit
	}
	return s.residual.take(out)
}

// measure returns the distance to a weight. The scratch is as long as that.
func (s *Arithmetic) measure(bulb, weight, scratch []int64) int64 {
	if s.inputUnit != s.weightUnit || !s.residual.isIdle() {
		s.Subtract(scratch, bulb, weight)
		return s.Distance(SumSquares(scratch))
	}
	return s.Distance(squaredDistance(bulb, weight))
}

// SumSquares returns the exact energy of a residual.
func SumSquares(residual []int64) (sum int64) {
	for _, r := range residual {
		sum += r * r
	}
	return sum
}

// Distance takes an exact sum of squares into the format of a distance.
func (s *Arithmetic) Distance(sum int64) int64 { return s.distance.takeOne(sum) }

// Read sets weights from stored ones, and returns how many it had to clamp.
func (s *Arithmetic) Read(weights, stored []int64) (clamps int) {
	copy(weights, stored)
	return s.weight.take(weights)
}

// Generator returns the state of stochastic rounding, for the caller to read or set.
func (s *Arithmetic) Generator() *uint32 { return &s.dither.state }

// BeginUpdate comes before the first component of each update.
func (s *Arithmetic) BeginUpdate() {
	if s.stochastic {
		s.dither.step()
	}
}

// Update adds rate times the residual to the next components of a stored weight.
// The scratch is as long as they are.
func (s *Arithmetic) Update(stored, residual, scratch []int64, rate int64) (tally arch.Tally) {
	scale(scratch, residual, rate)
	s.step.take(scratch)
	for i, step := range scratch {
		if stored[i] += step; step == 0 && residual[i] != 0 && !s.stochastic {
			tally.Stalled++
		}
	}
	tally.Saturated = s.store.take(stored)
	return tally
}

// Rescale turns a residual into the next stage's input, in place, and returns how many components
// overflowed. Unless the design normalizes, it has its own gain and does not read this one.
func (s *Arithmetic) Rescale(residual []int64, gain int64) (overflows int) {
	scale(residual, residual, cmp.Or(s.gain.constant, gain))
	return s.nextInput.take(residual)
}

// Gain returns the constants of equation 6.
func (s *Arithmetic) Gain() GainConstants { return s.gain.GainConstants }
