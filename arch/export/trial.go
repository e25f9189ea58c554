package export

import (
	"context"
	"errors"
	"fmt"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/clocked"
	"github.com/olfsim/olfsim/arch/datapath"
	"github.com/olfsim/olfsim/arch/model"
)

// MaxTestValues is the most rows times components in an export's test.
const MaxTestValues = 1 << 24

// trial is what a model is sent for some rows, and what the simulator says that it answers.
type trial struct {
	cues    []clocked.Cue
	answers []clocked.Answer
}

// runTrial takes the rows through the simulator's own loop, each in the given mode.
// If any learns, the model changes.
func runTrial(ctx context.Context, m *model.Model, cues arch.Vectors, modeOf func(row int) arch.Mode) (t trial, err error) {
	spec := m.Net.Spec
	switch {
	case spec.Hardware != arch.Fixed:
		return t, fmt.Errorf("only --hw fixed can be exported, and this model is %s", spec.Hardware)
	case cues.Len() == 0 || cues.Dim != spec.Dim:
		return t, errors.New("an export needs some of the model's cues to test itself on")
	case len(cues.Values) > MaxTestValues:
		return t, fmt.Errorf("a test takes at most %d rows of this size; give a part of the file", MaxTestValues/cues.Dim)
	}
	out := arch.NewEncoding(spec.Topology, 1)
	for row := range cues.Len() {
		mode := modeOf(row)
		pass := arch.Pass{Net: m.Net, Mode: mode, Cues: arch.Vectors{Dim: spec.Dim, Values: cues.Row(row)}, To: 1, Out: out}
		if err := arch.Present(ctx, []arch.Pass{pass}); err != nil {
			return t, err
		}
		answer := clocked.Answer{Code: m.AppendCode(nil, out.Cells)}
		if m.Classifier != nil {
			answer.Class = m.Classifier.Classify(out.Cells)
		}
		t.cues, t.answers = append(t.cues, newCue(spec, cues.Row(row), mode)), append(t.answers, answer)
	}
	return t, nil
}

func newCue(spec arch.Spec, values []float32, mode arch.Mode) clocked.Cue {
	cue := clocked.Cue{Readings: make([]int64, spec.Dim), Learn: mode.Learns(), Conscience: mode.Conscience}
	datapath.Readings(spec, cue.Readings, values)
	return cue
}
