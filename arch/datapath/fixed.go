package datapath

import (
	"errors"
	"math"
	"math/bits"

	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/fixedpoint"
)

// fixedPath is the circuit of docs/datapath.md. From the input word to the code it is all integers.
type fixedPath struct {
	spec   arch.Spec
	stages []fixedStage
	tally  arch.Tally

	stage *fixedStage
	bulb  []int64
}

// fixedStage holds one stage's memories, and its arithmetic.
type fixedStage struct {
	arch.Formats
	stored  []int64
	weights []int64 // the top bits of stored
	dither  dither

	toStep   fixedpoint.Caster // from rate × residual
	toStored fixedpoint.Caster // from stored + step
	toBulb   fixedpoint.Caster // from gain × residual
	gain     gainUnit
}

func newFixed(spec arch.Spec, seed uint64) (*fixedPath, error) {
	p := &fixedPath{spec: spec, stages: make([]fixedStage, spec.Topology.Stages()), bulb: make([]int64, spec.Dim)}
	// Only learning is random: a trained circuit gives a cue the same code every time.
	bulbRounding := spec.Rounding
	if bulbRounding == fixedpoint.Stochastic {
		bulbRounding = fixedpoint.HalfUp
	}
	for stage := range p.stages {
		s := &p.stages[stage]
		s.Formats = spec.Formats(stage)
		s.dither = dither(random.New(seed, random.Dither).Uint32(uint64(stage)) | 1)
		s.gain = newGainUnit(spec, stage)
		if !spec.Normalizes() {
			bulbRounding = fixedpoint.Floor // a shift drops nothing, so it has no rounder
		}
		var errs [3]error
		s.toStep, errs[0] = fixedpoint.NewCaster(s.Rate.Frac+s.Residual.Frac,
			fixedpoint.Target{Format: fixedpoint.S(fixedpoint.MaxWidth, s.Stored.Frac), Rounding: spec.Rounding})
		s.toStored, errs[1] = fixedpoint.NewCaster(s.Stored.Frac,
			fixedpoint.Target{Format: s.Stored, Overflow: spec.Overflow})
		s.toBulb, errs[2] = fixedpoint.NewCaster(s.gain.frac+s.Residual.Frac,
			fixedpoint.Target{Format: spec.Formats(stage + 1).Input, Rounding: bulbRounding, Overflow: spec.Overflow})
		if err := errors.Join(errs[:]...); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// convert is the converter in front of the circuit: to nearest, ties to even, saturating.
func convert(value float64, f fixedpoint.Format) (raw int64, saturated bool) {
	rounded := math.RoundToEven(value * float64(int64(1)<<f.Frac))
	clamped := min(max(rounded, float64(f.MinRaw())), float64(f.MaxRaw()))
	return int64(clamped), clamped != rounded
}

func (p *fixedPath) Sense(cue []float32) {
	for i, value := range cue {
		var saturated bool
		if p.bulb[i], saturated = convert(float64(value), p.stages[0].Input); saturated {
			p.tally.Saturated++
		}
	}
}

func (p *fixedPath) Sample(stage int, _ random.Stream, _ int) { p.stage = &p.stages[stage] }

func (p *fixedPath) row(memory []int64, cell int) []int64 {
	return memory[cell*len(p.bulb):][:len(p.bulb)]
}

func (p *fixedPath) Distance(cell int, count uint32) arch.Score {
	var distance int64
	for i, weight := range p.row(p.stage.weights, cell) {
		residual := p.bulb[i] - weight
		distance += residual * residual
	}
	high, low := bits.Mul64(uint64(distance), uint64(count))
	return arch.Score{High: high, Low: low}
}

func (p *fixedPath) FeedBack(cell int) { subtract(p.bulb, p.bulb, p.row(p.stage.weights, cell)) }

func (p *fixedPath) Learn(cell int, alpha float64) {
	s := p.stage
	rate := arch.RawConstant(alpha, s.Rate.Frac)
	stochastic := p.spec.Rounding == fixedpoint.Stochastic
	if stochastic {
		s.dither = s.dither.next()
	}
	stored, weights := p.row(s.stored, cell), p.row(s.weights, cell)
	for i, residual := range p.bulb {
		step, _ := s.toStep.Cast(rate*residual, s.dither.bits(i))
		if step == 0 && residual != 0 && !stochastic {
			p.tally.Stalled++
		}
		stored[i] = p.counted(s.toStored.Cast(stored[i]+step, 0))
		weights[i] = stored[i] >> s.guard()
	}
}

func (p *fixedPath) Rescale() float32 {
	gain := p.stage.gain.of(p.bulb)
	for i, residual := range p.bulb {
		p.bulb[i] = p.counted(p.stage.toBulb.Cast(gain*residual, 0))
	}
	return p.stage.gain.value(gain)
}

func (p *fixedPath) counted(raw int64, flags fixedpoint.Flags) int64 {
	if flags&fixedpoint.Overflowed != 0 {
		p.tally.Saturated++
	}
	return raw
}

func (s *fixedStage) guard() uint { return uint(s.Stored.Frac - s.Weight.Frac) }

func (p *fixedPath) Weights(stage int) arch.Vectors {
	s := &p.stages[stage]
	lastPlace := float32(math.Ldexp(1, -s.Weight.Frac))
	weights := arch.Vectors{Dim: p.spec.Dim, Values: make([]float32, len(s.weights))}
	for i, raw := range s.weights {
		weights.Values[i] = float32(raw) * lastPlace
	}
	return weights
}

// SetWeights adds half of the weight's last place, so that dropping the guard bits rounds to nearest.
func (p *fixedPath) SetWeights(stage int, weights arch.Vectors) {
	s := &p.stages[stage]
	s.stored, s.weights = make([]int64, len(weights.Values)), make([]int64, len(weights.Values))
	half := int64(1) << s.guard() / 2
	for i, value := range weights.Values {
		raw, _ := convert(float64(value), s.Stored)
		s.stored[i] = min(raw+half, int64(s.Stored.MaxRaw()))
		s.weights[i] = s.stored[i] >> s.guard()
	}
}

func (p *fixedPath) TakeTally() arch.Tally {
	tally := p.tally
	p.tally = arch.Tally{}
	return tally
}
