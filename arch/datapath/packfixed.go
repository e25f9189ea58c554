package datapath

import (
	"math"
	"sort"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath/internal/kernel"
	"github.com/olfsim/olfsim/fixedpoint"
)

const (
	laneBits       = 16
	exactFloatBits = 52 // the kernels find roots and quotients in float64
)

// refine relies on a rate under ½, with which a weight never passes its input.
func (p *fixedPath) refine(s *shape, mode arch.Mode) bool {
	if p.ranges != nil {
		return false
	}
	if narrow := *s; p.refineNarrow(&narrow, mode) {
		*s = narrow
		return true
	}
	s.numbers = kernel.Wide
	return p.fitsWideLanes(mode)
}

// refineNarrow covers words whose differences fit an int16, with the roundings that treat all values alike.
func (p *fixedPath) refineNarrow(s *shape, mode arch.Mode) bool {
	rounding := p.spec.Rounding
	if p.spec.Overflow != fixedpoint.Sat || rounding != fixedpoint.HalfUp && rounding != fixedpoint.Floor && rounding != fixedpoint.Stochastic {
		return false
	}
	if s.numbers = kernel.Short; mode.Learns() && p.spec.Rounding == fixedpoint.Stochastic {
		s.learning = kernel.Stochastic
	}
	for stage, each := range p.stages {
		f := &each.formats
		keyBits := f[arch.Distance].Width + f[arch.Count].Width + kernel.IndexBits(p.spec.Topology.Subnet(stage))
		if !each.fitsLanes(p.stages[0].formats[arch.Input]) || keyBits > kernel.KeyBits ||
			each.gain.Numerator >= 1<<exactFloatBits ||
			mode.Learns() && (f[arch.Rate].Frac > laneBits || each.laneRate(mode.Alpha) > math.MaxInt16) {
			return false
		}
		if s.narrows = s.narrows || !each.distance.lossless; each.exactDistance.Width > 32 {
			s.numbers = kernel.Long
		}
	}
	return !s.narrows || s.numbers == kernel.Short
}

// fitsLanes reports whether a stage's weight is the top of its stored weight, and no wider than its
// input, which must be the given word; and whether its residual is exact.
func (s *fixedStage) fitsLanes(word fixedpoint.Format) bool {
	f, guard := &s.formats, s.guard()
	weight := f[arch.Weight]
	return word.Signed && f[arch.Input] == word && weight == fixedpoint.S(min(weight.Width, word.Width), word.Frac) &&
		guard >= 0 && guard <= laneBits && f[arch.Stored] == fixedpoint.S(weight.Width+guard, word.Frac+guard) &&
		s.residual.lossless && f[arch.Residual].Width <= laneBits && word.Frac >= 0 && word.Frac < 32 &&
		(s.distance.lossless || s.gain.constant != 0 && s.distanceDrop() >= 0 && s.exactDistance.Width < 32) &&
		(s.gain.constant != 0 || s.gain.isUsual(f))
}

func (s *fixedStage) distanceDrop() int { return s.exactDistance.Frac - s.formats[arch.Distance].Frac }

// laneRate returns the rate with as many fraction bits as a lane has.
func (s *fixedStage) laneRate(alpha float64) int64 {
	return s.rawRate(alpha) << max(laneBits-s.formats[arch.Rate].Frac, 0)
}

func (s *fixedStage) rawRate(alpha float64) int64 {
	return arch.RawConstant(alpha, s.formats[arch.Rate].Frac)
}

// packStalls finds the residuals whose steps round to nothing. As rounding keeps order, they lie together.
func (s *fixedStage) packStalls(mode arch.Mode, job *kernel.Job) {
	if !mode.Learns() || s.stochastic {
		return
	}
	rate, largest := s.rawRate(mode.Alpha), int(s.formats[arch.Residual].MaxRaw())
	reach := func(sign int64) int64 {
		return sign * int64(sort.Search(largest, func(i int) bool { return s.step.takeOne(sign*int64(i+1)*rate) != 0 }))
	}
	least, most := reach(-1), reach(1)
	job.MinStall, job.MaxStall, job.MayStall = int32(least), int32(most), least != most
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
	if s.packStalls(mode, job); shared.Numbers == kernel.Wide {
		return p.packWide(stage, mode, shared, job)
	}
	word := s.formats[arch.Input]
	// Under AVX2 a 32-bit sum takes four squares from each chunk.
	shared.Span = min(shared.Span, 1<<(32-2*word.Width-2))
	shared.WordBits = max(shared.WordBits, word.Width)
	job.InputScale = float32(int(1) << word.Frac)
	job.MinWord, job.MaxWord = kernel.PairOf(word.MinRaw()), kernel.PairOf(int64(word.MaxRaw()))
	weight, drop := s.formats[arch.Weight], s.distanceDrop()
	job.MinWeight, job.MaxWeight = kernel.PairOf(weight.MinRaw()), kernel.PairOf(int64(weight.MaxRaw()))
	job.DistanceBias, job.DistanceDrop, job.MaxDistance = uint32(p.bias(drop)), uint32(drop), uint32(min(s.formats[arch.Distance].MaxRaw(), math.MaxUint32))
	switch p.packGain(&s.gain, job); {
	case !s.productFits(laneBits):
	case s.gain.constant != 0:
		job.Products, job.Wholes[0] = kernel.WholeProducts, kernel.PairOf(s.gain.constant)
	case p.spec.Rounding != fixedpoint.Floor:
		job.Products = kernel.ShortProducts
	}

	dropped := laneBits - s.guard()
	rate, bias := s.laneRate(mode.Alpha), p.bias(dropped)
	if shared.Learning == kernel.Stochastic {
		bias = 0
	}
	job.Rate, job.GuardMask, job.GuardBias = kernel.PairOf(rate), kernel.PairOf(-1<<dropped), kernel.PairOf(bias)
	shared.Bounded = shared.Bounded || weight != word
	job.GuardShift[0], job.Dither = uint64(s.guard()), s.dither.state
	if shared.Learning == kernel.Plain && shared.Bounded {
		shared.Learning = kernel.Bounded
	}

	return p.packWeights(stage, mode, job)
}

