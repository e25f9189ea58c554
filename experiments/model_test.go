package experiments_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments"
	"github.com/olfsim/olfsim/experiments/data"
)

const logRows, logColumns = 300, 4

func reading(row, column int) float64 {
	return math.Round(1e4*(100+float64(column+1)*(float64(row%3)+uniform(row, column)))) / 1e4
}

func writeLog(t *testing.T) string {
	t.Helper()
	var text strings.Builder
	text.WriteString("a,b,c,d,kind\n")
	for row := range logRows {
		fmt.Fprintf(&text, "%v,%v,%v,%v,k%d\n", reading(row, 0), reading(row, 1), reading(row, 2), reading(row, 3), row%3)
	}
	path := filepath.Join(t.TempDir(), "log.csv")
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func logSource(path string) experiments.Source {
	return experiments.Source{Train: []string{path}, Options: data.Options{Reading: model.Reading{Label: "kind"}}}
}

// trainedModel has been through its file.
func trainedModel(t *testing.T, path, settings string) *model.Model {
	t.Helper()
	task, err := logSource(path).Load(t.Context())
	point, pointErr := grid(settings).Point()
	if err := errors.Join(err, pointErr); err != nil {
		t.Fatal(err)
	}
	m, _, err := task.TrainModel(t.Context(), point, 1, func(int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	if m, err = model.Read(strings.NewReader(fileOf(t, m))); err != nil {
		t.Fatal(err)
	}
	return m
}

func fileOf(t *testing.T, m *model.Model) string {
	t.Helper()
	var file bytes.Buffer
	if err := m.Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func evaluate(t *testing.T, m *model.Model, path string) experiments.Evaluation {
	t.Helper()
	set, err := experiments.LoadCues(t.Context(), m, []string{path}, data.Options{Reading: m.Reading})
	if err != nil {
		t.Fatal(err)
	}
	e, err := experiments.Evaluate(t.Context(), m, set, nil)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// decodedError goes through files of codes and of readings, and does its own arithmetic.
func decodedError(t *testing.T, m *model.Model, path string, stages int) float64 {
	t.Helper()
	var out bytes.Buffer
	encoder, codes := experiments.Stream{Model: m, Data: []string{path}}, path+".npy"
	decoder := experiments.Stream{Model: m, Codes: []string{codes}, Stages: stages}
	encodeErr := data.WriteRows(codes, nil, encoder.CodeShape(), func(write data.Row) error { return encoder.Encode(t.Context(), write) })
	decodeErr := data.WriteRows("-", &out, decoder.ReadingShape(), func(write data.Row) error { return decoder.Decode(t.Context(), write) })
	rows, err := csv.NewReader(&out).ReadAll()
	if err := errors.Join(encodeErr, decodeErr, err); err != nil || len(rows) != 1+logRows {
		t.Fatal(len(rows), err)
	}
	sum := 0.0
	for row, cells := range rows[1:] {
		for column, cell := range cells {
			value, _ := strconv.ParseFloat(cell, 64)
			sum += (value - reading(row, column)) * (value - reading(row, column))
		}
	}
	return sum / logRows
}

func TestDecodedCodesHaveTheErrorThatEvalSays(t *testing.T) {
	path := writeLog(t)
	for _, settings := range []string{
		"", "arch=tree:3x4x2 bits=17 rounding=stochastic", "hw=noise eps=1 conscience=always", "eps=0 decoder=side q=weight@1=s6.5",
		"hw=ideal eps=0.5 decoder=inverse balance=desieno conscience=always",
	} {
		m := trainedModel(t, path, settings)
		before, want := fileOf(t, m), evaluate(t, m, path).Runs[0].TestMSE
		errors := []float64{decodedError(t, m, path, 1), decodedError(t, m, path, 2), decodedError(t, m, path, 0)}
		if math.Abs(errors[2]/want-1) > 1e-5 || errors[0] <= errors[1] || errors[1] <= errors[2] {
			t.Errorf("%s: prefixes give %v, and eval %v", settings, errors, want)
		}
		if fileOf(t, m) != before {
			t.Errorf("%s: using the model changed it", settings)
		}
	}
}

func TestTrainingGoesOnAsIfUnbroken(t *testing.T) {
	path := writeLog(t)
	for _, settings := range []string{"rounding=stochastic", "hw=noise balance=grossberg"} {
		settings += " gains=2x1x1 conscience=always"
		whole, m := trainedModel(t, path, settings+" epochs=7"), trainedModel(t, path, settings+" epochs=3")
		source := logSource(path)
		source.Model = m
		task, err := source.Load(t.Context())
		point, pointErr := experiments.Resumed(m, grid("epochs=4"))
		if err = errors.Join(err, pointErr); err == nil {
			_, err = task.Resume(t.Context(), m, point, nil)
		}
		if err != nil || m.Net.Cues != whole.Net.Cues || !reflect.DeepEqual(m.Net.Path.State(3), whole.Net.Path.State(3)) ||
			!reflect.DeepEqual(m.Classifier, whole.Classifier) {
			t.Errorf("%s: 3 epochs and then 4 are not 7 (%v)", settings, err)
		}
	}
}

func TestLabelFigures(t *testing.T) {
	path := writeLog(t)
	e := evaluate(t, trainedModel(t, path, ""), path)
	right := 0
	for label, counts := range e.Labels.Confusion {
		right += counts[label]
	}
	if math.Abs(e.Labels.MajorityError-200.0/3) > 1e-9 || math.Abs(100-100*float64(right)/logRows-e.Runs[0].TestError) > 1e-9 {
		t.Errorf("%+v, with %v%% wrong", e.Labels, e.Runs[0].TestError)
	}
	wrong := 0
	for row := range logRows {
		nearest, least := 0, math.Inf(1)
		for other := range logRows {
			distance := 0.0
			for column := range logColumns {
				miss := reading(row, column) - reading(other, column)
				distance += miss * miss
			}
			if other != row && distance < least {
				nearest, least = other, distance
			}
		}
		if nearest%3 != row%3 {
			wrong++
		}
	}
	if got := e.Labels.Neighbours.Error; got != 100*float64(wrong)/logRows || wrong == 0 {
		t.Errorf("the neighbours err on %v%%, want %d rows", got, wrong)
	}
}

// Under a step, a lone cell's miss shrinks by 1 − α a cue, and its error is tested before it learns.
func TestLearningFollowsAStep(t *testing.T) {
	const alpha, rows = 0.05, 20
	m := trainedModel(t, writeLog(t), "arch=flat:1 hw=ideal rescale=none")
	for stage := range 2 {
		m.Net.Path.SetWeights(stage, made("", 1, logColumns, func(int, int) float64 { return 0 }).Vectors)
		m.Codebook.Weights[stage] = m.Net.Weights(stage)
	}
	frozen, err := experiments.Evaluate(t.Context(), m, made("step", rows, logColumns, func(int, int) float64 { return 0.5 }), nil)
	if err != nil {
		t.Fatal(err)
	}
	a, err := experiments.Adapt(t.Context(), m, frozen, alpha)
	if err != nil || len(a.Windows) != rows {
		t.Fatal(err)
	}
	for n, w := range a.Windows {
		// The root's miss is (1 − α)ⁿ, and the cell after it has learnt n·α·(1 − α)ⁿ⁻¹ of that.
		miss := math.Pow(1-alpha, float64(n)) - float64(n)*alpha*math.Pow(1-alpha, float64(n-1))
		if math.Abs(w.Learning.MSE/w.Frozen.MSE-miss*miss) > 1e-5 {
			t.Errorf("cue %d: %v of the frozen error, want %v", n, w.Learning.MSE/w.Frozen.MSE, miss*miss)
		}
	}
}
