package model_test

import (
	"math"
	"slices"
	"testing"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/model"
)

func TestScalings(t *testing.T) {
	for _, c := range []struct {
		scale     model.Scale
		in, want  []float32
		unitError float64
	}{
		{model.Peak, []float32{1, 10, 7, 3, 50, 7}, []float32{-0.05, -1, 0, 0.05, 1, 0}, 400},
		{model.ZScore, []float32{1, 10, 7, 3, 50, 7}, []float32{-1, -1, 0, 1, 1, 0}, 1},
		{model.Sphere, []float32{3, 0, -4, 0, 0, 0}, []float32{0.6, 0, -0.8, 0, 0, 0}, 1},
		{model.None, []float32{3, 0, -4, 0, 0, 9}, []float32{3, 0, -4, 0, 0, 9}, 1},
	} {
		v := arch.Vectors{Dim: 3, Values: c.in}
		scaling, err := model.FitScaling(c.scale, v)
		scaling.Apply(v)
		near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-7 }
		if err != nil || !slices.EqualFunc(v.Values, c.want, near) || scaling.Error(1) != c.unitError {
			t.Errorf("%s: %v, unit error %v, %v", c.scale, v.Values, scaling.Error(1), err)
		}
	}
}

func TestRowsMustDiffer(t *testing.T) {
	if _, err := model.FitScaling(model.Peak, arch.Vectors{Dim: 2, Values: []float32{0.1, 2, 0.1, 2, 0.1, 2}}); err == nil {
		t.Error("equal rows were accepted")
	}
}
