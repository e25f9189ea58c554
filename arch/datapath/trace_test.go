package datapath_test

import (
	"math"
	"slices"
	"testing"

	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
)

// The root takes (0.25, 0.25) from the cue, which leaves (0.25, 0); that is doubled and meets two cells.
func TestTraceFollowsAWorkedExample(t *testing.T) {
	for _, hardware := range []arch.Hardware{arch.Ideal, arch.Fixed} {
		d := arch.DefaultDesign()
		d.Hardware, d.Topology.Subnets, d.Rescale, d.Gains = hardware, []int{2}, arch.Shift, []int{2}
		spec, err := d.Fit(10, 2, 1)
		if err != nil {
			t.Fatal(err)
		}
		net, err := datapath.NewNetwork(spec, 1)
		if err != nil {
			t.Fatal(err)
		}
		net.Path.SetWeights(0, arch.Vectors{Dim: 2, Values: []float32{0.25, 0.25}})
		net.Path.SetWeights(1, arch.Vectors{Dim: 2, Values: []float32{-0.5, 0, 0.5, 0.25}})
		s := net.Trace([]float32{0.5, 0.25}, random.New(1, random.TestNoise), 0)[1]
		if !slices.Equal(s.Bulb, []float32{0.5, 0}) || !slices.Equal(s.Distances, []float64{1, 0.0625}) || s.Winner != 1 ||
			!slices.Equal(s.Residual, []float32{0, -0.25}) || math.Abs(s.Error-0.125*0.125) > 1e-9 {
			t.Errorf("%s: %+v", hardware, s)
		}
	}
}
