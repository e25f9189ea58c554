package experiments_test

import (
	"math"
	"slices"
	"testing"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/experiments"
)

// Student's own example, the extra sleep of ten patients: R's t.test gives −2.4599 to −0.7001.
func TestPairedInterval(t *testing.T) {
	a := experiments.Sample{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2}
	b := experiments.Sample{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}
	if i := a.Minus(b).Interval(); math.Abs(i.Low()+2.4599) > 2e-4 || math.Abs(i.High()+0.7001) > 2e-4 {
		t.Errorf("%v to %v", i.Low(), i.High())
	}
}

// result has the given test errors, beside an ideal error of 100.
func result(bits int, errors ...float64) experiments.Result {
	r := experiments.Result{Point: experiments.Point{Design: arch.DefaultDesign()}}
	r.Bits = bits
	for _, e := range errors {
		r.Runs, r.Ideal = append(r.Runs, experiments.Run{TestMSE: e}), append(r.Ideal, experiments.Run{TestMSE: 100})
	}
	return r
}

func TestFewestBits(t *testing.T) {
	good := func(bits int) experiments.Result { return result(bits, 101, 101.1, 101.2) }
	open := func(bits int) experiments.Result { return result(bits, 100, 104, 108) }
	bad := func(bits int) experiments.Result { return result(bits, 120, 121, 122) }
	bitsOf := func(r *experiments.Result) int {
		if r == nil {
			return 0
		}
		return r.Bits
	}
	for name, c := range map[string]struct {
		results         []experiments.Result
		enough, perhaps int
	}{
		"clear":               {[]experiments.Result{bad(4), bad(5), good(5), good(6)}, 5, 0},
		"open below":          {[]experiments.Result{good(6), bad(4), open(5)}, 6, 5},
		"open above":          {[]experiments.Result{good(5), open(6)}, 5, 0},
		"a lucky narrow word": {[]experiments.Result{good(4), bad(5), good(6)}, 6, 0},
		"none":                {[]experiments.Result{bad(4), bad(5)}, 0, 0},
		"one seed":            {[]experiments.Result{result(4, 120), result(5, 101)}, 0, 5},
	} {
		if a := experiments.FewestBits(c.results, experiments.MSE, 5); bitsOf(a.Enough) != c.enough || bitsOf(a.Perhaps) != c.perhaps {
			t.Errorf("%s: %d are enough, and perhaps %d", name, bitsOf(a.Enough), bitsOf(a.Perhaps))
		}
	}
}

// The seeds differ far more than the designs do, so only pairing can tell the first two apart.
func TestCompareIsPaired(t *testing.T) {
	rankings := experiments.Compare([]experiments.Result{result(8, 11, 51, 91), result(8, 10, 50, 90), result(8, 20, 40, 96)}, experiments.MSE)
	var verdicts []experiments.Verdict
	for _, s := range rankings[0] {
		verdicts = append(verdicts, s.Verdict)
	}
	if !slices.Equal(verdicts, []experiments.Verdict{experiments.Best, experiments.Worse, experiments.Undecided}) || rankings[0][1].Behind.Mean != 2 {
		t.Errorf("%v, the second behind by %v", verdicts, rankings[0][1].Behind)
	}
}
