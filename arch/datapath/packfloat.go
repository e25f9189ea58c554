package datapath

import (
	"github.com/chewxy/math32"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath/internal/kernel"
)

func (p *floatPath) refine(s *shape, _ arch.Mode) bool {
	if s.numbers = kernel.Ideal; p.noise != nil {
		s.numbers = kernel.Noisy
	}
	return !p.spec.Varies()
}

func (p *floatPath) pack(stage int, mode arch.Mode, shared *kernel.Stage, job *kernel.Job) (unpack func()) {
	if packGains(p.spec, stage, mode, job); p.noise != nil {
		job.NoiseUnit, shared.Multipliers = p.noise.Unit, p.noise.Multipliers
	}
	weights, band := p.weights[stage], weightRows(p.spec.Topology, stage)
	if p.noise != nil && shared.Cells == shared.Subnet && shared.Cells > kernel.Band {
		band = kernel.Band
		shared.Stride, shared.BandGap = band*kernel.ChunkBytes, band*(shared.Chunks-1)*kernel.ChunkBytes
	}
	memory := kernel.Memory[float32]{Chunks: make([]kernel.Chunk, (weights.Len()+band-1)/band*band*shared.Chunks), Rows: band}
	row := func(cell int) int { return cell + cell/band*band*(shared.Chunks-1) }
	for cell := range weights.Len() {
		memory.Store(row(cell), weights.Row(cell))
	}
	job.Weights = memory.Chunks
	return func() {
		for cell := 0; cell < weights.Len() && mode.Learns(); cell++ {
			memory.Load(row(cell), weights.Row(cell))
		}
	}
}

// packGains sets the rate and the rescaling of a job in floating point.
func packGains(spec arch.Spec, stage int, mode arch.Mode, job *kernel.Job) {
	law := spec.GainLaw()
	job.Alpha, job.Numerator, job.Offset, job.MinGain, job.MaxGain = float32(mode.Alpha), law.Numerator, law.Offset, 1, arch.MaxGain
	for cue := range job.Gains {
		job.Gains[cue] = math32.Float32bits(shiftGain(spec, stage))
	}
}
