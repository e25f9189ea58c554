package bench

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/fixedpoint/simd"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

var shapeSeed = flag.Uint64("shapes", 1, "the seed of the shapes that are drawn at random")

var flagName = regexp.MustCompile(` --\w+ `)

// sweep is work that both olfsim and the C yardstick can do, at ε = 0, 1 and inf.
type sweep struct {
	name, kind         string // the C knows only multistage, but the others are the same work
	dim, cells, stages int
	bits               string
	epochs, seeds      int
	rows               int // of a mixture; 0 for the paper's vowels
}

func paper() sweep {
	return sweep{name: "paper", dim: 32, cells: 5, stages: 3, bits: "6,7,8,9,10,11,12", epochs: 100, seeds: 16}
}

// shaped gives a shape about as much work as takes the C a second.
func shaped(dim, cells, stages int) sweep {
	const rows, work = 2000, 2e9
	s := sweep{name: fmt.Sprintf("%dx%d^%d", dim, cells, stages), dim: dim, cells: cells, stages: stages, bits: "4,6,8,10", seeds: 4, rows: rows}
	s.epochs = max(int(work/(12*4*rows*float64((dim+30)*(cells+4)*stages))), 10)
	return s
}

func otherShapes() []sweep {
	all := []sweep{shaped(8, 2, 8), shaped(8, 256, 1), shaped(33, 16, 4), shaped(128, 16, 4), shaped(128, 256, 2), shaped(512, 2, 4), shaped(512, 64, 1)}
	dice := rand.New(rand.NewPCG(*shapeSeed, 0))
	between := func(low, high float64) int { return int(low * math.Pow(high/low, dice.Float64())) }
	for range 3 {
		all = append(all, shaped(between(8, 512), between(2, 256), 1+dice.IntN(4)))
	}
	return all
}

// level is an instruction set, for olfsim and for the C compiler.
type level struct{ name, env, march string }

func levels() (best, avx2, plain level) {
	return level{simd.Best().String(), oneCore, "native"}, level{"AVX2", oneCore + " GODEBUG=cpu.avx512f=off", "x86-64-v3"},
		level{"Go", oneCore + " GODEBUG=cpu.all=off", "x86-64 -fno-tree-vectorize"}
}

func BenchmarkSweep(b *testing.B) {
	olfsim := testenv.BuildCLI(b)
	run := func(l level, s sweep, hardwares ...string) {
		for _, hardware := range hardwares {
			b.Run(l.name+"/"+s.name+"/"+flagName.ReplaceAllString(hardware, "-"), func(b *testing.B) {
				train, test := s.files(b)
				race(b, "C", s.ours(b, l.env, olfsim, hardware, train, test), s.yardstick(b, l.march, hardware, train, test))
			})
		}
	}
	varied := func(name string, change func(*sweep)) sweep {
		s := paper()
		s.name = name
		change(&s)
		return s
	}
	native, avx2, plain := levels()
	withKernels := []level{native}
	if simd.Best() > simd.AVX2 {
		withKernels = append(withKernels, avx2)
	}
	for _, l := range withKernels {
		run(l, paper(), "fixed", "noise", "analog --device reram --set pulses=off", "analog --device ecram", "analog --device reram")
		run(l, varied("one-run", func(s *sweep) { s.bits, s.epochs, s.seeds = "8", 2000, 1 }), "fixed", "noise")
	}
	run(native, varied("tree", func(s *sweep) { s.kind = "tree" }), "fixed", "noise")
	run(native, varied("flat", func(s *sweep) { s.kind, s.cells, s.stages, s.seeds = "flat", 125, 1, 4 }), "fixed", "noise")
	run(native, varied("one-width", func(s *sweep) { s.bits, s.seeds = "8", 64 }), "ideal", "fixed --rounding stochastic",
		"fixed --rounding half-even --overflow wrap", "fixed --scale none --input s16.14")
	run(native, varied("14-bits", func(s *sweep) { s.bits, s.seeds = "14", 64 }), "fixed")
	run(native, varied("16-and-24-bits", func(s *sweep) { s.bits, s.seeds = "16,24", 4 }), "fixed")
	run(plain, varied("paper", func(s *sweep) { s.seeds = 1 }), "fixed", "noise")
	for _, s := range otherShapes() {
		run(native, s, "fixed", "noise")
	}
}

func (s sweep) files(b *testing.B) (train, test string) {
	b.Helper()
	if s.rows == 0 {
		return testenv.Shared(b, "data/isolet/train.fvecs"), testenv.Shared(b, "data/isolet/test.fvecs")
	}
	return mixture(b, "train.fvecs", s.rows, s.dim), mixture(b, "test.fvecs", s.rows/4, s.dim)
}

func (s sweep) ours(b *testing.B, env, olfsim, hardware, train, test string) func() {
	b.Helper()
	return call(b, env, olfsim, fmt.Sprintf("sweep --scale sphere --conscience always --eps 0,1,inf --format csv --hw %s --arch %s:%d^%d --bits %s --epochs %d --seeds %d --data",
		hardware, cmp.Or(s.kind, "multistage"), s.cells, s.stages, s.bits, s.epochs, s.seeds), train, "--test", test)
}

// yardstick has no more than 14 bits, one rounding, and no floats without the paper's noise.
func (s sweep) yardstick(b *testing.B, march, hardware, train, test string) func() {
	b.Helper()
	path, numbers := filepath.Join(b.TempDir(), "baseline"), map[bool]string{true: "FIXED", false: "NOISE"}[strings.HasPrefix(hardware, "fixed")]
	call(b, "", testenv.Tool(b, "cc"), fmt.Sprintf("-O3 -march=%s -ffast-math -DDIM=%d -DCELLS=%d -DSTAGES=%d -D%s", march, s.dim, s.cells, s.stages, numbers),
		testenv.Shared(b, "baseline/baseline.c"), "-lm", "-o", path)()
	return func() {
		for bits := range strings.SplitSeq(strings.NewReplacer("16", "14", "24", "14").Replace(s.bits), ",") {
			for _, eps := range []string{"0", "1", "-1"} {
				call(b, "", path, "", train, test, bits, eps, fmt.Sprint(s.epochs), fmt.Sprint(s.seeds))()
			}
		}
	}
}
