package experiments

import (
	"math"

	"github.com/olfsim/olfsim/experiments/data"
)

// Neighbours is the error of giving each row the label of the nearest other row.
type Neighbours struct {
	Error   float64 // percent wrong
	OwnSet  bool    // the other rows were of the same set, for want of the training set
	Sampled bool    // the sets were too large, so it is an estimate from even samples
}

func nearestNeighbours(set, train *data.Set) Neighbours {
	const mostQueries, mostProducts = 2000, 1 << 30
	n := Neighbours{OwnSet: train == nil || train == set || train.Labels.Of == nil}
	if n.OwnSet {
		train = set
	}
	labels := set.Labels.In(train.Labels.Names)
	queries := min(set.Len(), mostQueries)
	others := min(train.Len(), max(mostProducts/(queries*set.Dim), 2))
	wrong := 0
	for q := range queries {
		row, label, least := q*set.Len()/queries, int32(-2), float32(math.Inf(1))
		for o := range others {
			other := o * train.Len() / others
			if distance := distanceBelow(set.Row(row), train.Row(other), least); distance < least && (!n.OwnSet || other != row) {
				label, least = train.Labels.Of[other], distance
			}
		}
		if label != labels[row] {
			wrong++
		}
	}
	n.Error, n.Sampled = 100*float64(wrong)/float64(queries), queries < set.Len() || others < train.Len()
	return n
}

// distanceBelow returns the squared distance, or gives up once that reaches the limit.
func distanceBelow(a, b []float32, limit float32) (distance float32) {
	for i := 0; i < len(a) && distance < limit; i++ {
		distance += float32((a[i] - b[i]) * (a[i] - b[i]))
	}
	return distance
}
