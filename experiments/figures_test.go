package experiments_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments"
	"github.com/olfsim/olfsim/experiments/data"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

func isolet(t *testing.T, scale model.Scale) *experiments.Task {
	t.Helper()
	task, err := experiments.Source{
		Train: []string{testenv.Shared(t, "data/isolet/train.csv")}, Test: []string{testenv.Shared(t, "data/isolet/test.csv")},
		Options: data.Options{Reading: model.Reading{Label: "letter"}}, Scale: scale,
	}.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return task
}

// grid reads settings such as "bits=4..6 hw=noise".
func grid(settings string) experiments.Grid {
	g := experiments.Grid{}
	for setting := range strings.FieldsSeq(settings) {
		name, values, _ := strings.Cut(setting, "=")
		g[name] = values
	}
	return g
}

func study(t *testing.T, task *experiments.Task, seeds int, settings string) []experiments.Result {
	t.Helper()
	points, err := grid(settings).Points()
	if err != nil {
		t.Fatal(err)
	}
	results, err := experiments.Study{Points: points, FirstSeed: 1, Seeds: seeds}.Run(t.Context(), task)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func testMSE(r experiments.Result) float64 { return experiments.MSE.Of(r.Runs).Mean() }

const paperTraining = " conscience=always epochs=100"

// The figures come from two independent C models of the loop.
func TestFiguresOfTheCModels(t *testing.T) {
	task := isolet(t, model.Sphere)
	for precision, want := range map[string][6]float64{ // ε = inf, 10, 1, 0.1 and 0, then shift
		"hw=noise bits=12": {0.029, 0.029, 0.030, 0.034, 0.037, 0.029},
		"hw=noise bits=8":  {0.055, 0.051, 0.041, 0.041, 0.043, 0.035},
		"hw=noise bits=6":  {0.41, 0.36, 0.23, 0.18, 0.17, 0.11},
		"hw=noise bits=5":  {1.35, 1.3, 1.1, 1.0, 0.97, 0.30},
		"hw=noise bits=4":  {4.8, 4.8, 4.9, 4.9, 4.8, 0.85},
		"hw=fixed bits=8":  {0.030, 0.030, 0.030, 0.034, 0.037, 0.029},
		"hw=fixed bits=6":  {0.043, 0.042, 0.038, 0.039, 0.042, 0.033},
		"hw=fixed bits=5":  {0.083, 0.077, 0.064, 0.056, 0.057, 0.046},
		"hw=fixed bits=4":  {0.21, 0.20, 0.16, 0.14, 0.14, 0.11},
	} {
		results := study(t, task, 64, precision+paperTraining)
		for i := range want {
			if got := testMSE(results[i]); math.Abs(got/want[i]-1) > 0.15 {
				t.Errorf("%v: %.3g, want %v", results[i].Spec, got, want[i])
			}
		}
		if gains := results[5].Spec.Gains; !slices.Equal(gains, []int{4, 2, 1}) {
			t.Errorf("the gains came out as %v", gains)
		}
	}
	for settings, want := range map[string]float64{
		"hw=noise bits=6 gains=4x2x1 alpha=0.06": 0.051,
		"rescale=none rounding=stochastic":       0.042,
		"rescale=none guard=0":                   0.987, // nothing is learnt; this is the yardstick built with no guard bits
	} {
		if got := testMSE(study(t, task, 64, settings+paperTraining)[0]); math.Abs(got/want-1) > 0.15 {
			t.Errorf("%s: %.3g, want %v", settings, got, want)
		}
	}
}

func TestRescalingHalvesTheErrorAtSixBits(t *testing.T) {
	results := study(t, isolet(t, model.Sphere), 32, "hw=noise bits=6 rescale=norm,shift eps=inf,0")
	none, full, shift := testMSE(results[0]), testMSE(results[1]), testMSE(results[2])
	if none/full < 1.8 || none/full > 3 || shift > 0.8*full {
		t.Errorf("none %.3g, ε = 0 %.3g, shift %.3g", none, full, shift)
	}
}

func TestSixBitsDoWithTheDefaultScaling(t *testing.T) {
	if loss := study(t, isolet(t, ""), 32, "bits=6 rescale=shift")[0].Loss(experiments.MSE); loss.High() > 5 {
		t.Errorf("loss %+v", loss)
	}
}
