package analogsim_test

import (
	"math"
	"testing"

	"github.com/olfsim/olfsim/analogsim"
	"github.com/olfsim/olfsim/analogsim/random"
)

func TestGaussianFollowsTheErrorFunction(t *testing.T) {
	const draws = 200_000
	for _, bound := range []float64{-3, -1.5, 0, 0.5, 2, 3.5} {
		below := 0.0
		for n := range uint64(draws) {
			if analogsim.Gaussian(random.New(1, random.Devices), n) < bound {
				below++
			}
		}
		want := math.Erfc(-bound/math.Sqrt2) / 2
		if math.Abs(below/draws-want) > 4*math.Sqrt(want*(1-want)/draws) {
			t.Errorf("%.5f are below %v, want %.5f", below/draws, bound, want)
		}
	}
}
