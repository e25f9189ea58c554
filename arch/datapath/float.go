package datapath

import (
	"slices"

	"github.com/chewxy/math32"

	"github.com/olfsim/olfsim/analogsim"
	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath/internal/kernel"
)

// floatPath is the ideal datapath and, with a source of noise, the paper's model of hardware.
// Products are rounded by explicit conversions, so that no compiler fuses them into sums.
type floatPath struct {
	spec    arch.Spec
	noise   *analogsim.Uniform // nil if ideal
	weights []arch.Vectors

	stage         int
	bulb, scratch []float32
}

func newFloat(spec arch.Spec) *floatPath {
	p := &floatPath{
		spec: spec, weights: make([]arch.Vectors, spec.Topology.Stages()),
		bulb: newPadded(spec.Dim), scratch: newPadded(spec.Dim),
	}
	if spec.Hardware == arch.Noise {
		p.noise = analogsim.NewUniform(spec.Bits, spec.Dim, kernel.FirstCellDraw+slices.Max(spec.Topology.Subnets))
	}
	return p
}

func (p *floatPath) Sense(cue []float32) { copy(p.bulb, cue) }

func (p *floatPath) Sample(stage int, noise random.Stream, position int) {
	if p.stage = stage; p.noise != nil {
		p.noise.Rekey(noise.Uint32(uint64(stage)), position)
	}
}

func (p *floatPath) perturb(v []float32, draw int) {
	if p.noise != nil {
		p.noise.Add(v, draw)
	}
}

func (p *floatPath) Distance(cell int, count uint32) arch.Score {
	subtract(p.scratch, p.bulb, p.weights[p.stage].Row(cell))
	p.perturb(p.scratch, kernel.FirstCellDraw+cell%p.spec.Topology.Subnet(p.stage))
	// Floats that are not negative order as their bits do.
	return arch.Score{Low: uint64(math32.Float32bits(energy(p.scratch) * float32(count)))}
}

func (p *floatPath) FeedBack(cell int) { subtract(p.bulb, p.bulb, p.weights[p.stage].Row(cell)) }

func (p *floatPath) Learn(cell int, alpha float64) {
	scale(p.scratch, p.bulb, float32(alpha))
	p.perturb(p.scratch, kernel.UpdateDraw)
	weight := p.weights[p.stage].Row(cell)
	for i, step := range p.scratch[:len(weight)] {
		weight[i] += step
	}
}

func (p *floatPath) Rescale() float32 {
	p.perturb(p.bulb, kernel.ResidualDraw)
	gain := p.constantGain(p.stage)
	if p.spec.Normalizes() {
		gain = p.spec.GainLaw().Gain(math32.Sqrt(energy(p.bulb)))
	}
	scale(p.bulb, p.bulb, gain)
	return gain
}

func (p *floatPath) constantGain(stage int) float32 {
	return float32(int(1) << p.spec.ShiftAfter(stage))
}

func (p *floatPath) Weights(stage int) arch.Vectors {
	return arch.Vectors{Dim: p.spec.Dim, Values: slices.Clone(p.weights[stage].Values)}
}

func (p *floatPath) SetWeights(stage int, weights arch.Vectors) {
	p.weights[stage] = arch.Vectors{Dim: p.spec.Dim, Values: slices.Clone(weights.Values)}
}

func (p *floatPath) TakeTally() arch.Tally { return arch.Tally{} }

func subtract(out, a, b []float32) {
	a, b = a[:len(out)], b[:len(out)]
	for i := range out {
		out[i] = a[i] - b[i]
	}
}

func scale[T float32 | int64](out, v []T, factor T) {
	for i, value := range v[:len(out)] {
		out[i] = value * factor
	}
}

// sumLanes is how many running sums a vector register holds.
const sumLanes = 16

// newPadded returns a vector that has zeros beyond its length, up to a multiple of sumLanes.
func newPadded(dim int) []float32 { return make([]float32, dim, (dim+sumLanes-1)/sumLanes*sumLanes) }

// energy sums the squares of a padded vector in the order that suits vector registers: every
// sixteenth component together, and then the sixteen sums by halves.
func energy(v []float32) float32 {
	var quarters [4]float32
	for lane := range quarters {
		var a, b, c, d float32
		for rest := v[:cap(v)]; len(rest) >= sumLanes; rest = rest[sumLanes:] {
			a += float32(rest[lane] * rest[lane])
			b += float32(rest[lane+4] * rest[lane+4])
			c += float32(rest[lane+8] * rest[lane+8])
			d += float32(rest[lane+12] * rest[lane+12])
		}
		quarters[lane] = (a + c) + (b + d)
	}
	return (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
}
