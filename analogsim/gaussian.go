package analogsim

import (
	"math"

	"github.com/olfsim/olfsim/analogsim/portable"
	"github.com/olfsim/olfsim/analogsim/random"
)

// Gaussian returns draw n of a stream as a standard normal number, by Box and Muller's method.
func Gaussian(s random.Stream, n uint64) float64 {
	word := s.At(n)
	radius := math.Sqrt(-2 * portable.Log(math.Ldexp(float64(word>>32)+0.5, -32)))
	sin, _ := portable.SinCos(math.Ldexp(float64(uint32(word)), -32))
	return float64(radius * sin)
}
