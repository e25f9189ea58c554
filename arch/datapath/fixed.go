package datapath

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch"
)

// fixedPath is the circuit of docs/datapath.md. From the input word to the code it is all integers.
type fixedPath struct {
	spec   arch.Spec
	stages []*fixedStage
	tally  arch.Tally
	ranges Ranges // nil unless they are being recorded

	stage         *fixedStage
	bulb, scratch []int64
	bulbFrac      int
}

// fixedStage is one stage's memory, with its arithmetic.
type fixedStage struct {
	*Arithmetic
	stored  []int64
	weights []int64 // read from stored
}

func (s *fixedStage) readWeights() {
	s.weights = make([]int64, len(s.stored))
	s.Read(s.weights, s.stored)
}

func newFixed(spec arch.Spec, seed uint64) (*fixedPath, error) {
	p := &fixedPath{spec: spec, bulb: make([]int64, spec.Dim), scratch: make([]int64, spec.Dim)}
	for stage := range spec.Formats {
		s, err := NewArithmetic(spec, stage)
		if err != nil {
			return nil, err
		}
		*s.Generator() = random.New(seed, random.Dither).Uint32(uint64(stage)) | 1
		p.stages = append(p.stages, &fixedStage{Arithmetic: s})
	}
	return p, nil
}

func (p *fixedPath) Sense(cue []float32) {
	if p.tally.Saturated += p.sense(cue); p.ranges != nil {
		p.recordCue(cue)
	}
}

func (p *fixedPath) sense(cue []float32) (clamps int) {
	p.bulbFrac = p.stages[0].formats[arch.Input].Frac
	return Readings(p.spec, p.bulb, cue) + ScaleReadings(p.spec, p.bulb, 0)
}

func (p *fixedPath) Sample(stage int, _ arch.Mode, _ random.Stream, _ int) { p.stage = p.stages[stage] }

func (p *fixedPath) row(memory []int64, cell int) []int64 {
	return memory[cell*len(p.bulb):][:len(p.bulb)]
}

func (p *fixedPath) Distance(cell int, count uint32) arch.Score {
	return Score(p.stage.measure(p.bulb, p.row(p.stage.weights, cell), p.scratch), count)
}

// Score returns a raw distance times a count.
func Score(distance int64, count uint32) arch.Score {
	high, low := bits.Mul64(uint64(distance), uint64(count))
	return arch.Score{High: high, Low: low}
}

func (p *fixedPath) Value(score arch.Score) float64 {
	return math.Ldexp(math.Ldexp(float64(score.High), 64)+float64(score.Low), -p.stage.formats[arch.Distance].Frac)
}

func (p *fixedPath) FeedBack(cell int) {
	p.tally.Saturated += p.stage.Subtract(p.bulb, p.bulb, p.row(p.stage.weights, cell))
	p.bulbFrac = p.stage.formats[arch.Residual].Frac
}

func (p *fixedPath) Learn(cell int, alpha float64) {
	s, stored := p.stage, p.row(p.stage.stored, cell)
	s.BeginUpdate()
	tally := s.Update(stored, p.bulb, p.scratch, s.rawRate(alpha))
	p.tally.Stalled += tally.Stalled
	p.tally.Saturated += tally.Saturated + s.Read(p.row(s.weights, cell), stored)
}

func (p *fixedPath) Rescale() float32 {
	s := p.stage
	gain := s.gain.constant
	if gain == 0 {
		gain = s.gain.of(s.Distance(SumSquares(p.bulb)))
	}
	p.tally.Saturated += s.Rescale(p.bulb, gain)
	p.bulbFrac = s.nextInput.unbound.Format.Frac
	return s.gain.value(gain)
}

func (p *fixedPath) Bulb(out []float32) { toFloats(out, p.bulb, p.bulbFrac) }

func (p *fixedPath) Weight(stage, cell int, out []float32) {
	toFloats(out, p.row(p.stages[stage].weights, cell), p.stages[stage].formats[arch.Weight].Frac)
}

func toFloats(out []float32, raws []int64, frac int) {
	lastPlace := float32(math.Ldexp(1, -frac))
	for i, raw := range raws {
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
