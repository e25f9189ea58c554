package arch

import "math"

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
	for row := range training.Len() {
		_, gains := training.Row(row)
		ownShrinkage(shrinkage, gains)
		for stage, s := range shrinkage {
			sums[stage] += float64(s)
		}
	}
	c := &Codebook{Spec: n.Spec, Shrinkage: shrinkage}
	for stage := range stages {
		c.Weights = append(c.Weights, n.Weights(stage))
		c.Shrinkage[stage] = float32(sums[stage] / float64(training.Len()))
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
	clear(out)
	switch {
	case c.Spec.Normalizes() && c.Spec.Decoder == Inverse:
		c.invert(out, cells)
	case c.Spec.Normalizes() && c.Spec.Decoder == Side:
		var own [MaxStages + 1]float32
		ownShrinkage(own[:], gains)
		c.sum(out, cells, own[:])
	default: // where gains are the same for every cue, the three decoders are one
		c.sum(out, cells, c.Shrinkage)
	}
}

func (c *Codebook) sum(out []float32, cells []int32, shrinkage []float32) {
	for stage, cell := range cells {
		factor := shrinkage[stage]
		for i, w := range c.Weights[stage].Row(int(cell))[:len(out)] {
			out[i] += float32(factor * w)
		}
	}
}

// invert works back from the last stage: undo the gain, then add the weight that was subtracted.
func (c *Codebook) invert(out []float32, cells []int32) {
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
	total, decoded := 0.0, make([]float32, cues.Dim)
	for row := range cues.Len() {
		cells, gains := e.Row(row)
		c.Decode(decoded, cells, gains)
		distance := 0.0
		for i, value := range cues.Row(row)[:len(decoded)] {
			miss := float64(value - decoded[i])
			distance += float64(miss * miss)
		}
		if total += distance; each != nil {
			each[row] = distance
		}
	}
	return total / float64(cues.Len())
}
