package experiments_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments"
	"github.com/olfsim/olfsim/experiments/data"
)

func made(name string, rows, dim int, value func(row, column int) float64) *data.Set {
	set := &data.Set{Name: name, Vectors: arch.Vectors{Dim: dim}}
	for i := range rows * dim {
		set.Values = append(set.Values, float32(value(i/dim, i%dim)))
	}
	for column := range dim {
		set.Columns = append(set.Columns, model.Column{Number: column + 1})
	}
	return set
}

func uniform(row, column int) float64 { return random.Stream(column).Sub(0).Signed(uint64(row)) }

// madeTask tests on the rows that it trains on.
func madeTask(t *testing.T, scale model.Scale, rows, dim int, value func(row, column int) float64) *experiments.Task {
	t.Helper()
	task, err := experiments.NewTask(made("train", rows, dim, value), made("test", rows, dim, value), scale)
	if err != nil {
		t.Fatal(err)
	}
	return task
}

// The best n cells on a line of width w leave (w/n)²/12.
func TestErrorNearsTheOptimumInTheFilesUnits(t *testing.T) {
	task := madeTask(t, model.Peak, 5000, 1, func(row, column int) float64 { return 1000 + 40*uniform(row, column) })
	for _, r := range study(t, task, 4, "arch=flat:8,tree:2x4,multistage:4x2 bits=12 rescale=none,shift") {
		if ratio := testMSE(r) / (100.0 / 12); ratio < 0.95 || ratio > 1.15 {
			t.Errorf("%v: %.3f times the optimum", r.Spec, ratio)
		}
	}
}

// A weight walks at random with the variance N·β²/6α.
func TestNoiseMakesWeightsWander(t *testing.T) {
	const dim, beta, alpha = 32, 1.0 / 64, 0.01
	task := madeTask(t, model.None, 10, dim, func(int, int) float64 { return 0.1 })
	r := study(t, task, 200, "arch=flat:1 hw=noise bits=6 gains=4096 epochs=100")[0] // the gain hides the second cell
	// That cell learns the root's error, late, and takes back about half of it.
	if ratio := testMSE(r) / (dim * beta * beta / 6 / alpha); ratio < 0.4 || ratio > 0.6 {
		t.Errorf("%.3f times the variance of one weight", ratio)
	}
}

func TestSmallCases(t *testing.T) {
	t.Run("four points far from the origin", func(t *testing.T) {
		task := madeTask(t, model.Peak, 4, 2, func(row, column int) float64 { return float64(100000 + row*(1-column)) })
		for _, r := range study(t, task, 8, "arch=flat:4 hw=ideal,fixed rescale=shift") {
			if testMSE(r) > 1e-3 {
				t.Errorf("%v: %v", r.Spec, testMSE(r))
			}
		}
	})
	t.Run("more cells than clusters", func(t *testing.T) {
		task := madeTask(t, model.Peak, 60, 3, func(row, column int) float64 { return uniform(row%3, column) })
		if run := study(t, task, 1, "arch=flat:16 rescale=shift")[0].Runs[0]; run.DeadCells != 13 || math.Abs(run.TrainEntropy-math.Log2(3)) > 1e-9 {
			t.Errorf("%+v", run)
		}
	})
	t.Run("a constant column and a zero row", func(t *testing.T) {
		for _, scale := range []model.Scale{model.ZScore, model.Sphere} {
			task := madeTask(t, scale, 30, 3, func(row, column int) float64 { return float64(row*column) * uniform(row, column) })
			for _, r := range study(t, task, 2, "hw=fixed,noise eps=0 decoder=mean,side") {
				if mse := testMSE(r); !(mse > 0 && mse < 3) {
					t.Errorf("%s, %v: %v", scale, r.Spec, mse)
				}
			}
		}
	})
}

func TestTrainingSettlesOrSaysSo(t *testing.T) {
	for _, rows := range []int{30, 400, 10000} {
		task := madeTask(t, model.Peak, rows, 6, uniform)
		if study(t, task, 8, "rescale=shift")[0].Unsettled() {
			t.Errorf("%d rows did not settle by default", rows)
		}
		if !study(t, task, 8, "rescale=shift alpha=0.0001 epochs="+strconv.Itoa(20000/rows))[0].Unsettled() {
			t.Errorf("%d rows were cut short without a word", rows)
		}
	}
}

func TestAResultDoesNotDependOnItsGrid(t *testing.T) {
	task := madeTask(t, model.Peak, 100, 5, uniform)
	all := study(t, task, 5, "arch=tree:2x3,flat:4 hw=fixed,noise,ideal bits=5,14,18 eps=0,inf rescale=shift,norm schedule=paper,decay epochs=25")
	sharingLearners := study(t, task, 5, "arch=flat:4 hw=analog,ideal device=reram trainer=host,chip times=20,1e6 bits=4,5,6 eps=0,1,inf epochs=25")
	all = append(all, sharingLearners...)
	for i := 0; i < len(all); i += 5 {
		alone, err := experiments.Study{Points: []experiments.Point{all[i].Point}, FirstSeed: 4, Seeds: 1, Jobs: 1}.Run(t.Context(), task)
		if err != nil || !reflect.DeepEqual(alone[0].Runs[0], all[i].Runs[3]) || !reflect.DeepEqual(alone[0].Ideal[0], all[i].Ideal[3]) {
			t.Errorf("%v: %+v alone, %+v in the grid, %v", all[i].Design, alone, all[i].Runs[3], err)
		}
	}
}

func TestCancellingStopsAStudy(t *testing.T) {
	points, _ := grid("bits=2..12").Points()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	most := 0
	progress := func(done, _ int) {
		if most = done; done > 0 {
			cancel()
		}
	}
	results, err := experiments.Study{Points: points, Seeds: 8, Jobs: 1, Progress: progress}.Run(ctx, madeTask(t, model.Peak, 50, 2, uniform))
	if results != nil || !errors.Is(err, context.Canceled) || most > 32 {
		t.Errorf("%d runs finished, %v", most, err)
	}
}

func TestOddDataIsNamed(t *testing.T) {
	with := func(odd float64) func(int, int) float64 {
		return func(row, column int) float64 {
			if row == 16 && column == 1 {
				return odd
			}
			return 1.5 + uniform(row, column)
		}
	}
	for _, c := range []struct {
		scale model.Scale
		value func(int, int) float64
		want  string
	}{
		{model.Peak, with(8e11), "train row 17, column 2: 8e+11 lies"},
		{model.ZScore, with(-8e11), "no resolution"},
		{model.Peak, with(130), "costs the others about 6 bits"},
		{model.None, with(1e30), "train row 17, column 2: the reading is too large"},
		{model.None, with(1), "outside [-1, 1)"},
		{model.Sphere, func(int, int) float64 { return 0 }, "all zero"},
		{model.Peak, func(r, c int) float64 { return math.Pow(1e3, float64(c)) * uniform(r, c) }, "2 of 3 columns hardly count"},
	} {
		task, err := experiments.NewTask(made("train", 200, 3, c.value), made("test", 9, 3, uniform), c.scale)
		if err == nil {
			err = errors.New(strings.Join(task.Notes, "; "))
		}
		if !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %q, want %q", err, c.want)
		}
	}
}
