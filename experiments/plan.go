package experiments

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
	"github.com/olfsim/olfsim/experiments/store"
)

// bench is where the runs of a study are made.
type bench interface {
	runAll(ctx context.Context, engine arch.Engine, jobs []job) error
	learnerOf(spec arch.Spec) arch.Spec // runs of one seed that have the same one go together
	fingerprint() store.Key
}

// plan is the distinct runs of a study.
type plan struct {
	Study
	bench bench
	shelf store.Key // in the store, if there is one
	lots  []*lot
	byKey map[store.Key]*lot
}

// lot is the runs of one design.
type lot struct {
	spec         arch.Spec
	key, learner store.Key
	kin          datapath.Kin
	abreast      int // learners
	number       int
	runs         []Run
	done         []bool
}

func newPlan(s Study, b bench) *plan {
	p := &plan{Study: s, bench: b, byKey: map[store.Key]*lot{}}
	if s.Keeping != nil {
		p.shelf = b.fingerprint()
	}
	return p
}

// add plans a design's runs, unless it has them already, and returns where their results will be.
func (p *plan) add(spec arch.Spec) []Run {
	key := designKey("run", spec.Design)
	if p.byKey[key] == nil {
		l := &lot{spec: spec, key: key, kin: datapath.KinOf(spec), number: len(p.lots), runs: make([]Run, p.Seeds), done: make([]bool, p.Seeds)}
		learner := p.bench.learnerOf(spec)
		if l.learner, l.abreast = key, datapath.Abreast(learner); !spec.LearnsInPlace() {
			l.learner = designKey("run", learner.Design)
		}
		for i := range l.runs {
			l.runs[i].Seed = p.FirstSeed + uint64(i)
		}
		p.lots, p.byKey[key] = append(p.lots, l), l
	}
	return p.byKey[key].runs
}

// missing yields the runs that are still to make, each with its place in the whole study. Kin come
// together, and among them runs of one seed, since those share their order of cues.
func (p *plan) missing() iter.Seq2[int, job] {
	return func(yield func(int, job) bool) {
		for _, kin := range GroupBy(p.lots, func(l *lot) datapath.Kin { return l.kin }) {
			kin = slices.Concat(GroupBy(kin, func(l *lot) store.Key { return l.learner })...)
			for i := range p.Seeds * len(kin) {
				l, seed := kin[i%len(kin)], i/len(kin)
				if !l.done[seed] && !yield(l.number*p.Seeds+seed, job{spec: &l.spec, run: &l.runs[seed], lot: l}) {
					return
				}
			}
		}
	}
}

// complete makes the runs that the results point to. It withholds them if that fails, so that gaps are not read as figures.
func (p *plan) complete(ctx context.Context, engine arch.Engine, results []Result) ([]Result, error) {
	err := p.execute(ctx, engine)
	if err != nil && !errors.Is(err, ErrShard) {
		return nil, err
	}
	return results, err
}

func (p *plan) execute(ctx context.Context, engine arch.Engine) error {
	k := p.Keeping
	if k == nil {
		return p.make(ctx, engine, Shard{})
	}
	found, err := p.load()
	switch k.Found.Add(found); {
	case err != nil:
		return err
	case k.Delegate != nil:
		return p.delegate(ctx)
	case k.Shard.Count > 0:
		return cmp.Or(p.make(ctx, engine, k.Shard), ErrShard)
	}
	return p.make(ctx, engine, Shard{})
}

// load fills in the missing runs that the store has.
func (p *plan) load() (found int64, err error) {
	err = p.Keeping.Store.Scan(p.shelf, func(r store.Record) {
		l, seed := p.byKey[r.Key], r.Seed-p.FirstSeed
		if l != nil && seed < uint64(p.Seeds) && !l.done[seed] && l.runs[seed].decode(r.Value) {
			l.done[seed] = true
			found++
		}
	})
	return found, err
}

func (p *plan) lackingShards() []int {
	lacking := map[int]bool{}
	for place := range p.missing() {
		lacking[place%p.Keeping.Shard.Count] = true
	}
	return slices.Sorted(maps.Keys(lacking))
}

func (p *plan) delegate(ctx context.Context) error {
	k, shards := p.Keeping, p.lackingShards()
	if shards == nil {
		return nil
	}
	if err := k.Delegate.Make(ctx, shards); err != nil {
		return err
	}
	made, err := p.load()
	k.Made.Add(made)
	if shards = p.lackingShards(); err == nil && shards != nil {
		return k.Delegate.Failure(shards)
	}
	return err
}

func (p *plan) keep(batch []job) error {
	if p.Keeping == nil {
		return nil
	}
	records := make([]store.Record, len(batch))
	for i, j := range batch {
		records[i] = store.Record{Key: j.lot.key, Seed: j.run.Seed, Value: j.run.encode()}
	}
	p.Keeping.Made.Add(int64(len(batch)))
	return p.Keeping.Store.Append(p.shelf, records...)
}
