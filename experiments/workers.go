package experiments

import (
	"cmp"
	"context"
	"iter"
	"math"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/olfsim/olfsim/arch"
)

// This file shares a plan's runs among the cores.

func (s Study) cores() int { return min(cmp.Or(s.Jobs, math.MaxInt), runtime.GOMAXPROCS(0)) }

// make runs what is missing of a shard, on all the cores.
func (p *plan) make(ctx context.Context, engine arch.Engine, shard Shard) error {
	total, done := 0, 0
	for place := range p.missing() {
		if shard.has(place) {
			total++
		}
	}
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(p.cores())
	var progress sync.Mutex
	for batch := range p.batches(shard, (total+p.cores()-1)/p.cores()) {
		if ctx.Err() != nil {
			break
		}
		workers.Go(func() error {
			if err := p.bench.runAll(ctx, engine, batch); err != nil {
				return err
			}
			progress.Lock()
			defer progress.Unlock()
			done += len(batch)
			p.report(done, total)
			return p.keep(batch)
		})
	}
	interrupted := ctx.Err()
	return cmp.Or(workers.Wait(), interrupted)
}

// longestBatch bounds what an interruption loses when many runs share a learner.
const longestBatch = 256

// batches yields runs that can go side by side. The limit keeps a core from being left idle.
func (p *plan) batches(shard Shard, limit int) iter.Seq[[]job] {
	return func(yield func([]job) bool) {
		var batch []job
		learners := 0
		for place, j := range p.missing() {
			if !shard.has(place) {
				continue
			}
			if len(batch) == 0 || j.learner() != batch[len(batch)-1].learner() {
				learners++
			}
			if len(batch) > 0 && (len(batch) == min(limit, longestBatch) || learners > j.lot.abreast || j.lot.kin != batch[0].lot.kin) {
				if !yield(batch) {
					return
				}
				batch, learners = nil, 1
			}
			batch = append(batch, j)
		}
		if batch != nil {
			yield(batch)
		}
	}
}
