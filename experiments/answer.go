package experiments

import (
	"cmp"
	"slices"
)

// Answer says how few bits keep the loss within a bound.
type Answer struct {
	// Enough is the best design at the fewest bits where the whole interval of the loss is within
	// the bound, and the best design at every greater width could be. It is nil if there is none.
	Enough *Result
	// Perhaps is the best design at still fewer bits, where the seeds cannot tell: the fewest
	// whose mean loss is within the bound, if there are any. It may be nil.
	Perhaps *Result
	// Nearest is the design with the least loss.
	Nearest *Result
}

// FewestBits answers for results that differ only in word length and rescaling. The bound is in
// the units of [Metric.Excess].
func FewestBits(results []Result, m Metric, bound float64) Answer {
	var answer Answer
	widths := GroupBy(results, func(r Result) int { return r.Bits })
	slices.SortFunc(widths, func(a, b []Result) int { return b[0].Bits - a[0].Bits })
	byLoss := func(a, b Result) int { return cmp.Compare(a.Loss(m).Mean, b.Loss(m).Mean) }
	answer.Nearest = new(slices.MinFunc(results, byLoss))
	for _, alike := range widths {
		within := slices.DeleteFunc(slices.Clone(alike), func(r Result) bool { return !(r.Loss(m).High() <= bound) })
		if len(within) > 0 {
			answer.Enough, answer.Perhaps = new(slices.MinFunc(within, byLoss)), nil
			continue
		}
		best := slices.MinFunc(alike, byLoss)
		loss := best.Loss(m)
		if loss.Low() > bound || len(best.Runs) == 1 && loss.Mean > bound {
			break
		}
		if answer.Perhaps == nil || loss.Mean <= bound {
			answer.Perhaps = &best
		}
	}
	return answer
}

// GroupBy gathers items with equal keys, in the order in which the keys first appear.
func GroupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, r := range items {
		k := key(r)
		if _, seen := index[k]; !seen {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], r)
	}
	return groups
}
