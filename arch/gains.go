package arch

import (
	"math"
	"slices"
)

// clipBudget is what one stage's clipping may cost, as a share of the last stage's input energy.
const clipBudget = 0.005

// ShiftGains picks the gains of [Shift] rescaling from a trained network that does not rescale.
// Before each stage it takes the largest gain whose clipping to [−1, 1) stays within budget.
func ShiftGains(c *Codebook, cues Vectors, e *Encoding) []int {
	stages := c.Spec.Topology.Stages()
	// clipped[s][p] is the energy that stage s would lose after a shift of p places in all.
	clipped := make([][maxTotalShift + 1]float64, stages)
	lastEnergy := 0.0
	for row := range cues.Len() {
		bulb := slices.Clone(cues.Row(row))
		for stage, cell := range e.code(int32(row))[:stages-1] {
			for i, w := range c.Weights[stage].Row(int(cell)) {
				bulb[i] -= w
				addClipping(&clipped[stage+1], bulb[i])
			}
		}
		lastEnergy += Energy(bulb)
	}
	gains, places := make([]int, stages-1), 0
	for i := range gains {
		before := places
		for places < min(before+MaxShift, maxTotalShift) && clipped[i+1][places+1] < clipBudget*lastEnergy {
			places++
		}
		gains[i] = 1 << (places - before)
	}
	return gains
}

func addClipping(energies *[maxTotalShift + 1]float64, value float32) {
	size := math.Abs(float64(value))
	for places, limit := maxTotalShift, 1.0/(1<<maxTotalShift); places >= 0 && size > limit; places, limit = places-1, limit+limit {
		energies[places] += float64((size - limit) * (size - limit))
	}
}