// packWeights splits each stored weight into two lanes: the weight, and its guard bits over their bias.
func (p *fixedPath) packWeights(stage int, mode arch.Mode, job *kernel.Job) (unpack func()) {
	s, dim := p.stages[stage], p.spec.Dim
	rows, cells, lanes := weightRows(p.spec.Topology, stage), p.spec.Topology.Cells(stage), kernel.LanesOf[int16]()
	weights, guard := kernel.NewMemory[int16](rows, dim), uint(s.guard())
	job.Weights = weights.Chunks
	// eachChunk gives the place of a chunk in the kernel's memory, and of its values in the stage's.
	eachChunk := func(visit func(chunk, from, to int)) {
		for i := 0; i < dim; i += lanes {
			for cell := range cells {
				visit(i/lanes*rows+cell, cell*dim+i, cell*dim+min(i+lanes, dim))
			}
		}
	}
	eachChunk(func(chunk, from, to int) { narrow(weights.Lanes(chunk), s.weights[from:to], 0, 0) })
	if !mode.Learns() {
		return func() { p.count(job) }
	}
	guards, bias := kernel.NewMemory[int16](rows, dim), job.GuardBias[0]
	job.Guards = guards.Chunks
	eachChunk(func(chunk, from, to int) { narrow(guards.Lanes(chunk), s.stored[from:to], laneBits-guard, bias) })
	return func() {
		p.count(job)
		s.dither.state = job.Dither
		eachChunk(func(chunk, from, to int) {
			read, stored := s.weights[from:to], s.stored[from:to]
			high, low := weights.Lanes(chunk)[:len(read)], guards.Lanes(chunk)[:len(read)]
			for i, weight := range high {
				read[i], stored[i] = int64(weight), (int64(weight)<<laneBits|int64(uint16(low[i])))>>((laneBits-guard)&63)
			}
		})
	}
}

func (p *fixedPath) count(job *kernel.Job) {
	p.tally.Saturated += int(job.Saturated + job.Clipped)
	p.tally.Stalled += int(job.Stalled)
}

// narrow fills lanes with the low bits of values, shifted up over a bias. Padding gets the bias too,
// so that it never seems to change.
func narrow(lanes []int16, values []int64, places uint, bias int16) {
	for i, value := range values {
		lanes[i] = int16(value<<(places&63)) | bias
	}
	for i := len(values); i < len(lanes); i++ {
		lanes[i] = bias
	}
}

// isUsual reports whether the gain fits a lane, and the norm is so wide that it needs no clamp.
func (g *gainUnit) isUsual(f *arch.Formats) bool {
	return g.MaxGain <= math.MaxInt16 && g.RootShift >= 0 && f[arch.Distance].Width+g.RootShift <= min(2*f[arch.Magnitude].Width, exactFloatBits)
}

// productFits reports whether a rescaled residual fits so many bits. Equation 6 either leaves one
// as it is, or lifts its norm to no more than the unit; twice that allows for the rounding of the root.
func (s *fixedStage) productFits(bits int) bool {
	residual, norm := s.formats[arch.Residual], s.formats[arch.Magnitude]
	if s.gain.constant != 0 {
		return s.gain.constant<<residual.Width <= 1<<bits
	}
	unit := math.Ldexp(float64(s.gain.Numerator>>s.gain.Frac-s.gain.Offset), residual.Frac-norm.Frac)
	return norm.Frac >= residual.Frac && residual.Width < bits && 2*unit < math.Ldexp(1, bits-1)-1
}

func (p *fixedPath) packGain(g *gainUnit, job *kernel.Job) {
	job.GainFrac, job.GainBias, job.GainUnit = uint32(g.Frac), uint32(p.bias(g.Frac)), g.value(1)
	job.RootScale, job.RawNumerator, job.RawOffset = float64(int(1)<<g.RootShift), float64(g.Numerator), float64(g.Offset)
	job.MinRawGain, job.MaxRawGain = float64(int(1)<<g.Frac), float64(g.MaxGain)
	for cue := range job.Gains {
		job.Gains[cue] = uint32(g.constant)
	}
}
