package paper

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"

	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments"
)

// Finding sets one of our figures beside the paper's.
type Finding struct {
	Subject string // a network, or a claim in a few words
	Figure  string // what is measured
	Rule    string // when it holds

	Paper, PaperSpread float64 // NaN where the paper gives none
	Ours, Spread       float64 // the mean over seeds, and twice their standard deviation
	Holds              bool
}

// Table is findings that belong together: for each subject, the same figures under one rule.
type Table struct {
	Title string
	Rows  [][]Finding
}

// Reproduction is the whole paper, rerun.
type Reproduction struct {
	Tables []Table
	Claims []Finding
	// Beyond holds what the paper did not try. Nothing there holds or fails.
	Beyond []Finding

	Plain, Sphere *experiments.Task    // of the tables, and of section 3.4
	Precision     []experiments.Result // of section 3.4, with fixed point and shifts added
}

// Options say how to rerun the paper.
type Options struct {
	Source experiments.Source // its scale is for the tables, and is None unless set
	Study  experiments.Study  // its seeds, cores and progress; the paper has six seeds
}

// Reproduce reruns the paper on labelled data.
func Reproduce(ctx context.Context, o Options) (*Reproduction, error) {
	plain, sphere := o.Source, o.Source
	plain.Scale, sphere.Scale = cmp.Or(plain.Scale, model.None), model.Sphere
	r := &Reproduction{}
	var err error
	if r.Plain, err = plain.Load(ctx); err != nil {
		return nil, err
	}
	if !r.Plain.HasLabels() {
		return nil, errors.New("the paper's tables need labels; name their column with --label")
	}
	if r.Sphere, err = sphere.Load(ctx); err != nil {
		return nil, err
	}
	if err := r.addTables(ctx, o.Study); err != nil {
		return nil, err
	}
	return r, r.addNoise(ctx, o.Study)
}

func run(ctx context.Context, s experiments.Study, task *experiments.Task, grid experiments.Grid) (results []experiments.Result, err error) {
	grid = maps.Clone(grid)
	grid["conscience"] = "always"
	if s.Points, err = grid.Points(); err != nil {
		return nil, err
	}
	return s.Run(ctx, task)
}

// measured returns a finding with our figure and nothing of the paper's.
func measured(subject, figure string, ours experiments.Sample) Finding {
	return Finding{Subject: subject, Figure: figure, Paper: math.NaN(), PaperSpread: math.NaN(), Ours: ours.Mean(), Spread: 2 * ours.SD()}
}

// claim adds a finding that holds if its mean lies in a range.
func (r *Reproduction) claim(subject, figure string, ours experiments.Sample, paper float64, rule string, low, high float64) {
	f := measured(subject, figure, ours)
	f.Paper, f.Rule, f.Holds = paper, rule, low <= f.Ours && f.Ours <= high
	r.Claims = append(r.Claims, f)
}

// perSeed combines the figures of several designs, seed by seed.
func perSeed(combine func([]float64) float64, samples ...experiments.Sample) experiments.Sample {
	combined := make(experiments.Sample, len(samples[0]))
	for seed := range combined {
		var figures []float64
		for _, sample := range samples {
			figures = append(figures, sample[seed])
		}
		combined[seed] = combine(figures)
	}
	return combined
}

func ratio(a, b experiments.Sample) experiments.Sample {
	return perSeed(func(pair []float64) float64 { return pair[0] / pair[1] }, a, b)
}

var (
	unstated  = math.NaN()
	unbounded = math.Inf(1)
)
