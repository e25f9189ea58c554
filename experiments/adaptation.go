package experiments

import (
	"cmp"
	"context"

	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
	"github.com/olfsim/olfsim/arch/model"
)

// Score is the error over some rows.
type Score struct {
	MSE   float64
	Error float64 // percent wrongly classified
}

// Window is a run of rows, as a frozen model and as a learning one met them.
type Window struct {
	From, To         int // its first row, and the one after its last
	Frozen, Learning Score
}

// Adaptation is how a model fared over time while it went on learning.
type Adaptation struct {
	Alpha   float64
	Windows []Window
	Whole   Window
}

const adaptationWindows = 20

// Adapt does what a chip in the field does. It takes the evaluated rows in order, tests each and
// then learns from it, at the given rate or, for 0, at the rate at which training ended. Only
// weights and counts move: a chip has no labels to learn from. The model changes in place.
// An analog chip starts from the levels that it has by then, which are read back as its codebook.
func Adapt(ctx context.Context, m *model.Model, frozen Evaluation, alpha float64) (Adaptation, error) {
	set, labels := frozen.Set, labelsFor(m, frozen.Set)
	a := Adaptation{Alpha: cmp.Or(alpha, m.Net.Spec.LowestAlpha())}
	before := rowScores(m, set.Vectors, frozen.Codes, labels)
	if !m.Net.Spec.LearnsInPlace() {
		m.Net = datapath.Wake(m.Net)
		m.Codebook = m.Net.Codebook(m.Codebook.Shrinkage)
	}
	if alpha != 0 { // the circuit's rate register follows from the design
		d := m.Net.Spec.Design
		if d.Alpha, d.Schedule = alpha, arch.Constant; d.Epochs == arch.Auto {
			d.Epochs = 1
		}
		learner, _, err := refit(m, d, set.Len())
		if err != nil {
			return a, err
		}
		m.Net = learner
	}
	after, err := learnRowByRow(ctx, m, set.Vectors, labels, a.Alpha)
	if err != nil {
		return a, err
	}
	window := func(from, to int) Window {
		return Window{From: from, To: to, Frozen: meanScore(before[from:to]), Learning: meanScore(after[from:to])}
	}
	count := min(adaptationWindows, set.Len())
	for i := range count {
		a.Windows = append(a.Windows, window(i*set.Len()/count, (i+1)*set.Len()/count))
	}
	a.Whole = window(0, set.Len())
	return a, nil
}

func learnRowByRow(ctx context.Context, m *model.Model, cues arch.Vectors, labels []int32, alpha float64) ([]Score, error) {
	pass := arch.Pass{Net: m.Net, Mode: m.Net.InUse(), Noise: random.New(m.Net.Seed, random.TestNoise), Out: arch.NewEncoding(m.Net.Spec.Topology, 1)}
	pass.Alpha = alpha
	scores := make([]Score, 0, cues.Len())
	for row := range cues.Len() {
		pass.Cues, pass.From, pass.To = arch.Vectors{Dim: cues.Dim, Values: cues.Row(row)}, row, row+1
		if err := arch.Present(ctx, []arch.Pass{pass}); err != nil {
			return nil, err
		}
		// The codebook still has the weights that the cue met.
		scores = append(scores, rowScores(m, pass.Cues, pass.Out, labels[min(row, len(labels)):])...)
		for stage, winner := range pass.Out.Cells {
			weights := m.Codebook.Weights[stage]
			for cell := max(int(winner)-1, 0); cell <= min(int(winner)+1, weights.Len()-1); cell++ { // neighbours may have been pulled
				m.Net.Path.Weight(stage, cell, weights.Row(cell))
			}
		}
	}
	m.Net.Cues += cues.Len()
	return scores, nil
}

func rowScores(m *model.Model, cues arch.Vectors, codes *arch.Encoding, labels []int32) []Score {
	each, scores := make([]float64, cues.Len()), make([]Score, cues.Len())
	m.Codebook.MSE(cues, codes, each)
	for row := range scores {
		scores[row].MSE = m.Scaling.Error(each[row])
		if cells, _ := codes.Row(row); len(labels) > 0 && m.Classifier.Classify(cells) != labels[row] {
			scores[row].Error = 100
		}
	}
	return scores
}

func meanScore(scores []Score) (mean Score) {
	for _, s := range scores {
		mean.MSE, mean.Error = mean.MSE+s.MSE, mean.Error+s.Error
	}
	return Score{MSE: mean.MSE / float64(len(scores)), Error: mean.Error / float64(len(scores))}
}
