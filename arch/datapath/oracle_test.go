package datapath

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath/internal/oracle"
	"github.com/olfsim/olfsim/fixedpoint"
	"github.com/olfsim/olfsim/fixedpoint/simd"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

func checkOracle(t failer, d arch.Design, cues arch.Vectors) {
	given := oracle.Design{
		Tree: d.Topology.Kind == arch.Tree, Subnets: d.Topology.Subnets, Bits: d.Bits, Guard: d.Guard,
		Rounding: d.Rounding.String(), Overflow: d.Overflow.String(), Eps: d.Eps,
		Alpha: d.Alpha, Schedule: string(d.Schedule), Conscience: string(d.Conscience), Epochs: d.Epochs,
	}
	if d.Rescale == arch.Shift {
		given.Gains = d.Gains
	}
	given.Overrides = map[string]string{}
	for item := range strings.SplitSeq(d.Overrides.String(), "+") {
		if place, format, ok := strings.Cut(item, "="); ok {
			given.Overrides[place] = format
		}
	}
	rows := slices.Collect(slices.Chunk(cues.Values, cues.Dim))
	want := oracle.Run(given, 0, rows, rows)
	for level := simd.None; level <= simd.Best(); level++ {
		o := outcomes(t, Engine(level), []arch.Design{d}, cues)[0]
		components := float64(o.Training.Cues * d.Topology.Stages() * cues.Dim)
		got := oracle.Outcome{
			Stored: o.Stored, Counts: o.Wins, Codes: slices.Collect(slices.Chunk(o.Encoding.Cells, d.Topology.Stages())),
			Saturated: int(math.Round(o.Training.Saturated * components)), Stalled: int(math.Round(o.Training.Stalled * components)),
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%v, %v at dimension %d:\n got %.600s\nwant %.600s", level, d, cues.Dim, fmt.Sprint(got), fmt.Sprint(want))
		}
	}
}

func TestFixedEqualsTheOracleAtEveryWidth(t *testing.T) {
	for _, topology := range []string{"flat:9", "tree:2x3", "multistage:3x5"} {
		t.Run(topology, func(t *testing.T) {
			t.Parallel()
			d := arch.DefaultDesign()
			d.Topology, _ = arch.ParseTopology(topology)
			d.Alpha, d.Epochs, d.Gains = 0.1, 3, []int{2, 4}[:len(d.Topology.Subnets)]
			for d.Bits = arch.MinBits; d.Bits <= arch.MaxBits; d.Bits++ {
				for i, eps := range []float64{math.Inf(1), 0, 0.5, -1} {
					if d.Rescale, d.Eps = arch.Norm, eps; eps < 0 {
						d.Rescale = arch.Shift
					}
					dim := []int{3, 17, 37, 67}[(d.Bits+i)%4]
					checkOracle(t, d, lumpyCues(uint64(d.Bits), 21, dim, 0.45))
				}
			}
		})
	}
}

func TestFixedEqualsTheOracleInEveryMode(t *testing.T) {
	for _, rounding := range fixedpoint.Roundings() {
		t.Run(rounding.String(), func(t *testing.T) {
			testenv.Check(t, func(t *rapid.T) {
				d := arch.DefaultDesign()
				d.Topology = arch.Topology{Kind: pick(t, "kind", arch.Tree, arch.Multistage), Subnets: []int{2, 3}}
				d = drawDesign(t, d)
				d.Bits, d.Epochs = rapid.IntRange(arch.MinBits, arch.MaxBits).Draw(t, "any bits"), 2
				d.Alpha = pick(t, "any alpha", d.Alpha, 1, 1e-5)
				d.Schedule = pick(t, "schedule", arch.Constant, arch.Decay)
				d.Rounding, d.Overflow = rounding, pick(t, "overflow", fixedpoint.Overflows()...)
				checkOracle(t, d, lumpyCues(rapid.Uint64().Draw(t, "data"), 11, 5, pick(t, "spread", 0.1, 0.8, 0)))
			})
		})
	}
}

