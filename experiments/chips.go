package experiments

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments/data"
	"github.com/olfsim/olfsim/fixedpoint/simd"
)

// This file puts a trained model on analog chips.

// ChipSettings lists the settings that may change when a model is put on a chip.
func ChipSettings() []string { return []string{"hw", "bits", "device", "set", "times", "compensation"} }

// ChipPoints returns the analog designs that can hold a model, given lists for some of the
// [ChipSettings]. A chip that has learnt stays itself, unless it is to be another or has another device.
func ChipPoints(m *model.Model, g Grid, another bool) ([]Point, error) {
	base := Point{Design: m.Net.Spec.Design, Arch: m.Arch}
	if base.HasSensor() {
		return nil, errors.New("an analog chip cannot scale raw readings; train the model without --input")
	}
	if _, newDevice := g["device"]; newDevice || base.Hardware != arch.Analog {
		base.Seconds, base.Trainer = arch.Auto, arch.HostTrainer
	} else if another {
		base.Trainer = arch.HostTrainer
	}
	base.Hardware = arch.Analog
	points, err := g.expand(base)
	for i := 0; i < len(points) && err == nil; i++ {
		if points[i].Changes = base.Changes.With(points[i].Changes); points[i].Hardware != arch.Analog {
			return nil, fmt.Errorf("a trained model moves only to --hw analog, not %s; train another", points[i].Hardware)
		}
		err = points[i].Validate()
	}
	return distinct(points), err
}

// OnChip returns a model that runs on the chip of a seed, as a design from [ChipPoints] says.
// Its codes mean what they did: it keeps the codebook and the labels.
func OnChip(m *model.Model, d arch.Design, seed uint64) (*model.Model, error) {
	spec, err := specLike(m, d)
	if err != nil {
		return nil, err
	}
	moved := *m
	moved.Net, err = datapath.Carry(m.Net, spec, seed)
	return &moved, err
}

// specLike fits a design to the data that a model was trained on.
func specLike(m *model.Model, d arch.Design) (arch.Spec, error) {
	return m.Scaling.Fit(d, max(m.Trained.Rows, d.Topology.Widest()), m.Net.Spec.Dim, m.Net.Spec.Unit)
}

// RunChips tests a model on a chip for each of the study's points and seeds. In the results only
// the test figures are the chips' own, and the reference is the model's weights in floating point.
func (s Study) RunChips(ctx context.Context, m *model.Model, set *data.Set) ([]Result, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	bench, engine := testBench{model: m, set: set, labels: labelsFor(m, set)}, datapath.Engine(simd.Best())
	for stage := range m.Net.Spec.Topology.Stages() {
		m.Net.Path.State(stage) // a chip settles when it is first read, which workers must not race to do
	}
	exact := m.Net.Spec
	exact.Hardware, exact.Formats = arch.Ideal, nil
	ideal := job{spec: &exact, run: &Run{Seed: m.Net.Seed}}
	if err := bench.runAll(ctx, engine, []job{ideal}); err != nil {
		return nil, err
	}
	p := newPlan(s, bench)
	results, reference := make([]Result, len(s.Points)), slices.Repeat([]Run{*ideal.run}, s.Seeds)
	for i, point := range s.Points {
		spec, err := specLike(m, point.Design)
		if err != nil {
			return nil, err
		}
		results[i] = Result{Point: point, Spec: spec, Runs: p.add(spec), Ideal: reference}
	}
	return p.complete(ctx, engine, results)
}

// testBench measures copies of one model on one set.
type testBench struct {
	model  *model.Model
	set    *data.Set
	labels []int32
}

func (testBench) learnerOf(spec arch.Spec) arch.Spec { return spec } // as it trains nothing

func (b testBench) runAll(ctx context.Context, engine arch.Engine, jobs []job) (err error) {
	nets := make([]*arch.Network, len(jobs))
	for i, j := range jobs {
		if nets[i], err = datapath.Carry(b.model.Net, *j.spec, j.run.Seed); err != nil {
			return err
		}
	}
	codes, err := arch.Encode(ctx, engine, nets, b.set.Vectors, random.TestNoise)
	for i := 0; i < len(jobs) && err == nil; i++ {
		*jobs[i].run = trainedRun(b.model, jobs[i].run.Seed)
		jobs[i].run.noteUse(b.model, nets[i], b.set, codes[i], b.labels)
	}
	return err
}
