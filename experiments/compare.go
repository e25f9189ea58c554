package experiments

import (
	"cmp"
	"slices"
)

// Verdict is how a design stands against the best of its rivals.
type Verdict string

// The verdicts.
const (
	Best      Verdict = "best"      // it has the lowest mean
	Undecided Verdict = "undecided" // the interval of its difference from the best includes zero
	Worse     Verdict = "worse"
)

// Standing is one design's place among its rivals.
type Standing struct {
	Result
	Behind  Interval // the paired difference from the best, in the units of [Metric.Excess]
	Verdict Verdict
}

// Compare ranks rivals, best first. Designs are rivals if they share a datapath and a word length;
// where that leaves each alone, if they share a datapath; and failing that, all are.
func Compare(results []Result, m Metric) [][]Standing {
	type precision struct {
		hardware string
		bits     int
	}
	contests := GroupBy(results, func(r Result) precision { return precision{string(r.Hardware), r.Bits} })
	if len(contests) == len(results) {
		contests = GroupBy(results, func(r Result) string { return string(r.Hardware) })
	}
	if len(contests) == len(results) {
		contests = [][]Result{slices.Clone(results)}
	}
	rankings := make([][]Standing, len(contests))
	for i, rivals := range contests {
		rankings[i] = rank(rivals, m)
	}
	return rankings
}

func rank(rivals []Result, m Metric) []Standing {
	slices.SortStableFunc(rivals, func(a, b Result) int { return cmp.Compare(m.Of(a.Runs).Mean(), m.Of(b.Runs).Mean()) })
	standings := []Standing{{Result: rivals[0], Verdict: Best}}
	for _, r := range rivals[1:] {
		s := Standing{Result: r, Behind: m.Excess(r.Runs, rivals[0].Runs), Verdict: Undecided}
		if s.Behind.Low() > 0 {
			s.Verdict = Worse
		}
		standings = append(standings, s)
	}
	return standings
}
