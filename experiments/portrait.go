package experiments

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments/data"
	"github.com/olfsim/olfsim/fixedpoint/simd"
)

// Curve is the training error of a run, as it learns.
type Curve struct{ Epochs, Errors []float64 }

// LearningCurve trains a design once, and measures its error at about the given number of points.
func (t *Task) LearningCurve(ctx context.Context, spec arch.Spec, seed uint64, points int) (c Curve, err error) {
	net, err := datapath.NewNetwork(spec.Learner(), seed)
	if err != nil {
		return c, err
	}
	nets, engine, sample := []*arch.Network{net}, datapath.Engine(simd.Best()), t.Train.Sample(arch.CheckRows)
	measuring := inPieces(engine, new(max(spec.PlannedCues(t.Train.Len())/points, 1)), func(pieces []arch.Pass) error {
		errors, err := arch.MeasureError(ctx, engine, nets, sample)
		if err == nil {
			c.Epochs = append(c.Epochs, float64(pieces[0].To)/float64(t.Train.Len()))
			c.Errors = append(c.Errors, t.Scaling.Error(errors[0]))
		}
		return err
	})
	_, err = arch.Train(ctx, measuring, nets, t.Train.Vectors)
	return c, err
}

// LearningCurves retraces how a model was trained on the task, and how its reference was.
func (t *Task) LearningCurves(ctx context.Context, m *model.Model) (own, ideal Curve, err error) {
	const points = 100
	reference, err := t.fit(m.Net.Spec.Reference())
	if err == nil {
		own, err = t.LearningCurve(ctx, m.Net.Spec, m.Net.Seed, points)
	}
	if err == nil {
		ideal, err = t.LearningCurve(ctx, reference, m.Net.Seed, points)
	}
	return own, ideal, err
}

// Place is a point in the plane of the first two principal components.
type Place struct{ X, Y float64 }

// Portrait is what a picture of a model among its data needs.
type Portrait struct {
	Usage [][]int // for each stage and cell, the rows that it wins

	Rows       map[string][]Place // a sample of them, by label; under "" if there are none
	FirstCells []Place            // what the root and each cell of stage 1 stand for
	Codes      []Place            // what the sample's whole codes stand for
	Shares     [2]float64         // of the variance, in each component
}

// Portray encodes a set of a model's cues, and projects them with its cells.
func Portray(ctx context.Context, m *model.Model, set *data.Set) (Portrait, error) {
	const mostRows, mostWork = 1000, 1 << 30 // a decomposition takes about rows²·dim
	codes, err := m.Encode(ctx, set.Vectors, 0)
	if err != nil {
		return Portrait{}, err
	}
	sample := set.Sample(min(mostRows, int(math.Sqrt(mostWork/float64(set.Dim)))))
	p := Portrait{Usage: codes.Usage(), Rows: map[string][]Place{}}
	project := p.fitPlane(sample)
	decoded := make([]float32, set.Dim)
	placeOf := func(cells []int32, gains []float32) Place {
		m.Codebook.Decode(decoded, cells, gains)
		return project(decoded)
	}
	seen := map[int32]bool{}
	for i := range sample.Len() {
		row, label := i*set.Len()/sample.Len(), ""
		if set.Labels.Of != nil {
			label = set.Labels.Names[set.Labels.Of[row]]
		}
		cells, gains := codes.Row(row)
		p.Rows[label], p.Codes = append(p.Rows[label], project(set.Row(row))), append(p.Codes, placeOf(cells, gains))
		if !seen[cells[1]] {
			seen[cells[1]], p.FirstCells = true, append(p.FirstCells, placeOf(cells[:2], gains))
		}
	}
	return p, nil
}

// fitPlane returns the projection on the principal components, of which there may be fewer than two.
func (p *Portrait) fitPlane(sample arch.Vectors) func([]float32) Place {
	rows := mat.NewDense(sample.Len(), sample.Dim, nil)
	for i, value := range sample.Values {
		rows.Set(i/sample.Dim, i%sample.Dim, float64(value))
	}
	var analysis stat.PC
	var axes mat.Dense
	var variances []float64
	if sample.Len() > 1 && analysis.PrincipalComponents(rows, nil) {
		analysis.VectorsTo(&axes)
		variances = analysis.VarsTo(nil)
	}
	components := min(len(variances), len(p.Shares))
	for c := 0; c < components && variances[0] > 0; c++ {
		p.Shares[c] = variances[c] / (Sample(variances).Mean() * float64(len(variances)))
	}
	means, _ := model.Moments(sample)
	return func(v []float32) Place {
		var along [2]float64
		for c := range components {
			for i, value := range v {
				along[c] += float64((float64(value) - means[i]) * axes.At(i, c))
			}
		}
		return Place{X: along[0], Y: along[1]}
	}
}
