package datapath

import (
	"slices"

	"github.com/olfsim/olfsim/arch/datapath/internal/kernel"
)

// squad is the jobs of a stage that one call of a kernel takes: enough to hide each one's latency,
// and few enough for their weights to stay in the nearest cache.
type squad struct {
	*kernel.Stage
	kernel.Method
	countStalls func(*kernel.Stage) // nil if no job may stall
}

func (s squad) sample() {
	if s.Prepare != nil {
		s.Prepare(s.Stage)
	}
	if s.Sample(s.Stage); s.countStalls != nil {
		s.countStalls(s.Stage)
	}
}

// formSquads divides a stage's jobs evenly, and readies them for the fastest method.
func (b *bank) formSquads(stage *kernel.Stage, jobs []kernel.Job) (squads []squad) {
	method, ready, most := b.chooseMethod(stage)
	for left := (len(jobs) + most - 1) / most; left > 0; left-- {
		s := squad{Stage: new(*stage), Method: method}
		s.Jobs, jobs = jobs[:len(jobs)/left], jobs[len(jobs)/left:]
		if slices.ContainsFunc(s.Jobs, func(job kernel.Job) bool { return job.MayStall }) {
			s.countStalls = b.kernels.CountStalls
		}
		if ready(s.Stage); s.Start != nil {
			s.Start(s.Stage)
		}
		squads = append(squads, s)
	}
	return squads
}

// The sizes at which the methods trade places, as measured on Zen 5.
const (
	cacheChunks = 384 // half of the nearest cache
	spareRows   = 4   // that a cue touches besides the weights: the bulb, and guard bits

	mendedCells  = 128 // from which a table is always worth mending
	tiledChunks  = 256 // of a subnet's tiles, up to which reading them for each cue is faster
	directChunks = 512 // the same for its plain weights
	tabledChunks = 16  // of a row in all the jobs of a squad that has tables
)

// chooseMethod also returns what readies a squad for it, and the most jobs that one should have.
func (b *bank) chooseMethod(stage *kernel.Stage) (method kernel.Method, ready func(*kernel.Stage), most int) {
	fitting := func(chunks int) int { return max(cacheChunks/((stage.Subnet+spareRows)*chunks), 1) }
	tables := func(inBytes bool) func(*kernel.Stage) { return func(s *kernel.Stage) { s.SetTables(inBytes) } }
	canTile := b.kernels.Tabled.Sample != nil && !b.narrows && stage.Cells == stage.Subnet && stage.Subnet >= kernel.TileCells && b.cues >= kernel.Block
	inBytes, byteChunks := canTile && b.kernels.TabledBytes.Sample != nil && fitsBytes(stage.WordBits, b.dim), (stage.Chunks+1)/2
	mendsDearly, abreast := b.learning != kernel.Frozen && stage.Subnet < mendedCells, min(max(tabledChunks/stage.Chunks, 1), 4)
	switch {
	case b.numbers == kernel.Analog:
		return b.kernels.Direct, (*kernel.Stage).SetDraws, len(stage.Jobs)
	case b.numbers == kernel.Noisy:
		return b.kernels.Direct, (*kernel.Stage).SetSources, fitting(stage.Chunks)
	case inBytes && mendsDearly && stage.Subnet*byteChunks <= tiledChunks:
		return b.kernels.TiledBytes, tables(true), fitting(byteChunks)
	case inBytes:
		return b.kernels.TabledBytes, tables(true), abreast
	case canTile && b.learning == kernel.Frozen && b.kernels.TabledSmall.Sample != nil && stage.WordBits <= byteBits:
		return b.kernels.TabledSmall, (*kernel.Stage).SetSmallTables, abreast
	case canTile && (!mendsDearly || stage.Subnet*stage.Chunks > directChunks):
		return b.kernels.Tabled, tables(false), abreast
	}
	return b.kernels.Direct, func(*kernel.Stage) {}, fitting(stage.Chunks)
}

const byteBits = 8

// fitsBytes reports whether rows can be packed in bytes, and would take fewer chunks so.
func fitsBytes(wordBits, dim int) bool {
	return wordBits <= byteBits && kernel.ChunksOf[int16](dim) > 1
}
