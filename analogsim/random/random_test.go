package random_test

import (
	"slices"
	"testing"

	"github.com/olfsim/olfsim/analogsim/random"
)

// The first outputs of the reference SplitMix64 from the state 1234567.
func TestStreamIsSplitMix64(t *testing.T) {
	for n, want := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431} {
		if got := random.Stream(1234567).At(uint64(n)); got != want {
			t.Errorf("word %d is %d, want %d", n, got, want)
		}
	}
}

func TestShuffleGivesEachPermutationAlike(t *testing.T) {
	const draws, permutations = 48000, 24
	const expected = draws / permutations
	seen := map[[4]int32]float64{}
	for n := range uint64(draws) {
		var order [4]int32
		random.New(1, random.Order).Sub(n).Shuffle(order[:])
		seen[order]++
		if slices.Sort(order[:]); order != [4]int32{0, 1, 2, 3} {
			t.Fatal("not a permutation:", order)
		}
	}
	chiSquare := 0.0
	for _, count := range seen {
		chiSquare += (count - expected) * (count - expected) / expected
	}
	if len(seen) != permutations || chiSquare > 49.7 { // the 0.1% point for 23 degrees of freedom
		t.Errorf("%d permutations, χ² = %.1f", len(seen), chiSquare)
	}
}
