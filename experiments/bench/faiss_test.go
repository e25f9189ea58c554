package bench

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments"
	"github.com/olfsim/olfsim/experiments/data"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

// faiss runs testdata/residual.py, and returns the figure that it prints.
func faiss(tb testing.TB, args ...string) float64 {
	tb.Helper()
	python := os.Getenv("OLFSIM_FAISS_PYTHON")
	if python == "" {
		tb.Skip("needs OLFSIM_FAISS_PYTHON, a Python that has faiss")
	}
	// Settings that pin OpenBLAS to an older processor would slow the peer.
	out := testenv.Output(tb, []string{"OMP_NUM_THREADS=1"}, "env",
		append([]string{"-u", "OPENBLAS_CORETYPE", "-u", "OPENBLAS_L2_SIZE", python, "testdata/residual.py"}, args...)...)
	figure, err := strconv.ParseFloat(strings.TrimSpace(out), 64)
	if err != nil {
		tb.Fatal(err)
	}
	return figure
}

// asNpy writes a shared data set as it is read, with a random fifth held out if it has no test file.
func asNpy(tb testing.TB, trainName, testName string, missing ...string) (trainPath, testPath string) {
	tb.Helper()
	load := func(name string) *data.Set {
		set, err := data.Load(tb.Context(), []string{testenv.Shared(tb, "data/"+name)}, data.Options{Reading: model.Reading{Missing: missing}})
		if err != nil {
			tb.Fatal(err)
		}
		return set
	}
	train := load(trainName)
	var test *data.Set
	var err error
	if testName == "" {
		test, _, err = train.Split(data.Random)
	} else {
		test = load(testName)
	}
	trainPath, testPath = filepath.Join(tb.TempDir(), "train.npy"), filepath.Join(tb.TempDir(), "test.npy")
	if err := errors.Join(err, train.Write(trainPath, nil), test.Write(testPath, nil)); err != nil {
		tb.Fatal(err)
	}
	return trainPath, testPath
}

func TestDefaultsComeNearFaiss(t *testing.T) {
	const seeds = 6
	for _, c := range []struct {
		train, test string
		missing     []string
		most        float64
	}{
		{"isolet/train.csv", "isolet/test.csv", nil, 1.05},
		{"isolet/spectra128-train.fvecs", "isolet/spectra128-test.fvecs", nil, 1.05},
		{"sift", "", nil, 1.05},
		{"bme688", "", nil, 1.05},
		{"hillenbrand", "", []string{"0"}, 1.05},
		{"gas-drift", "", nil, 1.2},
	} {
		t.Run(c.train, func(t *testing.T) {
			train, test := asNpy(t, c.train, c.test, c.missing...)
			for _, stages := range []string{"2", "4", "8"} {
				want := faiss(t, "error", train, test, stages, "16", strconv.Itoa(seeds))
				task, err := experiments.Source{Train: []string{train}, Test: []string{test}}.Load(t.Context())
				point, pointErr := experiments.Grid{"arch": "multistage:16^" + stages, "bits": "10"}.Point()
				if err := errors.Join(err, pointErr); err != nil {
					t.Fatal(err)
				}
				results, err := experiments.Study{Points: []experiments.Point{point}, FirstSeed: 1, Seeds: seeds}.Run(t.Context(), task)
				if err != nil {
					t.Fatal(err)
				}
				ratio := experiments.MSE.Of(results[0].Runs).Mean() / want
				if t.Logf("%s stages: %.2f times faiss's error", stages, ratio); !(ratio <= c.most) {
					t.Errorf("the bound is %v", c.most)
				}
			}
		})
	}
}

// BenchmarkEncode sets our whole process, reading and writing included, beside faiss's call alone.
func BenchmarkEncode(b *testing.B) {
	const copies = 100
	olfsim := testenv.BuildCLI(b)
	train, test := asNpy(b, "sift", "")
	many := filepath.Join(b.TempDir(), "many.npy")
	set, err := data.Load(b.Context(), slices.Repeat([]string{test}, copies), data.Options{})
	if err != nil || set.Write(many, nil) != nil {
		b.Fatal("cannot make the rows:", err)
	}
	for _, shape := range [][2]string{{"256", "4"}, {"16", "8"}} {
		b.Run(fmt.Sprintf("%s^%s", shape[0], shape[1]), func(b *testing.B) {
			peer, path := faiss(b, "time", train, many, shape[1], shape[0]), filepath.Join(b.TempDir(), "model.json")
			testenv.Output(b, nil, olfsim, "train", "--data", train, "--arch", "multistage:"+shape[0]+"^"+shape[1], "--epochs", "10", "--out", path)
			ours := math.Inf(1)
			for range 3 {
				start := time.Now()
				testenv.Output(b, []string{"GOMAXPROCS=1"}, olfsim, "encode", "--model", path, "--data", many, "--out", path+".npy")
				ours = min(ours, time.Since(start).Seconds())
			}
			b.ReportMetric(1e9*ours/float64(set.Len()), "ns/op")
			b.ReportMetric(peer/ours, "x-faiss")
		})
	}
}
