package datapath

import (
	"slices"

	"github.com/chewxy/math32"

	"github.com/olfsim/olfsim/analogsim"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath/internal/kernel"
)

func (p *analogPath) refine(s *shape, mode arch.Mode) bool {
	if s.numbers = kernel.Analog; mode.Learns() && p.overStep != 0 {
		s.learning = kernel.Stochastic
	}
	return !mode.Learns() || p.spec.LearnsInPlace() // the plain loop refuses the rest
}

func (p *analogPath) pack(stage int, mode arch.Mode, shared *kernel.Stage, job *kernel.Job) (unpack func()) {
	b, dim := p.crossbar(stage), p.spec.Dim
	packGains(p.spec, stage, mode, job)
	job.Chip = p.packChip(b, mode)
	job.Chip.Scores, job.Chip.Noises = make([]kernel.Chunk, kernel.ChunksOf[float32](2*shared.Subnet)), make([]kernel.Chunk, kernel.ChunksOf[float32](2*shared.Subnet))
	rows := weightRows(p.spec.Topology, stage) * kernel.Planes
	shared.Multipliers, shared.Normal, shared.Stride = p.noise.Multipliers, p.normal.Octaves, rows*kernel.ChunkBytes

	memory, row := kernel.NewMemory[float32](rows, dim), make([]float32, dim)
	for cell := range b.columns {
		first := cell * kernel.Planes
		memory.Store(first+kernel.WeightPlane, b.held.Row(cell))
		memory.Store(first+kernel.SpreadPlane, b.spreads.Row(cell))
		for plane := kernel.LeakPlane; plane < kernel.Planes && mode.Learns(); plane++ {
			for i := range row {
				s := &b.synapses[cell*dim+i]
				row[i] = [...]float32{
					kernel.LeakPlane: s.leak, kernel.DownPlane: s.Down, kernel.UpPlane: s.Up, kernel.DownSlopePlane: s.DownSlope,
					kernel.UpSlopePlane: s.UpSlope, kernel.LowPlane: s.Low, kernel.HighPlane: s.High,
				}[plane]
			}
			memory.Store(first+plane, row)
		}
	}
	job.Weights = memory.Chunks
	return func() {
		p.tally.Saturated += int(job.Saturated)
		for cell := 0; cell < len(b.columns) && mode.Learns(); cell++ {
			memory.Load(cell*kernel.Planes+kernel.WeightPlane, b.held.Row(cell))
			memory.Load(cell*kernel.Planes+kernel.SpreadPlane, b.spreads.Row(cell))
		}
	}
}

func (p *analogPath) packChip(b *crossbar, mode arch.Mode) *kernel.Chip {
	c := &kernel.Chip{
		DAC: p.dac, ADC: p.adc, ADCRange: p.adcRange, OverADCRange: p.overADCRange, Floor: math32.Inf(-1), Amplifier: p.amplifier,
		OverStep: p.overStep, CycleNoise: p.cycleNoise, Spreads: p.spreads, LeastWeight: p.leastWeight, MostWeight: p.mostWeight,
		JitterUnit: p.jitterUnit, Lines: p.packLines(), Jitters: p.jitterUnit != 0, Noisy: p.device.ReadNoise != nil, Bends: p.adc.Bow != 0,
	}
	if mode.Conscience {
		c.Floor, c.Converts = 0, p.hasADC()
	}
	for _, column := range slices.Concat(b.columns, make([]column, kernel.Overread)) {
		c.GainErrors, c.Offsets = append(c.GainErrors, column.gainError), append(c.Offsets, column.offset)
		c.BiasErrors, c.BiasVariances = append(c.BiasErrors, column.biasError), append(c.BiasVariances, column.biasVariance)
	}
	return c
}

func (p *analogPath) packLines() []kernel.Chunk {
	memory, gains, offsets := kernel.NewMemory[float32](kernel.LineRows, p.spec.Dim), make([]float32, p.spec.Dim), make([]float32, p.spec.Dim)
	store := func(row int, lines []analogsim.Line) {
		for i, line := range lines {
			gains[i], offsets[i] = line.Gain, line.Offset
		}
		memory.Store(row, gains)
		memory.Store(row+1, offsets)
	}
	store(kernel.InputRow, p.inputs)
	store(kernel.ReaderRow, p.readers)
	memory.Store(kernel.HoldRow, slices.Repeat([]float32{p.holdSD}, p.spec.Dim))
	return memory.Chunks
}
