package arch

import "slices"

// Classifier gives a code the majority label of the training cues that had it (the paper's
// section 3.2). A code that none had takes the label of its longest prefix that some had.
// A tie goes to the lowest label.
type Classifier struct {
	root prefix
}

// prefix stands for the training cues whose codes begin alike.
type prefix struct {
	cell   int32    // its last winner
	label  int32    // the majority's
	longer []prefix // in order of cell; none if all its cues have one label
}

// NewClassifier learns from the training set's codes and labels, which count from 0.
func NewClassifier(training *Encoding, labels []int32) *Classifier {
	votes := make([]int, slices.Max(labels)+1)
	var grow func(rows []int32, stage int) prefix
	grow = func(rows []int32, stage int) prefix {
		label, unanimous := majority(rows, labels, votes)
		p := prefix{cell: training.code(rows[0])[stage], label: label}
		for !unanimous && stage+1 < training.Topology.Stages() && len(rows) > 0 {
			cell, alike := training.code(rows[0])[stage+1], 1
			for alike < len(rows) && training.code(rows[alike])[stage+1] == cell {
				alike++
			}
			p.longer, rows = append(p.longer, grow(rows[:alike], stage+1)), rows[alike:]
		}
		return p
	}
	return &Classifier{root: grow(training.sortedRows(), 0)}
}

// majority counts in votes, which it finds and leaves zero.
func majority(rows, labels []int32, votes []int) (winner int32, unanimous bool) {
	for _, row := range rows {
		label := labels[row]
		votes[label]++
		if votes[label] > votes[winner] || votes[label] == votes[winner] && label < winner {
			winner = label
		}
	}
	unanimous = votes[winner] == len(rows)
	for _, row := range rows {
		votes[labels[row]] = 0
	}
	return winner, unanimous
}

// Classify returns the label for a code.
func (c *Classifier) Classify(cells []int32) int32 {
	p := &c.root
	for _, cell := range cells[1:] {
		i, seen := slices.BinarySearchFunc(p.longer, cell, func(p prefix, cell int32) int { return int(p.cell - cell) })
		if !seen {
			break
		}
		p = &p.longer[i]
	}
	return p.label
}

// ErrorPercent returns the share of cues that get a label other than their own.
func (c *Classifier) ErrorPercent(e *Encoding, labels []int32) float64 {
	wrong := 0
	for row, label := range labels {
		if c.Classify(e.code(int32(row))) != label {
			wrong++
		}
	}
	return 100 * float64(wrong) / float64(len(labels))
}
