package datapath

import (
	"reflect"
	"slices"
	"testing"

	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath/internal/kernel"
	"github.com/olfsim/olfsim/fixedpoint"
	"github.com/olfsim/olfsim/fixedpoint/simd"
)

// These are the cases that random designs seldom reach.

func TestKernelsAtTheEdges(t *testing.T) {
	needKernels(t)
	fullScale := arch.Vectors{Dim: 1024, Values: make([]float32, 12*1024)}
	for i := range fullScale.Values {
		fullScale.Values[i] = float32(i/1024%2*2 - 1)
	}
	for _, c := range []struct {
		name, topology string
		cues           arch.Vectors
		epochs         int
	}{
		{"counters halve", "tree:2x3", lumpyCues(1, 100, 5, 0.3), 400},
		{"opposite signs at full scale", "multistage:1x2x3", fullScale, 6},
		{"many cells", "flat:300", lumpyCues(2, 300, 33, 0.3), 1},
		{"tables", "multistage:65x32x131x16", lumpyCues(3, 131, 70, 0.6), 3},
		{"tables of long rows", "multistage:40x17", lumpyCues(6, 70, 520, 0.6), 2},
		{"tables of near ties", "multistage:70x64", lumpyCues(5, 90, 40, 1e-6), 9},
		{"tables at full scale", "flat:64", lumpyCues(4, 99, 128, 1e3), 3},
	} {
		t.Run(c.name, func(t *testing.T) {
			base := arch.DefaultDesign()
			base.Topology, _ = arch.ParseTopology(c.topology)
			base.Rescale, base.Eps, base.Alpha, base.Epochs, base.Conscience = arch.Norm, 0, 0.45, c.epochs, arch.Always
			var designs []arch.Design
			for _, base.Hardware = range []arch.Hardware{arch.Fixed, arch.Noise, arch.Ideal} {
				for _, base.Bits = range []int{2, 8, 11, 12, 14, 15, 16, 24} {
					designs = append(designs, base)
				}
			}
			checkKernels(t, designs, c.cues)
			designs = slices.DeleteFunc(designs, func(d arch.Design) bool { return d.Hardware != arch.Fixed || d.Bits > 12 })
			for i := range designs { // whose tables then pick the nearest cell in short keys
				designs[i].Conscience = arch.Off
			}
			checkKernels(t, designs, c.cues)
		})
	}
}

// Under AVX2 frozen bytes are summed in 16 bits where that is safe. Flat rows of one sign overflow
// soonest, and reach the bound on the sums exactly.
func TestFrozenTablesAreExactAroundOverflow(t *testing.T) {
	needKernels(t)
	const cells, dim = 17, 40
	d := arch.DefaultDesign()
	d.Topology, _ = arch.ParseTopology("flat:17")
	d.Gains = []int{1}
	spec, _ := d.Fit(kernel.Block, dim, 1)
	encode := func(engine arch.Engine, weights, cues arch.Vectors) *arch.Encoding {
		net, _ := NewNetwork(spec, 1)
		net.Path.SetWeights(0, arch.Vectors{Dim: dim, Values: make([]float32, dim)})
		net.Path.SetWeights(1, weights)
		codes, err := arch.Encode(t.Context(), engine, []*arch.Network{net}, cues, random.TestNoise)
		if err != nil {
			t.Fatal(err)
		}
		return codes[0]
	}
	// rows rise evenly from −size to size last places, in their first width values.
	rows := func(count, width, size int) arch.Vectors {
		v := arch.Vectors{Dim: dim, Values: make([]float32, count*dim)}
		for row := range count {
			copy(v.Row(row), slices.Repeat([]float32{float32(size*(2*row+1-count)/(count-1)) / 128}, width))
		}
		return v
	}
	for _, width := range []int{1, 2, 3, 8, dim} {
		for _, weightSize := range []int{15, 16, 32, 45, 46, 63, 64, 65, 90, 128} {
			for _, cueSize := range []int{0, 31, 32, 45, 46, 63, 64, 100, 128} {
				weights, cues := rows(cells, width, weightSize), rows(kernel.Block, width, cueSize)
				if !reflect.DeepEqual(encode(Engine(simd.AVX2), weights, cues), encode(arch.Present, weights, cues)) {
					t.Errorf("codes differ for %d values, with weights up to %d and cues up to %d", width, weightSize, cueSize)
				}
			}
		}
	}
}

func TestAWholeBlockOfTheLongestRowsCanSaturate(t *testing.T) {
	needKernels(t)
	d := arch.DefaultDesign()
	d.Topology, _ = arch.ParseTopology("flat:2")
	d.Gains, d.Epochs = []int{64}, 2
	checkKernels(t, []arch.Design{d}, lumpyCues(1, 2*kernel.Block, arch.MaxDim, 1e9))
}

func TestAWholeBlockOfTheLongestRowsCanStall(t *testing.T) {
	needKernels(t)
	d := arch.DefaultDesign()
	d.Topology, _ = arch.ParseTopology("flat:1")
	d.Gains, d.Guard = []int{1}, 0
	// A hundredth of 32 last places rounds to nothing, so the weights stay at 0.
	cues := arch.Vectors{Dim: arch.MaxDim, Values: slices.Repeat([]float32{0.25}, kernel.Block*arch.MaxDim)}
	for _, d.Rounding = range []fixedpoint.Rounding{fixedpoint.HalfUp, fixedpoint.HalfEven} { // in narrow lanes, and in wide
		spec, _ := d.Fit(cues.Len(), cues.Dim, 1)
		for level := simd.AVX2; level <= simd.Best(); level++ {
			net, _ := NewNetwork(spec, 1)
			for stage := range spec.Topology.Stages() {
				net.Path.SetWeights(stage, arch.Vectors{Dim: cues.Dim, Values: make([]float32, cues.Dim)})
			}
			err := Engine(level)(t.Context(), []arch.Pass{{Net: net, Mode: arch.Mode{Alpha: 0.01}, Cues: cues, To: cues.Len()}})
			if got, want := net.Path.TakeTally().Stalled, 2*len(cues.Values); err != nil || got != want {
				t.Errorf("%v, %v: %d stalls, not %d (%v)", level, d.Rounding, got, want, err)
			}
		}
	}
}
