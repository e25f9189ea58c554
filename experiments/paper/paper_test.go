package paper_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments"
	"github.com/olfsim/olfsim/experiments/data"
	"github.com/olfsim/olfsim/experiments/paper"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

func TestThePaperOnItsOwnVowels(t *testing.T) {
	r, err := paper.Reproduce(t.Context(), paper.Options{
		Source: experiments.Source{
			Train: []string{testenv.Shared(t, "data/isolet/train.csv")}, Test: []string{testenv.Shared(t, "data/isolet/test.csv")},
			Options: data.Options{Reading: model.Reading{Label: "letter"}},
		},
		Study: experiments.Study{FirstSeed: 1, Seeds: 6},
	})
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for _, table := range r.Tables {
		for _, f := range slices.Concat(table.Rows...) {
			switch ratio := f.Ours / f.Paper; {
			case table.Title == "Table 1: mean squared error":
				if checked++; ratio < 0.67*0.9 || ratio > 0.67*1.1 || !f.Holds {
					t.Errorf("%+v", f)
				}
			case strings.Contains(table.Title, "entropy"):
				if checked++; f.Ours < f.Paper-0.15 || f.Ours > f.Paper+0.15 || !f.Holds {
					t.Errorf("%+v", f)
				}
			case f.Subject == "flat:40" && f.Figure == "training mse": // the paper's is worse than its own for 27 cells
				if checked++; f.Holds {
					t.Errorf("%+v", f)
				}
			}
		}
	}
	for _, f := range r.Claims {
		if mustHold := strings.Contains(f.Subject, "halves") || strings.Contains(f.Subject, "perceptron") || strings.HasPrefix(f.Subject, "3.1"); mustHold {
			if checked++; !f.Holds {
				t.Errorf("%+v", f)
			}
		}
	}
	if checked != 18+18+1+5 {
		t.Errorf("checked %d findings", checked)
	}
}
