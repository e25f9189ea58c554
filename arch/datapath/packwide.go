package datapath

import (
	"math"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath/internal/kernel"
	"github.com/olfsim/olfsim/fixedpoint"
)

// This file serves words that outgrow an int16, and the modes that narrow lanes lack.

const wideLaneBits = 32

// fitsWideLanes covers designs in their own formats, whose rounding only adds a bias.
func (p *fixedPath) fitsWideLanes(mode arch.Mode) bool {
	spec := &p.spec
	if len(spec.Overrides) > 0 || spec.Rounding == fixedpoint.Stochastic || spec.Rounding == fixedpoint.Jam ||
		spec.Overflow != fixedpoint.Sat && spec.Overflow != fixedpoint.Wrap {
		return false
	}
	for _, s := range p.stages {
		rate, drop := s.rawRate(mode.Alpha), s.formats.StepDrop()
		learns := drop >= 0 && rate<<spec.Bits+1<<drop <= math.MaxInt32 && 2*rate < 1<<s.formats[arch.Rate].Frac
		if s.formats[arch.Stored].Width > wideLaneBits || !s.productFits(wideLaneBits) || mode.Learns() && !learns {
			return false
		}
	}
	return true
}

func biasesOf(s *signal) kernel.Biases {
	b, _ := s.fit.Biases()
	return kernel.Biases{int32(b[0]), int32(b[2]), int32(b[1]), int32(b[3])}
}

func (p *fixedPath) packWide(stage int, mode arch.Mode, shared *kernel.Stage, job *kernel.Job) (unpack func()) {
	s := p.stages[stage]
	word, drop := s.formats[arch.Input], max(s.formats.StepDrop(), 0)
	job.InputScale, job.MinWide, job.MaxWide = float32(int(1)<<word.Frac), int32(word.MinRaw()), int32(word.MaxRaw())
	job.WideRate, job.StepDrop, job.GuardShift[0] = int32(s.rawRate(mode.Alpha)), int32(drop), uint64(s.guard())
	if job.StepBiases, job.GainBiases, job.WrapMask = biasesOf(s.step), biasesOf(s.nextInput), -1; p.spec.Overflow == fixedpoint.Wrap {
		job.WrapMask = job.MaxWide - job.MinWide
	}
	job.Table = make([]uint32, 2*(shared.Subnet+kernel.Overread))
	p.packGain(&s.gain, job)

	rows, cells := weightRows(p.spec.Topology, stage), p.spec.Topology.Cells(stage)
	weights, stored := kernel.NewMemory[int32](rows, p.spec.Dim), kernel.NewMemory[int32](rows, p.spec.Dim)
	job.Weights, job.Guards = weights.Chunks, stored.Chunks
	for cell := range cells {
		weights.Store(cell, converted[int32](p.row(s.weights, cell)))
		stored.Store(cell, converted[int32](p.row(s.stored, cell)))
	}
	return func() {
		p.count(job)
		row := make([]int32, p.spec.Dim)
		for cell := 0; cell < cells && mode.Learns(); cell++ {
			stored.Load(cell, row)
			copy(p.row(s.stored, cell), converted[int64](row))
			s.Read(p.row(s.weights, cell), p.row(s.stored, cell))
		}
	}
}

// findGains stands in for a kernel, since a float64 cannot hold these distances.
func (p *fixedPath) findGains(stage, cues int, job *kernel.Job) {
	for cue := 0; cue < cues && job.Normalizes; cue++ {
		job.Gains[cue] = uint32(p.stages[stage].gain.of(job.Distances[cue]))
	}
}
