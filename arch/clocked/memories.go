package clocked

import (
	"slices"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
)

// Memories is what a circuit holds from cue to cue.
type Memories struct {
	Weights    [][]int64 // for each row and unit, in that order: a cell's words; nil where there is no cell
	Counts     []uint32  // likewise
	Generators []uint32  // for each stage
	Classes    []int32   // for each code
}

// Load returns the memories for a trained network, and its classifier if the circuit has labels.
func (c *Circuit) Load(net *arch.Network, classifier *arch.Classifier) (Memories, error) {
	t := c.Spec.Topology
	m := Memories{Weights: make([][]int64, c.Rows*c.Units), Counts: slices.Repeat([]uint32{1}, c.Rows*c.Units)}
	for stage := range t.Stages() {
		arithmetic, err := datapath.NewArithmetic(c.Spec, stage)
		if err != nil {
			return m, err
		}
		state := net.Path.State(stage)
		m.Generators = append(m.Generators, state.Dither)
		for cell := range t.Cells(stage) {
			words := make([]int64, c.Spec.Dim)
			for i := range words {
				words[i] = int64(state.Stored[cell*len(words)+i])
			}
			if !c.Learns() {
				arithmetic.Read(words, words)
			}
			m.Weights[c.slot(stage, cell)], m.Counts[c.slot(stage, cell)] = words, net.Wins[stage][cell]
		}
	}
	code := make([]int, t.Stages())
	for path := range c.Codes {
		for stage, rest := t.Stages()-1, path; stage > 0; stage-- {
			code[stage], rest = rest%t.Subnet(stage), rest/t.Subnet(stage)
		}
		m.Classes = append(m.Classes, classifier.Classify(t.AppendCells(nil, code[1:])))
	}
	return m, nil
}

func (c *Circuit) slot(stage, cell int) int {
	row, unit := c.Place(stage, cell)
	return row*c.Units + unit
}

// Stage returns a stage's words, cell after cell.
func (c *Circuit) Stage(m Memories, stage int) (words []int64) {
	for cell := range c.Spec.Topology.Cells(stage) {
		words = append(words, m.Weights[c.slot(stage, cell)]...)
	}
	return words
}
