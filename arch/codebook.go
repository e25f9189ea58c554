package arch

import (
	"math"

	"github.com/olfsim/olfsim/arch/internal/rows"
	"github.com/olfsim/olfsim/fixedpoint/simd"
)

// Codebook turns codes back into vectors. It works in floating point, as the host of a chip would.
type Codebook struct {
	Spec      Spec
	Weights   []Vectors // of each stage
	Shrinkage []float32 // of each stage: the mean of 1 over the product of the gains before it
}

// NewCodebook returns the codebook of a trained network, given its encoding of the training set.
func NewCodebook(n *Network, training *Encoding) *Codebook {
	stages := n.Spec.Topology.Stages()
	sums, shrinkage := make([]float64, stages), make([]float32, stages)
	cues := training.Len()
	if !n.Spec.Normalizes() { // so that they all have the same gains
		cues = min(cues, 1)
	}
	for row := range cues {
		_, gains := training.Row(row)
		ownShrinkage(shrinkage, gains)
		for stage, s := range shrinkage {
			sums[stage] += float64(s)
		}
	}
	for stage, sum := range sums {
		shrinkage[stage] = float32(sum / float64(cues))
	}
	return n.Codebook(shrinkage)
}

// Codebook returns that of the network's present weights, given each stage's shrinkage.
func (n *Network) Codebook(shrinkage []float32) *Codebook {
	c := &Codebook{Spec: n.Spec, Shrinkage: shrinkage}
	for stage := range n.Spec.Topology.Stages() {
		c.Weights = append(c.Weights, n.Weights(stage))
	}
	return c
}

func ownShrinkage(shrinkage, gains []float32) {
	product := float32(1)
	for stage, gain := range gains {
		shrinkage[stage] = product
		product /= gain
	}
}

// Decode writes the vector for a code into out. Any prefix of a code gives a coarser answer.
// Only the [Side] decoder reads gains.
func (c *Codebook) Decode(out []float32, cells []int32, gains []float32) {
	var tables [MaxStages + 1][]float32
	switch {
	case c.sumsAlike():
		rows.Sum(out, c.tables(tables[:0]), cells, c.Shrinkage)
	case c.Spec.Decoder == Inverse:
		c.invert(out, cells)
	default:
		var own [MaxStages + 1]float32
		ownShrinkage(own[:], gains)
		rows.Sum(out, c.tables(tables[:0]), cells, own[:])
	}
}

// sumsAlike reports whether every code is decoded with the mean shrinkage. Where gains are the same
// for every cue, the three decoders are one.
func (c *Codebook) sumsAlike() bool { return !c.Spec.Normalizes() || c.Spec.Decoder == Mean }

func (c *Codebook) tables(room [][]float32) [][]float32 {
	for _, weights := range c.Weights {
		room = append(room, weights.Values)
	}
	return room
}

// invert works back from the last stage: undo the gain, then add the weight that was subtracted.
func (c *Codebook) invert(out []float32, cells []int32) {
	clear(out)
	law := c.Spec.GainLaw()
	for stage := len(cells) - 1; stage >= 0; stage-- {
		factor := law.inverse(float32(math.Sqrt(Energy(out))))
		for i, w := range c.Weights[stage].Row(int(cells[stage]))[:len(out)] {
			out[i] = float32(factor*out[i]) + w
		}
	}
}

// MSE returns the mean squared Euclidean distance from the cues to their decoded codes.
// If each is not nil, it takes every cue's own.
func (c *Codebook) MSE(cues Vectors, e *Encoding, each []float64) float64 {
	misses := make([]float32, cues.Len())
	if c.sumsAlike() {
		rows.Misses{Out: misses, Rows: cues.Values, Dim: cues.Dim, Tables: c.tables(nil), Picks: e.Cells[:len(misses)*len(c.Weights)], Factors: c.Shrinkage}.Run(simd.Best())
	}
	total, decoded := 0.0, rows.Padded(cues.Dim)
	for row, miss := range misses {
		if !c.sumsAlike() {
			cells, gains := e.Row(row)
			c.Decode(decoded, cells, gains)
			miss = rows.Miss(cues.Row(row), decoded)
		}
		if total += float64(miss); each != nil {
			each[row] = float64(miss)
		}
	}
	return total / float64(cues.Len())
}
