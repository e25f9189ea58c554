package arch

import "math"

// clipBudget is what one stage's clipping may cost, as a share of the last stage's input energy.
const clipBudget = 0.005

// ShiftGains picks the gains of [Shift] rescaling from a trained network that does not rescale.
// Before each stage it takes the largest gain whose clipping to [−1, 1) stays within budget.
func ShiftGains(c *Codebook, cues Vectors, e *Encoding) []int {
	inputs := make([]octaves, len(c.Spec.Topology.Subnets))
	lastEnergy, bulb := 0.0, make([]float32, cues.Dim)
	for row := range cues.Len() {
		copy(bulb, cues.Row(row))
		for stage, cell := range e.code(int32(row))[:len(inputs)] {
			for i, w := range c.Weights[stage].Row(int(cell)) {
				bulb[i] -= w
				inputs[stage].add(bulb[i])
			}
		}
		lastEnergy += Energy(bulb)
	}
	gains, places := make([]int, len(inputs)), 0
	for i := range gains {
		before := places
		for places < min(before+MaxShift, maxTotalShift) && inputs[i].clipped(places+1) < clipBudget*lastEnergy {
			places++
		}
		gains[i] = 1 << (places - before)
	}
	return gains
}

// octaves sums the sizes of values, and their squares, by float32 exponent.
type octaves [256]struct{ count, sizes, squares float64 }

const exponentBias = 127

func (o *octaves) add(value float32) {
	octave, size := &o[uint8(math.Float32bits(value)>>23)], math.Abs(float64(value))
	octave.count, octave.sizes, octave.squares = octave.count+1, octave.sizes+size, octave.squares+float64(size*size)
}

// clipped returns the energy that the values would lose to the word's range after a shift.
func (o *octaves) clipped(places int) (energy float64) {
	limit := math.Ldexp(1, -places)
	for _, octave := range o[exponentBias-places:] {
		energy += octave.squares - float64(2*limit*octave.sizes) + float64(limit*limit*octave.count)
	}
	return energy
}
