package arch_test

import (
	"math"
	"testing"

	"github.com/olfsim/olfsim/arch"
)

func codes(cells ...int32) *arch.Encoding {
	return &arch.Encoding{
		Topology: arch.Topology{Kind: arch.Multistage, Subnets: []int{3, 3}}, Cells: cells, Gains: make([]float32, len(cells)),
	}
}

func TestEntropyAndDeadCells(t *testing.T) {
	e := codes(0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0) // ½, ¼ and ¼
	if math.Abs(e.Entropy()-1.5) > 1e-15 || e.DeadCells() != 2 {
		t.Errorf("entropy %v, dead cells %d", e.Entropy(), e.DeadCells())
	}
}

func TestClassifier(t *testing.T) {
	classifier := arch.NewClassifier(
		codes(0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 1, 0, 1, 1),
		[]int32{2, 1, 2, 0, 1, 0, 2, 1})
	for _, c := range []struct {
		name string
		code []int32
		want int32
	}{
		{"majority", []int32{0, 0, 0}, 2},
		{"a tie goes to the lowest", []int32{0, 1, 1}, 1},
		{"unseen, under a tied prefix", []int32{0, 0, 2}, 0},
		{"unseen", []int32{0, 1, 2}, 1},
		{"no prefix seen", []int32{0, 2, 0}, 1},
	} {
		if got := classifier.Classify(c.code); got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
	if got := classifier.ErrorPercent(codes(0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0), []int32{2, -1, 0, 1}); got != 25 {
		t.Errorf("%v%% wrong, want 25%%", got)
	}
}
