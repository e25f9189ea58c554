package experiments

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments/data"
	"github.com/olfsim/olfsim/fixedpoint/simd"
)

// Fit works out everything that a design leaves to the data, shift gains included.
func (t *Task) Fit(ctx context.Context, d arch.Design) (arch.Spec, error) {
	return t.fitOn(ctx, wideEngine(), d)
}

func (t *Task) fitOn(ctx context.Context, engine arch.Engine, d arch.Design) (spec arch.Spec, err error) {
	if d.Rescale == arch.Shift && d.Gains == nil {
		if d.Gains, err = t.shiftGains(ctx, engine, d.Reference()); err != nil {
			return spec, err
		}
	}
	return t.fit(d)
}

// TrainModel trains one design, beside its floating-point reference. Progress is told of the cues
// that have been learnt, and may be nil.
func (t *Task) TrainModel(ctx context.Context, p Point, seed uint64, progress func(done, total int)) (*model.Model, Result, error) {
	m, result := &model.Model{Arch: p.Arch, Schema: t.Train.Schema, Reading: t.Reading}, Result{Point: p, Runs: []Run{{Seed: seed}}, Ideal: []Run{{Seed: seed}}}
	reference, err := t.fit(p.Reference())
	if err != nil {
		return nil, result, err
	}
	networks := 2
	if p.Rescale == arch.Shift && p.Gains == nil {
		networks++
	}
	engine := reportingEngine(networks*reference.PlannedCues(t.Train.Len()), progress)
	workers, ctx := errgroup.WithContext(ctx)
	workers.Go(func() error { return t.runAll(ctx, engine, []job{{spec: &reference, run: &result.Ideal[0]}}) })
	workers.Go(func() (err error) {
		if result.Spec, err = t.fitOn(ctx, engine, p.Design); err != nil {
			return err
		}
		return t.runAll(ctx, engine, []job{{spec: &result.Spec, run: &result.Runs[0], keep: m}})
	})
	if err := workers.Wait(); err != nil {
		return nil, result, err
	}
	m.Trained = t.summary(result)
	return m, result, nil
}

// ResumeSettings lists the settings that may change when training goes on.
func ResumeSettings() []string {
	return append(arch.CircuitSettings(), "alpha", "schedule", "epochs", "conscience")
}

// Resumed returns a model's design with some of its [ResumeSettings] changed.
func Resumed(m *model.Model, changes Grid) (Point, error) {
	p := Point{Design: m.Net.Spec.Design, Arch: m.Arch}
	p.Epochs = arch.Auto // since the data may be of another size
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		if !slices.Contains(ResumeSettings(), name) {
			return p, fmt.Errorf("--%s is fixed by the model; leave it out, or train a new model", name)
		}
		if err := p.Change(name, changes[name]); err != nil {
			return p, fmt.Errorf("--%s: %w", name, err)
		}
	}
	return p, p.Validate()
}

// Resume trains a model further, in place, as a design from [Resumed] says. The task must have been
// loaded with the model as its [Source].Model. Its labels, if it has any, make the classifier anew.
func (t *Task) Resume(ctx context.Context, m *model.Model, p Point, progress func(done, total int)) (Result, error) {
	result := Result{Point: p, Runs: []Run{{Seed: m.Net.Seed}}}
	learner, spec, err := refit(m, p.Design, t.Train.Len())
	if err != nil {
		return result, err
	}
	if result.Spec = spec; m.Labels != nil && t.Train.Labels.Of == nil {
		t.note("%s has no labels, so each code keeps its old one, although the cells have moved", t.Train.Name)
	} else if lost := slices.Index(data.Categories{Names: m.Labels}.Indices(t.Train.Labels.Names), -1); lost >= 0 {
		return result, fmt.Errorf("%s lacks the label %q, which the model would lose; add rows of it, or use olfsim eval --learn", t.Train.Name, m.Labels[lost])
	}
	engine := reportingEngine(result.Spec.PlannedCues(t.Train.Len()), progress)
	if err := t.runLearners(ctx, engine, []*arch.Network{learner}, [][]job{{{spec: &result.Spec, run: &result.Runs[0], keep: m}}}); err != nil {
		return result, err
	}
	m.Trained = t.summary(result)
	return result, nil
}

// refit carries a model's state to the learner of a design that differs only in its training.
func refit(m *model.Model, d arch.Design, rows int) (learner *arch.Network, spec arch.Spec, err error) {
	old := m.Net
	if spec, err = m.Scaling.Fit(d, max(rows, d.Topology.Widest()), old.Spec.Dim, old.Spec.Unit); err == nil {
		learner, err = datapath.Carry(old, spec.Learner(), old.Seed)
	}
	return learner, spec, err
}

func (t *Task) summary(result Result) model.Summary {
	r := result.Runs[0]
	return model.Summary{
		Data: filepath.Base(t.Train.Name), Rows: t.Train.Len(), MSE: r.TrainMSE, Entropy: r.TrainEntropy, Error: r.TrainError,
		DeadCells: r.DeadCells, Stalled: r.Stalled, Settled: !result.Unsettled(),
	}
}

func wideEngine() arch.Engine { return datapath.WideEngine(simd.Best(), runtime.GOMAXPROCS(0)) }

// reportingEngine returns the best engine, which also tells of the cues that it has learnt.
func reportingEngine(total int, progress func(done, total int)) arch.Engine {
	const pause = 200 * time.Millisecond // between reports; each costs a packing of the networks
	engine := wideEngine()
	if progress == nil {
		return engine
	}
	var lock sync.Mutex
	done := 0
	return func(ctx context.Context, passes []arch.Pass) error {
		step, last := 1<<13, time.Now()
		return inPieces(engine, &step, func(pieces []arch.Pass) error {
			lock.Lock()
			defer lock.Unlock()
			for _, p := range pieces {
				done += p.To - p.From
			}
			progress(min(done, total), total)
			step, last = step*max(int(pause/max(time.Since(last), pause/16)), 1), time.Now()
			return nil
		})(ctx, passes)
	}
}

// inPieces returns an engine that pauses training at every multiple of step cues, to call after,
// which may change the step.
func inPieces(engine arch.Engine, step *int, after func(pieces []arch.Pass) error) arch.Engine {
	return func(ctx context.Context, passes []arch.Pass) error {
		if len(passes) == 0 || passes[0].Order == nil {
			return engine(ctx, passes)
		}
		for rest := slices.Clone(passes); len(rest) > 0; {
			pieces, every := slices.Clone(rest), *step
			for i := range pieces {
				pieces[i].To = min(pieces[i].To, (pieces[i].From/every+1)*every)
				rest[i].From = pieces[i].To
			}
			if err := engine(ctx, pieces); err != nil {
				return err
			}
			if err := after(pieces); err != nil {
				return err
			}
			rest = slices.DeleteFunc(rest, func(p arch.Pass) bool { return p.From == p.To })
		}
		return nil
	}
}
