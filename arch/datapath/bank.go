package datapath

import (
	"math"
	"slices"

	"github.com/olfsim/olfsim/analogsim"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath/internal/kernel"
)

// bank is passes of one shape, laid out for the kernels. The datapaths keep owning their state:
// it is packed when the bank is made, and unpacked when the bank has run.
type bank struct {
	shape
	kernels kernel.Set
	passes  []arch.Pass
	twinOf  []int                       // for each pass, the first that has the same root; those come first
	roots   int                         // how many differ
	feeders []func(position, count int) // of each of those

	stages  []*kernel.Stage
	squads  [][]squad // of each stage
	unpacks []func()

	isTree, records bool
}

func newBank(s shape, kernels kernel.Set, passes []arch.Pass) *bank {
	topology := passes[0].Net.Spec.Topology
	b := &bank{shape: s, kernels: kernels, stages: make([]*kernel.Stage, topology.Stages())}
	b.isTree, b.records = topology.Kind == arch.Tree, slices.ContainsFunc(passes, func(p arch.Pass) bool { return p.Out != nil })
	b.findTwins(passes)
	common := s.commonStage()
	for stage := range b.stages {
		shared := new(common)
		b.stages[stage] = shared
		shared.Jobs = make([]kernel.Job, len(passes))
		shared.SetSubnet(topology.Subnet(stage))
		shared.Stride = weightRows(topology, stage) * kernel.ChunkBytes
		shared.Cells = topology.Cells(stage)
	}
	for i := range passes {
		b.packPass(i)
	}
	for stage, shared := range b.stages {
		jobs := shared.Jobs
		if stage == 0 {
			jobs = jobs[:b.roots]
		}
		b.squads = append(b.squads, b.formSquads(shared, jobs))
	}
	return b
}

func (b *bank) unpack() {
	b.shareRoots()
	for _, unpack := range b.unpacks {
		unpack()
	}
}

// weightRows is odd for the reason that kernel.BulbRows is.
func weightRows(t arch.Topology, stage int) int { return t.Cells(stage) | 1 }

// isNarrow reports whether a lane is an int16.
func (s shape) isNarrow() bool { return s.numbers == kernel.Short || s.numbers == kernel.Long }

// commonStage returns the fields that all stages share.
func (s shape) commonStage() kernel.Stage {
	common := kernel.Stage{Numbers: s.numbers, Learning: s.learning, Narrows: s.narrows, RowBytes: 4 * s.dim, Span: math.MaxInt32}
	lanes := kernel.LanesOf[int16]()
	if !s.isNarrow() {
		lanes = kernel.LanesOf[float32]()
	}
	common.Chunks = (s.dim + lanes - 1) / lanes
	common.Present = make([]uint32, common.Chunks*lanes)
	for i := range s.dim {
		common.Present[i] = math.MaxUint32
	}
	switch {
	case s.numbers == kernel.Noisy || s.numbers == kernel.Analog:
		common.Lanes, common.CounterStep = kernel.Multiples(analogsim.Counter(0, 1), s.dim), analogsim.Counter(0, s.dim)
	case s.learning == kernel.Stochastic:
		common.Lanes = kernel.Multiples[int16](1, s.dim)
	}
	return common
}

func (b *bank) packPass(i int) {
	p := b.passes[i]
	for stage := range b.stages {
		shared := b.stages[stage]
		job := &shared.Jobs[i]
		if stage == 0 && i < b.roots {
			b.feeders = append(b.feeders, feeder(p, job))
		}
		job.Normalizes = p.Net.Spec.Normalizes()
		job.Rescales = job.Normalizes || p.Net.Spec.ShiftAfter(stage) > 0 || b.isNarrow() // whose residuals must be clamped
		job.Counter = analogsim.Counter(p.Noise.Uint32(uint64(stage)), p.From*b.dim)
		b.unpacks = append(b.unpacks, b.packWins(p, stage, job), p.Net.Path.(packer).pack(stage, p.Mode, shared, job))
	}
}

// packWins shifts the counts of narrow datapaths up, so that scores come out above the index.
// Without the conscience every count is one, and stays so.
func (b *bank) packWins(p arch.Pass, stage int, job *kernel.Job) (unpack func()) {
	one, wins := b.stages[stage].IndexSpan, p.Net.Wins[stage]
	if !b.isNarrow() {
		one = 1
	}
	job.Wins = make([]uint64, len(wins)+kernel.Overread)
	if !p.Conscience {
		for cell := range wins {
			job.Wins[cell] = one
		}
		return func() {}
	}
	b.stages[stage].Conscience = true
	job.WinStep, job.WinFull = one, uint64(p.Net.Spec.FullCount(stage))*one
	for cell, count := range wins {
		job.Wins[cell] = uint64(count) * one
	}
	return func() {
		for cell := range wins {
			wins[cell] = uint32(job.Wins[cell] / one)
		}
	}
}
