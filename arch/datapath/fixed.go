package datapath

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/fixedpoint"
)

// fixedPath is the circuit of docs/datapath.md. From the input word to the code it is all integers.
type fixedPath struct {
	spec   arch.Spec
	stages []*fixedStage
	tally  arch.Tally
	ranges Ranges // nil unless they are being recorded

	stage         *fixedStage
	bulb, scratch []int64
}

func newFixed(spec arch.Spec, seed uint64) (*fixedPath, error) {
	p := &fixedPath{spec: spec, bulb: make([]int64, spec.Dim), scratch: make([]int64, spec.Dim)}
	for stage := range spec.Formats {
		s, err := newFixedStage(spec, stage, seed)
		if err != nil {
			return nil, err
		}
		p.stages = append(p.stages, s)
	}
	return p, nil
}

// convert is the converter in front of the circuit: to nearest, ties to even, saturating.
// It returns how many values it clamped.
func convert(out []int64, values []float32, f fixedpoint.Format) (clamps int) {
	scale, lowest, highest := math.Ldexp(1, f.Frac), float64(f.MinRaw()), float64(f.MaxRaw())
	for i, value := range values[:len(out)] {
		rounded := math.RoundToEven(float64(value) * scale)
		if rounded < lowest || rounded > highest {
			rounded, clamps = min(max(rounded, lowest), highest), clamps+1
		}
		out[i] = int64(rounded)
	}
	return clamps
}

func (p *fixedPath) Sense(cue []float32) {
	p.tally.Saturated += convert(p.bulb, cue, p.stages[0].formats[arch.Input])
	if p.ranges != nil {
		p.recordCue(cue)
	}
}

func (p *fixedPath) Sample(stage int, _ random.Stream, _ int) { p.stage = p.stages[stage] }

func (p *fixedPath) row(memory []int64, cell int) []int64 {
	return memory[cell*len(p.bulb):][:len(p.bulb)]
}

func (p *fixedPath) Distance(cell int, count uint32) arch.Score {
	p.stage.subtract(p.scratch, p.bulb, p.row(p.stage.weights, cell))
	high, low := bits.Mul64(uint64(p.stage.distanceOf(p.scratch)), uint64(count))
	return arch.Score{High: high, Low: low}
}

func (p *fixedPath) FeedBack(cell int) {
	p.tally.Saturated += p.stage.subtract(p.bulb, p.bulb, p.row(p.stage.weights, cell))
}

func (p *fixedPath) Learn(cell int, alpha float64) {
	s, steps, stochastic := p.stage, p.scratch, p.spec.Rounding == fixedpoint.Stochastic
	if stochastic {
		s.dither.step()
	}
	scale(steps, p.bulb, arch.RawConstant(alpha, s.formats[arch.Rate].Frac))
	s.step.take(steps)
	stored := p.row(s.stored, cell)
	for i, step := range steps {
		if stored[i] += step; step == 0 && p.bulb[i] != 0 && !stochastic {
			p.tally.Stalled++
		}
	}
	p.tally.Saturated += s.store.take(stored)
	weights := p.row(s.weights, cell)
	copy(weights, stored)
	p.tally.Saturated += s.weight.take(weights)
}

func (p *fixedPath) Rescale() float32 {
	s := p.stage
	gain := s.gain.constant
	if gain == 0 {
		gain = s.gain.of(s.distanceOf(p.bulb))
	}
	scale(p.bulb, p.bulb, gain)
	p.tally.Saturated += s.nextInput.take(p.bulb)
	return s.gain.value(gain)
}

func (p *fixedPath) Weight(stage, cell int, out []float32) {
	s := p.stages[stage]
	lastPlace := float32(math.Ldexp(1, -s.formats[arch.Weight].Frac))
	for i, raw := range p.row(s.weights, cell) {
		out[i] = float32(raw) * lastPlace
	}
}

func (p *fixedPath) State(stage int) arch.State {
	return arch.State{Stored: converted[float64](p.stages[stage].stored), Dither: p.stages[stage].dither.state}
}

func (p *fixedPath) SetState(stage int, state arch.State) error {
	s := p.stages[stage]
	format := s.formats[arch.Stored]
	outside := func(raw float64) bool {
		return raw != math.Trunc(raw) || raw < float64(format.MinRaw()) || raw > float64(format.MaxRaw())
	}
	if len(state.Stored) != len(s.stored) || slices.ContainsFunc(state.Stored, outside) || state.Dither == 0 {
		return fmt.Errorf("it needs %d weights, each a raw value of %v, and a generator state above 0", len(s.stored), format)
	}
	s.stored, s.dither.state = converted[int64](state.Stored), state.Dither
	s.readWeights()
	return nil
}

// SetWeights adds half of the weight's last place, so that dropping the guard bits rounds to nearest.
func (p *fixedPath) SetWeights(stage int, weights arch.Vectors) {
	s := p.stages[stage]
	format := s.formats[arch.Stored]
	s.stored = make([]int64, len(weights.Values))
	convert(s.stored, weights.Values, format)
	half := arch.RawConstant(1, s.guard()) / 2
	for i, raw := range s.stored {
		s.stored[i] = min(raw+half, int64(format.MaxRaw()))
	}
	s.readWeights()
}

func (p *fixedPath) TakeTally() arch.Tally {
	tally := p.tally
	p.tally = arch.Tally{}
	return tally
}
