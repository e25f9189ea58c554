package portable_test

import (
	"math"
	"testing"

	"github.com/olfsim/olfsim/analogsim/portable"
	"github.com/olfsim/olfsim/analogsim/random"
)

func TestAgreesWithPackageMath(t *testing.T) {
	near := func(name string, x, got, want, scale float64) {
		if !(math.Abs(got-want) <= 1e-15*scale) {
			t.Fatalf("%s(%v) = %v, want %v", name, x, got, want)
		}
	}
	for n := range uint64(20000) {
		u := random.Stream(1).Signed(n)
		for _, x := range []float64{u, 700 * u} {
			y := math.Exp(x)
			near("Exp", x, portable.Exp(x), y, y)
			near("Log", y, portable.Log(y), math.Log(y), math.Abs(x))
		}
		sin, cos := portable.SinCos(u)
		near("Sin", u, sin, math.Sin(2*math.Pi*u), 2)
		near("Cos", u, cos, math.Cos(2*math.Pi*u), 2)
	}
}

func TestSpecialValues(t *testing.T) {
	sin, cos := portable.SinCos(-1e6 - 0.25)
	for i, c := range [][2]float64{
		{portable.Log(1), 0}, {portable.Log(0), math.Inf(-1)}, {portable.Exp(0), 1},
		{portable.Exp(-1000), 0}, {portable.Exp(720), math.Inf(1)}, {sin, -1}, {cos, 0},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d: got %v, want %v", i, c[0], c[1])
		}
	}
}
