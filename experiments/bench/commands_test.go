package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/experiments/data"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

// siftCopies writes SIFT's held-out thousand rows so many times over.
func siftCopies(b *testing.B, name string, copies int) (train, many string) {
	b.Helper()
	train, test := asNpy(b, "sift", "")
	return train, repeated(b, name, test, copies)
}

func repeated(b *testing.B, name, path string, copies int) (many string) {
	b.Helper()
	many = filepath.Join(b.TempDir(), name)
	set, err := data.Load(b.Context(), slices.Repeat([]string{path}, copies), data.Options{})
	if err != nil || set.Write(many, nil) != nil {
		b.Fatal("cannot make the rows:", err)
	}
	return many
}

func trainedOn(b *testing.B, olfsim, train, arch string) string {
	b.Helper()
	path := filepath.Join(b.TempDir(), "model.json")
	call(b, "", olfsim, "train --epochs 10 --arch multistage:"+arch+" --data", train, "--out", path)()
	return path
}

func encoding(b *testing.B, env, olfsim, model, rows string) func() {
	b.Helper()
	return call(b, env, olfsim, "encode --model", model, "--data", rows, "--out", model+".npy")
}

// BenchmarkEncode sets our whole process, reading and writing included, beside faiss's call alone.
// Under AVX2 the time depends on the sizes of the values, so it takes several kinds of data.
func BenchmarkEncode(b *testing.B) {
	olfsim := testenv.BuildCLI(b)
	run := func(name, train, many, cells, stages string) {
		b.Run(name+"/"+cells+"^"+stages, func(b *testing.B) {
			ours := encoding(b, oneCore, olfsim, trainedOn(b, olfsim, train, cells+"^"+stages), many)
			report(b, "faiss", best(ours)[0], python(b, "residual.py", "time", train, many, stages, cells))
		})
	}
	train, many := siftCopies(b, "many.npy", 100)
	run("sift", train, many, "256", "4")
	run("sift", train, many, "256", "8")
	run("sift", train, many, "16", "8")
	train, test := asNpy(b, "isolet/spectra128-train.fvecs", "isolet/spectra128-test.fvecs")
	run("spectra", train, repeated(b, "many.npy", test, 64), "256", "4")
	for _, dim := range []int{24, 77, 300} {
		run(fmt.Sprint("mixture-", dim), mixture(b, "train.npy", 4000, dim), mixture(b, "many.npy", 100_000, dim), "256", "4")
	}
}

func BenchmarkReadCSV(b *testing.B) {
	_, whole := siftCopies(b, "whole.csv", 30)
	for _, path := range []string{whole, mixture(b, "fractions.csv", 30_000, 128), mixture(b, "narrow.csv", 400_000, 7)} {
		b.Run(filepath.Base(path), func(b *testing.B) {
			report(b, "loadtxt", best(func() {
				if _, err := data.Load(b.Context(), []string{path}, data.Options{}); err != nil {
					b.Fatal(err)
				}
			})[0], python(b, "loadtxt.py", path))
		})
	}
}

func BenchmarkCores(b *testing.B) {
	olfsim := testenv.BuildCLI(b)
	train, many := siftCopies(b, "many.npy", 1000)
	model := trainedOn(b, olfsim, train, "256^8")
	vowels, testVowels := paper().files(b)
	for _, c := range []struct {
		name string
		work func(env string) func()
	}{
		{"sweep", func(env string) func() { return paper().ours(b, env, olfsim, "fixed,noise", vowels, testVowels) }},
		{"encode", func(env string) func() { return encoding(b, env, olfsim, model, many) }},
		{"train", func(env string) func() {
			return call(b, env, olfsim, "train --arch multistage:256^4 --rescale none --epochs 100 --data", train, "--out", model+".new")
		}},
		{"one-network", func(env string) func() {
			return call(b, env, olfsim, "train --epochs 100 --model", model, "--data", train, "--out", model+".new")
		}},
	} {
		b.Run(c.name, func(b *testing.B) { race(b, "one-core", c.work("GOMAXPROCS=2"), c.work(oneCore)) })
	}
}

// BenchmarkTenTimesTheRows reports the time for many rows over that for a tenth of them.
func BenchmarkTenTimesTheRows(b *testing.B) {
	olfsim := testenv.BuildCLI(b)
	for _, format := range []string{"npy", "csv"} {
		few, many := mixture(b, "few."+format, 50_000, 32), mixture(b, "many."+format, 500_000, 32)
		model := trainedOn(b, olfsim, few, "16^4")
		for _, command := range []string{"train --epochs 3 --arch multistage:16^4 --out " + model + ".new", "encode --out " + model + ".npy --model " + model, "eval --model " + model} {
			b.Run(strings.Fields(command)[0]+"/"+format, func(b *testing.B) {
				race(b, "the-time", call(b, oneCore, olfsim, command, "--data", few), call(b, oneCore, olfsim, command, "--data", many))
			})
		}
	}
}

// BenchmarkCommands times every command on the paper's vowels, beside the start of a process that does nothing.
func BenchmarkCommands(b *testing.B) {
	olfsim, isolet, digits := testenv.BuildCLI(b), testenv.Shared(b, "data/isolet"), testenv.Shared(b, "data/digits-wav")
	vectors := testenv.Shared(b, "vectors/systemc.tsv")
	b.Chdir(b.TempDir())
	if os.Symlink(isolet, "v") != nil || os.Symlink(digits, "digits") != nil {
		b.Skip("needs symbolic links")
	}
	const task, use = " --data v/train.csv --test v/test.csv --label letter", " --model model.json --data v/test.csv"
	call(b, "", olfsim, "train --out model.json"+task)()
	call(b, "", olfsim, "encode --out codes.csv"+use)()
	for i, command := range []string{
		"--version", "sweep" + task, "sweep --store runs%d" + task, "sweep --device pcm" + task,
		"compare" + task, "optimize" + task, "ranges" + task, "train --out new.json" + task, "reproduce" + task,
		"eval" + use, "encode" + use, "classify" + use, "trace" + use, "export --out chip" + use, "yield" + use, "decode --model model.json --codes codes.csv",
		"cost", "device", "features --data digits --out digits.csv", "completion --shell bash", "calc --batch " + vectors,
	} {
		b.Run(fmt.Sprint(i, "-", strings.Trim(strings.Fields(command)[0], "-")), func(b *testing.B) {
			round := 0
			b.ReportMetric(1e9*best(func() {
				round++ // so that each has an empty store
				call(b, oneCore, olfsim, strings.ReplaceAll(command, "%d", fmt.Sprint(round)))()
			})[0], "ns/op")
		})
	}
}
