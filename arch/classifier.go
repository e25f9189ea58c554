package arch

import "slices"

// Classifier gives a code the majority label of the training cues that had it (the paper's
// section 3.2). A code that none had takes the label of its longest prefix that some had.
// A tie goes to the lowest label.
//
// It is a tree, each node of which stands for the training cues whose codes begin alike.
type Classifier struct {
	Cell   int32        `json:"cell"`             // the last winner that they share
	Label  int32        `json:"label"`            // the majority's
	Longer []Classifier `json:"longer,omitempty"` // in order of cell; none if they all have one label
}

// NewClassifier learns from the training set's codes and labels, which count from 0.
func NewClassifier(training *Encoding, labels []int32) *Classifier {
	votes := make([]int, slices.Max(labels)+1)
	var grow func(rows []int32, stage int) Classifier
	grow = func(rows []int32, stage int) Classifier {
		label, unanimous := majority(rows, labels, votes)
		p := Classifier{Cell: training.code(rows[0])[stage], Label: label}
		for !unanimous && stage+1 < training.Topology.Stages() && len(rows) > 0 {
			cell, alike := training.code(rows[0])[stage+1], 1
			for alike < len(rows) && training.code(rows[alike])[stage+1] == cell {
				alike++
			}
			p.Longer, rows = append(p.Longer, grow(rows[:alike], stage+1)), rows[alike:]
		}
		return p
	}
	return new(grow(training.sortedRows(), 0))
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
	p := c
	for _, cell := range cells[1:] {
		i, seen := slices.BinarySearchFunc(p.Longer, cell, func(p Classifier, cell int32) int { return int(p.Cell - cell) })
		if !seen {
			break
		}
		p = &p.Longer[i]
	}
	return p.Label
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

// Valid reports whether every label is below the given number, and every list in order.
func (c *Classifier) Valid(labels int) bool {
	for i := range c.Longer {
		if !c.Longer[i].Valid(labels) || i > 0 && c.Longer[i-1].Cell >= c.Longer[i].Cell {
			return false
		}
	}
	return 0 <= c.Label && int(c.Label) < labels
}
