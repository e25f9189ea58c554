package analogsim_test

import (
	"math"
	"testing"

	"github.com/olfsim/olfsim/analogsim"
)

// Any three values at one position, across draws and components, should fill a cube evenly.
// That takes in the range, the moments and the independence of pairs.
func TestUniformFillsTheCube(t *testing.T) {
	const bits, dim, draws, positions, side = 6, 33, 7, 100_000, 8
	type value struct{ draw, component int }
	triples := [][3]value{
		{{0, 0}, {0, 1}, {0, 2}}, {{0, 0}, {1, 0}, {2, 0}}, {{2, 5}, {4, 5}, {6, 5}},
		{{3, 0}, {3, 16}, {3, 32}}, {{0, 7}, {1, 8}, {2, 9}}, {{0, 1}, {1, 1}, {0, 2}},
	}
	counts := make([][side * side * side]float64, len(triples))
	noise := analogsim.NewUniform(bits, dim, draws)
	for position := range positions {
		var values [draws][dim]float32
		noise.Rekey(12345, position)
		for draw := range values {
			noise.Add(values[draw][:], draw)
		}
		for i, triple := range triples {
			box := 0
			for _, v := range triple {
				u := float64(values[v.draw][v.component]) * (1 << bits)
				if math.Abs(u) > 1 {
					t.Fatalf("%v is beyond the amplitude", u)
				}
				box = box*side + min(int((u+1)/2*side), side-1)
			}
			counts[i][box]++
		}
	}
	for i, boxes := range counts {
		expected, chiSquare := float64(positions)/float64(len(boxes)), 0.0
		for _, count := range boxes {
			chiSquare += (count - expected) * (count - expected) / expected
		}
		if freedom := float64(len(boxes) - 1); math.Abs(chiSquare-freedom) > 4*math.Sqrt(2*freedom) {
			t.Errorf("%v: χ² = %.0f on %.0f degrees of freedom", triples[i], chiSquare, freedom)
		}
	}
}
