package paper

import (
	"cmp"
	"context"
	"slices"

	"github.com/olfsim/olfsim/analogsim/portable"
	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments"
)

// The paper says nothing of how its perceptrons were made. Ours take standardised inputs, have
// rectified hidden units and a softmax output, and learn by stochastic descent with weight decay.
const (
	perceptronSteps = 30_000
	perceptronRate  = 0.02 // at first; it falls to nothing
	perceptronDecay = 0.001
)

// layer has a row of weights for each unit, with the bias last.
type layer [][]float64

func newLayer(inputs, units int, stream random.Stream) layer {
	l := make(layer, units)
	for unit := range l {
		for i := range inputs + 1 {
			l[unit] = append(l[unit], float64(0.1*stream.Sub(uint64(unit)).Signed(uint64(i))))
		}
	}
	return l
}

func (l layer) apply(in []float64) []float64 {
	out := make([]float64, len(l))
	for unit, weights := range l {
		out[unit] = weights[len(in)]
		for i, x := range in {
			out[unit] = portable.MulAdd(weights[i], x, out[unit])
		}
	}
	return out
}

// descend steps against the gradient at the outputs, and returns the gradient at the inputs.
func (l layer) descend(in, gradient []float64, rate float64) []float64 {
	back := make([]float64, len(in))
	for unit, weights := range l {
		for i, x := range in {
			back[i] = portable.MulAdd(weights[i], gradient[unit], back[i])
			weights[i] -= float64(rate * portable.MulAdd(gradient[unit], x, float64(perceptronDecay*weights[i])))
		}
		weights[len(in)] -= float64(rate * gradient[unit])
	}
	return back
}

type perceptron struct {
	hidden, output layer // there may be no hidden units
	means, spreads []float64
}

// forward returns what each layer takes, and the scores of the labels.
func (p perceptron) forward(row []float32) (in, features, scores []float64) {
	in = make([]float64, len(row))
	for i, x := range row {
		if p.spreads[i] > 0 {
			in[i] = (float64(x) - p.means[i]) / p.spreads[i]
		}
	}
	if features = in; len(p.hidden) > 0 {
		features = p.hidden.apply(in)
		for i, x := range features {
			features[i] = max(x, 0)
		}
	}
	return in, features, p.output.apply(features)
}

func (p perceptron) learn(row []float32, label int32, rate float64) {
	in, features, gradient := p.forward(row)
	top, total := slices.Max(gradient), 0.0
	for i, score := range gradient {
		gradient[i] = portable.Exp(score - top)
		total += gradient[i]
	}
	for i := range gradient {
		gradient[i] /= total
	}
	gradient[label]--
	back := p.output.descend(features, gradient, rate)
	for i := range p.hidden {
		if features[i] == 0 {
			back[i] = 0
		}
	}
	p.hidden.descend(in, back, rate)
}

// perceptronTestError trains a perceptron on a task, and returns the percent that it gets wrong.
func perceptronTestError(ctx context.Context, task *experiments.Task, hiddenUnits int, seed uint64) (float64, error) {
	train, start := task.Train, random.New(seed, random.Start)
	p := perceptron{hidden: newLayer(train.Dim, hiddenUnits, start.Sub(0))}
	p.output = newLayer(cmp.Or(hiddenUnits, train.Dim), len(train.Labels.Names), start.Sub(1))
	p.means, p.spreads = model.Moments(train.Vectors)
	for step := 0; step < perceptronSteps && ctx.Err() == nil; step++ {
		row := int(random.New(seed, random.Order).Below(uint64(step), uint32(train.Len())))
		p.learn(train.Row(row), train.Labels.Of[row], perceptronRate*(1-float64(step)/perceptronSteps))
	}
	wrong := 0
	for row, label := range task.Test.Labels.In(train.Labels.Names) {
		if _, _, scores := p.forward(task.Test.Row(row)); slices.Index(scores, slices.Max(scores)) != int(label) {
			wrong++
		}
	}
	return 100 * float64(wrong) / float64(task.Test.Len()), ctx.Err()
}
