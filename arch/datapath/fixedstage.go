package datapath

import (
	"cmp"
	"slices"

	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/fixedpoint"
)

// fixedStage holds one stage's memories, and its arithmetic.
type fixedStage struct {
	formats arch.Formats
	stored  []int64
	weights []int64 // read from stored
	dither  dither
	gain    gainUnit

	inputPlaces, weightPlaces uint // that align them for subtraction

	// Into each signal, from the exact value that docs/datapath.md gives for it.
	residual, distance, step, store, weight, nextInput *signal
}

func newFixedStage(spec arch.Spec, stage int, seed uint64) (*fixedStage, error) {
	f := spec.Formats[stage]
	s := &fixedStage{formats: f, gain: newGainUnit(spec, stage)}
	s.dither.state = random.New(seed, random.Dither).Uint32(uint64(stage)) | 1
	difference, err := f.Difference()
	exactDistance, distanceErr := f.ExactDistance(spec.Dim)
	s.inputPlaces, s.weightPlaces = uint(difference.Frac-f[arch.Input].Frac), uint(difference.Frac-f[arch.Weight].Frac)

	err = cmp.Or(err, distanceErr)
	into := func(frac int, format fixedpoint.Format, rounding fixedpoint.Rounding, overflow fixedpoint.Overflow) *signal {
		made, fault := newSignal(frac, fixedpoint.Target{Format: format, Rounding: rounding, Overflow: overflow, Random: s.dither.draw})
		err = cmp.Or(err, fault)
		return made
	}
	// Only learning is random: a trained circuit gives a cue the same code every time.
	steady := spec.Rounding
	if steady == fixedpoint.Stochastic {
		steady = fixedpoint.HalfUp
	}
	residualFrac, stored := f[arch.Residual].Frac, f[arch.Stored]
	s.residual = into(difference.Frac, f[arch.Residual], steady, spec.Overflow)
	s.distance = into(2*residualFrac, f[arch.Distance], steady, spec.Overflow)
	s.step = into(f[arch.Rate].Frac+residualFrac, fixedpoint.S(stepBits, stored.Frac), spec.Rounding, fixedpoint.Sat)
	s.store = into(stored.Frac, stored, steady, spec.Overflow)
	s.weight = into(stored.Frac, f[arch.Weight], fixedpoint.Floor, fixedpoint.Sat)
	s.nextInput = into(s.gain.frac+residualFrac, spec.Formats[min(stage+1, len(spec.Formats)-1)][arch.Input], steady, spec.Overflow)
	s.residual.lossless, s.distance.lossless = f[arch.Residual] == difference, f[arch.Distance] == exactDistance
	return s, err
}

// stepBits holds any update that could matter, and leaves room to add it to a stored weight.
const stepBits = 63

// guard returns the fraction bits of a stored weight beyond those of a weight. Overrides can make it negative.
func (s *fixedStage) guard() int { return s.formats[arch.Stored].Frac - s.formats[arch.Weight].Frac }

// subtract sets out to the residual of a weight, and returns how many components overflowed.
func (s *fixedStage) subtract(out, bulb, weight []int64) (overflows int) {
	bulb, weight = bulb[:len(out)], weight[:len(out)]
	for i := range out {
		out[i] = bulb[i]<<(s.inputPlaces&63) - weight[i]<<(s.weightPlaces&63)
	}
	return s.residual.take(out)
}

func (s *fixedStage) distanceOf(residual []int64) int64 {
	var sum int64
	for _, r := range residual {
		sum += r * r
	}
	return s.distance.takeOne(sum)
}

func (s *fixedStage) readWeights() {
	s.weights = slices.Clone(s.stored)
	s.weight.take(s.weights)
}
