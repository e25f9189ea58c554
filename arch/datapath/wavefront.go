package datapath

import (
	"context"
	"sync"

	"github.com/olfsim/olfsim/arch/datapath/internal/kernel"
)

// This file is the loop of package arch, a block of cues at a time. A stage never depends on a
// later one, so each core can take some stages, and hand its blocks on to the next.

// block is some cues on their way through a bank.
type block struct {
	done, count int              // cues before it, and in it
	bulbs       [][]kernel.Chunk // for each job
	parents     [][kernel.Block]uint32
}

func (b *bank) newBlock() *block {
	k := &block{parents: make([][kernel.Block]uint32, len(b.passes))}
	for range b.passes {
		k.bulbs = append(k.bulbs, kernel.NewMemory[float32](kernel.BulbRows, b.stages[0].Chunks*kernel.LanesOf[float32]()).Chunks)
	}
	return k
}

// segment is the stages that one core takes.
type segment struct {
	*bank
	first, end int
	holds      []*block // whose bulbs each stage's jobs point to
}

// segments divides the stages among at most so many cores, by their cells.
func (b *bank) segments(cores int) (all []*segment) {
	const leastWork = 1 << 11 // values a cue, below which handing over costs more than it saves
	work, total := func(stage int) int { return (b.stages[stage].Subnet + 2) * b.dim * len(b.passes) }, 0
	for stage := range b.stages {
		total += work(stage)
	}
	if cores = min(cores, total/leastWork); b.cues < 4*trainOfBlocks*kernel.Block {
		cores = 1
	}
	for stage, done := 0, 0; stage < len(b.stages); stage++ {
		if middle := done + work(stage)/2; all == nil || middle*cores >= len(all)*total {
			all = append(all, &segment{bank: b, first: stage})
		}
		all[len(all)-1].end, done = stage+1, done+work(stage)
	}
	for _, s := range all {
		s.holds = make([]*block, s.end-s.first)
	}
	return all
}

func (b *bank) run(ctx context.Context, cores int) error {
	if segments := b.segments(cores); len(segments) > 1 {
		b.runWavefront(ctx, segments)
	} else {
		for k := b.newBlock(); k.done < b.cues && ctx.Err() == nil; k.done += kernel.Block {
			segments[0].advance(k)
		}
	}
	b.unpack()
	return ctx.Err()
}

// trainOfBlocks is enough for the work on them to outlast the waking of a core.
const trainOfBlocks = 16

// runWavefront sends a few trains of blocks round and round the segments.
func (b *bank) runWavefront(ctx context.Context, segments []*segment) {
	trains := 2 * len(segments)
	free, cores := make(chan []*block, trains), sync.WaitGroup{}
	for range trains {
		free <- make([]*block, trainOfBlocks)
	}
	start := make(chan []*block)
	in := start
	for i, s := range segments {
		from, to := in, free
		if i+1 < len(segments) {
			to = make(chan []*block, trains)
		}
		cores.Go(func() {
			for train := range from {
				for _, k := range train {
					s.advance(k)
				}
				to <- train
			}
			close(to)
		})
		in = to
	}
	for done := 0; done < b.cues && ctx.Err() == nil; {
		train := <-free
		for i := range train {
			if train[i] == nil {
				train[i] = b.newBlock()
			}
			train[i].done, done = done, done+kernel.Block
		}
		start <- train
	}
	close(start)
	cores.Wait()
}

// advance takes a block through the segment's stages.
func (s *segment) advance(k *block) {
	k.count = min(kernel.Block, s.cues-k.done)
	for stage := s.first; stage < s.end && k.count > 0; stage++ {
		shared := s.stages[stage]
		if shared.Cues = k.count; s.holds[stage-s.first] != k {
			for i := range shared.Jobs {
				shared.Jobs[i].Bulb = k.bulbs[i]
			}
			s.holds[stage-s.first] = k
		}
		if shared.Cells > shared.Subnet {
			s.descend(stage, k)
		}
		if stage == 0 {
			s.sampleRoots(k)
		} else {
			s.sampleCells(stage, k)
		}
		for i := 0; i < len(s.passes) && s.isTree; i++ {
			k.parents[i] = shared.Jobs[i].Cells
		}
		for i := 0; i < len(s.passes) && s.records; i++ {
			s.record(stage, i, k)
		}
	}
}

// descend picks the subnets of a tree's stage from the winners of the stage before.
func (s *segment) descend(stage int, k *block) {
	children := uint32(s.passes[0].Net.Spec.Topology.FirstChild(stage, 1))
	for i := range k.parents {
		firsts := &s.stages[stage].Jobs[i].Firsts
		for cue, parent := range &k.parents[i] {
			firsts[cue] = parent * children
		}
	}
}

func (s *segment) sampleRoots(k *block) {
	for i, feed := range s.feeders {
		feed(s.passes[i].From+k.done, k.count)
	}
	for _, squad := range s.squads[0] {
		squad.Cues = k.count
		if s.kernels.Sense(squad.Stage); s.kernels.Convert != nil {
			s.kernels.Convert(squad.Stage)
		}
		squad.sample()
	}
	s.shareBulbs(k)
	s.rescale(0, 0, s.stages[0])
}

func (s *segment) sampleCells(stage int, k *block) {
	first := 0
	for _, squad := range s.squads[stage] {
		squad.Cues = k.count
		if squad.sample(); stage+1 < len(s.stages) {
			s.rescale(stage, first, squad.Stage)
		}
		first += len(squad.Jobs)
	}
}

// rescale takes some jobs of a stage, from the given one on.
func (s *segment) rescale(stage, first int, some *kernel.Stage) {
	if s.numbers == kernel.Wide {
		for i := range some.Jobs {
			s.passes[first+i].Net.Path.(*fixedPath).findGains(stage, some.Cues, &some.Jobs[i])
		}
	} else {
		s.kernels.Gain(some)
	}
	s.kernels.Rescale(some)
}

// record copies a block's winners and gains to a pass that wants them.
func (s *segment) record(stage, i int, k *block) {
	job, out, stages := &s.stages[stage].Jobs[i], s.passes[i].Out, len(s.stages)
	if out == nil {
		return
	}
	cells, gains := out.Cells[k.done*stages+stage:], out.Gains[k.done*stages+stage:]
	for cue, winner := range job.Cells[:k.count] {
		if cells[cue*stages], gains[cue*stages] = int32(winner), 1; stage+1 < stages {
			gains[cue*stages] = job.Gain(cue)
		}
	}
}
