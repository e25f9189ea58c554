package arch

// This file holds the variations that the paper names but does not use.

// Competition names what the cells compete by.
type Competition string

// The competitions.
const (
	Nearest Competition = "distance" // equation 1
	Inner   Competition = "inner"    // the greatest inner product, as in Ambros-Ingerson, Granger and Lynch
)

// Balance names the rule by which the conscience evens out the use of cells.
type Balance string

// The rules.
const (
	Frequency Balance = "frequency" // equation 4
	DeSieno   Balance = "desieno"   // a bias from a running average of each cell's share of wins
	Grossberg Balance = "grossberg" // a threshold that rises with each win, and otherwise falls
	Kohonen   Balance = "kohonen"   // cells lie on a line, and the winner pulls its neighbours along
)

// Biases and thresholds are in units of the mean size of a cue's measures, so that they suit any data.
const (
	desienoRate   = 0.0005 // of the running average, over the number of cells
	desienoBias   = 2      // of a cell that never wins
	grossbergStep = 0.01   // of a threshold, at a win
	kohonenPull   = 0.5    // a neighbour's share of α
)

// Varies reports whether the design needs a [VariedDatapath].
func (d Design) Varies() bool { return d.Competition != Nearest || d.Balance != Frequency }

// VariedDatapath is a datapath that can run the variations. Both methods act before feedback.
type VariedDatapath interface {
	Datapath
	// Measure returns the squared distance from the bulb to a cell, or their inner product negated.
	Measure(cell int, by Competition) float32
	// Pull moves a cell that has not won toward the bulb.
	Pull(cell int, alpha float64)
}

func (n *Network) competeOtherwise(stage, first int, wins []uint32, mode Mode) int {
	path := n.Path.(VariedDatapath)
	n.measures = n.measures[:0]
	var size float32
	for i := range wins {
		measure := path.Measure(first+i, n.Spec.Competition)
		n.measures, size = append(n.measures, measure), size+max(measure, -measure)/float32(len(wins))
	}
	winner := 0
	for i, measure := range n.measures {
		switch {
		case !mode.Conscience || n.Spec.Balance == Kohonen:
		case n.Spec.Balance != Frequency:
			n.measures[i] += float32(size * n.Bias[stage][first+i])
		case measure < 0: // wins must count against a good match too
			n.measures[i] /= float32(wins[i])
		default:
			n.measures[i] *= float32(wins[i])
		}
		if n.measures[i] < n.measures[winner] {
			winner = i
		}
	}
	if mode.Conscience && mode.Learns() {
		n.rebalance(stage, first, len(wins), winner, mode.Alpha)
	}
	return first + winner
}

func (n *Network) rebalance(stage, first, cells, winner int, alpha float64) {
	for i := range cells {
		surplus := float32(-1) // over a fair share of this win, in fair shares
		if i == winner {
			surplus += float32(cells)
		}
		switch n.Spec.Balance {
		case DeSieno:
			bias := &n.Bias[stage][first+i]
			*bias += float32(desienoRate / float32(cells) * (float32(desienoBias*surplus) - *bias))
		case Grossberg:
			n.Bias[stage][first+i] += float32(grossbergStep / float32(cells) * surplus)
		case Kohonen:
			if i == winner-1 || i == winner+1 {
				n.Path.(VariedDatapath).Pull(first+i, kohonenPull*alpha)
			}
		}
	}
}