func TestFixedEqualsTheOracleWithOverrides(t *testing.T) {
	dice, valid := rand.New(rand.NewPCG(1, 1)), 0
	cues := lumpyCues(1, 12, 5, 0.4)
	for range 3000 {
		d := arch.DefaultDesign()
		d.Topology, d.Epochs, d.Alpha, d.Bits = arch.Topology{Kind: arch.Tree, Subnets: []int{2, 3}}, 2, 0.2, 2+dice.IntN(12)
		d.Gains, d.Eps, d.Rescale = []int{2, 1}, []float64{0, 0.5, math.Inf(1)}[dice.IntN(3)], []arch.Rescale{arch.Norm, arch.Norm, arch.Shift}[dice.IntN(3)]
		d.Rounding, d.Overflow = fixedpoint.Roundings()[dice.IntN(13)], fixedpoint.Overflows()[dice.IntN(4)]
		for range 1 + dice.IntN(4) {
			o := arch.Override{Signal: arch.Signals()[dice.IntN(len(arch.Signals()))], Stage: dice.IntN(4) - 1}
			o.Format = fixedpoint.Format{Signed: o.Signal <= arch.Residual && dice.IntN(5) > 0, Width: 1 + dice.IntN(20)}
			if o.Format.Frac = o.Format.Width + 3 - dice.IntN(10); dice.IntN(20) == 0 {
				o.Format.Frac = dice.IntN(160) - 80
			}
			if o.Signal == arch.Count {
				o.Format = fixedpoint.U(2+dice.IntN(3), 0)
			}
			d.Overrides = append(d.Overrides, o)
		}
		if _, err := d.Fit(cues.Len(), cues.Dim, 1); err == nil {
			checkOracle(t, d, cues)
			valid++
		}
	}
	if valid < 1000 {
		t.Errorf("only %d designs were valid", valid)
	}
}

func TestRecordingChangesNothing(t *testing.T) {
	d, cues := arch.DefaultDesign(), lumpyCues(1, 40, 5, 0.6)
	d.Gains, d.Rounding, d.Epochs = []int{4, 2, 2}, fixedpoint.Stochastic, 5
	spec, _ := d.Fit(cues.Len(), cues.Dim, cues.RMSNorm())
	net, _ := NewNetwork(spec, 0)
	ranges, _ := RecordRanges(net)
	if _, err := arch.Train(t.Context(), Engine(simd.Best()), []*arch.Network{net}, cues); err != nil {
		t.Fatal(err)
	}
	want := outcomes(t, arch.Present, []arch.Design{d}, cues)[0]
	if !reflect.DeepEqual(net.Weights(3), want.Weights[3]) {
		t.Error("the weights differ")
	}
	highest, _ := ranges[0][arch.Input].Max.Float64()
	if math.Abs(highest-float64(slices.Max(cues.Values))) > 1.0/256 || ranges[0][arch.Input].Overflows == 0 {
		t.Errorf("the input reached %v, with %d overflows", highest, ranges[0][arch.Input].Overflows)
	}
}

func TestFixedEqualsTheOracleAtItsLimits(t *testing.T) {
	d := arch.DefaultDesign()
	d.Topology, d.Rescale, d.Eps, d.Conscience = arch.Topology{Kind: arch.Tree, Subnets: []int{2, 2}}, arch.Norm, 0, arch.Always
	t.Run("counters halve", func(t *testing.T) {
		d.Epochs = 1000
		checkOracle(t, d, lumpyCues(1, 20, 2, 0.3))
	})
	t.Run("scores pass 64 bits", func(t *testing.T) {
		d.Topology, d.Bits, d.Epochs, d.Eps = arch.Topology{Kind: arch.Flat, Subnets: []int{2}}, 24, 40, math.Inf(1)
		checkOracle(t, d, lumpyCues(1, 16, 1024, 1e3))
	})
}
