package datapath

import (
	"math"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath/internal/kernel"
	"github.com/olfsim/olfsim/fixedpoint"
)

const (
	laneBits       = 16
	exactFloatBits = 52 // the kernels find roots and quotients in float64
)

// refine covers words whose differences fit an int16, in their own formats, and the roundings that
// only add a bias. With those, and a rate under ½, a weight never passes its input, so it cannot overflow.
func (p *fixedPath) refine(s *shape, mode arch.Mode) bool {
	rounding := p.spec.Rounding
	if len(p.spec.Overrides) > 0 || p.ranges != nil || p.spec.HasSensor() || p.spec.Overflow != fixedpoint.Sat ||
		rounding != fixedpoint.HalfUp && rounding != fixedpoint.Floor && rounding != fixedpoint.Stochastic {
		return false
	}
	if s.numbers = kernel.Short; mode.Learns() && rounding == fixedpoint.Stochastic {
		s.learning = kernel.Stochastic
	}
	for stage, each := range p.stages {
		f := &each.formats
		keyBits := f[arch.Distance].Width + f[arch.Count].Width + kernel.IndexBits(p.spec.Topology.Subnet(stage))
		if f[arch.Residual].Width > laneBits || each.guard() > laneBits || keyBits > kernel.KeyBits ||
			each.gain.Numerator >= 1<<exactFloatBits ||
			mode.Learns() && (f[arch.Rate].Frac > laneBits || each.laneRate(mode.Alpha) > math.MaxInt16) {
			return false
		}
		if f[arch.Distance].Width > 32 {
			s.numbers = kernel.Long
		}
	}
	return true
}

// laneRate returns the rate with as many fraction bits as a lane has.
func (s *fixedStage) laneRate(alpha float64) int64 {
	frac := s.formats[arch.Rate].Frac
	return arch.RawConstant(alpha, frac) << max(laneBits-frac, 0)
}

// bias returns what to add before dropping bits, unless the rounding is stochastic.
func (p *fixedPath) bias(dropped int) int64 {
	if p.spec.Rounding == fixedpoint.Floor {
		return 0
	}
	return 1 << dropped >> 1
}

func (p *fixedPath) pack(stage int, mode arch.Mode, shared *kernel.Stage, job *kernel.Job) (unpack func()) {
	s := p.stages[stage]
	word := s.formats[arch.Input]
	// Under AVX2 a 32-bit sum takes four squares from each chunk.
	shared.Span = min(shared.Span, 1<<(32-2*word.Width-2))
	job.InputScale = float32(int(1) << word.Frac)
	job.MinWord, job.MaxWord = kernel.PairOf(word.MinRaw()), kernel.PairOf(int64(word.MaxRaw()))
	p.packGain(&s.gain, job)

	dropped := laneBits - s.guard()
	rate, bias := s.laneRate(mode.Alpha), p.bias(dropped)
	if shared.Learning == kernel.Stochastic {
		bias = 0
	}
	job.Rate, job.GuardMask, job.GuardBias = kernel.PairOf(rate), kernel.PairOf(-1<<dropped), kernel.PairOf(bias)
	job.GuardShift[0], job.Dither = uint64(s.guard()), s.dither.state
	if mayStall := (bias+rate)>>dropped == 0 || (bias-rate)>>dropped == 0; mayStall && shared.Learning == kernel.Plain {
		shared.Learning = kernel.Watched
	}

	rows, cells := weightRows(p.spec.Topology, stage), p.spec.Topology.Cells(stage)
	weights, guards := kernel.NewMemory[int16](rows, p.spec.Dim), kernel.NewMemory[int16](rows, p.spec.Dim)
	job.Weights, job.Guards = weights.Chunks, guards.Chunks
	high, low := make([]int16, p.spec.Dim), make([]int16, shared.Chunks*kernel.LanesOf[int16]())
	for i := range low {
		low[i] = int16(bias) // padding must not seem to change
	}
	for cell := range cells {
		for i, stored := range p.row(s.stored, cell) {
			high[i], low[i] = int16(stored<<dropped>>laneBits), int16(stored<<dropped|bias)
		}
		weights.Store(cell, high)
		guards.Store(cell, low)
	}
	return func() {
		p.tally.Saturated += int(job.Saturated)
		p.tally.Stalled += int(job.Stalled)
		s.dither.state = job.Dither
		for cell := 0; cell < cells && mode.Learns(); cell++ {
			weights.Load(cell, high)
			guards.Load(cell, low)
			stored, read := p.row(s.stored, cell), p.row(s.weights, cell)
			for i, weight := range high {
				read[i], stored[i] = int64(weight), (int64(weight)<<laneBits|int64(uint16(low[i])))>>dropped
			}
		}
	}
}

func (p *fixedPath) packGain(g *gainUnit, job *kernel.Job) {
	job.GainFrac, job.GainBias = uint32(g.Frac), uint32(p.bias(g.Frac))
	job.RootScale, job.RawNumerator, job.RawOffset = float64(int(1)<<g.RootShift), float64(g.Numerator), float64(g.Offset)
	job.MinRawGain, job.MaxRawGain = float64(int(1)<<g.Frac), float64(g.MaxGain)
	for cue := range job.Gains {
		job.Gains[cue] = uint32(g.constant)
	}
}

func (p *fixedPath) gain(stage int, entry uint32) float32 {
	return p.stages[stage].gain.value(int64(entry))
}
