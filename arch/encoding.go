package arch

import (
	"maps"
	"math"
	"slices"

	"github.com/olfsim/olfsim/analogsim/portable"
)

// Encoding holds what a network made of a set of cues. A cue's winners are its code.
type Encoding struct {
	Topology Topology
	Cells    []int32   // for each cue and stage, the winner
	Gains    []float32 // for each cue and stage, the gain that followed; 1 after the last
}

// NewEncoding returns an encoding with room for the given number of cues.
func NewEncoding(t Topology, rows int) *Encoding {
	return &Encoding{Topology: t, Cells: make([]int32, rows*t.Stages()), Gains: make([]float32, rows*t.Stages())}
}

// Len returns the number of cues.
func (e *Encoding) Len() int { return len(e.Cells) / e.Topology.Stages() }

// Row returns one cue's winners and gains.
func (e *Encoding) Row(i int) (cells []int32, gains []float32) {
	stages := e.Topology.Stages()
	return e.Cells[i*stages : (i+1)*stages], e.Gains[i*stages : (i+1)*stages]
}

func (e *Encoding) code(i int32) []int32 {
	cells, _ := e.Row(int(i))
	return cells
}

// Usage returns, for each stage and cell, how many cues it won.
func (e *Encoding) Usage() [][]int {
	usage := make([][]int, e.Topology.Stages())
	for stage := range usage {
		usage[stage] = make([]int, e.Topology.Cells(stage))
		for i := stage; i < len(e.Cells); i += len(usage) {
			usage[stage][e.Cells[i]]++
		}
	}
	return usage
}

// DeadCells returns the number of cells that won no cue.
func (e *Encoding) DeadCells() int {
	return len(slices.DeleteFunc(slices.Concat(e.Usage()...), func(wins int) bool { return wins > 0 }))
}

// Entropy returns −Σ p·log₂ p over the codes, in bits (the paper's footnote 4).
func (e *Encoding) Entropy() float64 {
	rows := e.sortedRows()
	codesOfSize := map[int]int{}
	for start, i := 0, 1; start < len(rows); i++ {
		if i == len(rows) || !slices.Equal(e.code(rows[i]), e.code(rows[start])) {
			codesOfSize[i-start]++
			start = i
		}
	}
	entropy, total := 0.0, float64(len(rows))
	for _, size := range slices.Sorted(maps.Keys(codesOfSize)) {
		entropy = portable.MulAdd(float64(size*codesOfSize[size])/total, log2(total/float64(size)), entropy)
	}
	return entropy
}

func log2(x float64) float64 {
	fraction, exponent := math.Frexp(x) // so that powers of two come out whole
	return float64(exponent-1) + portable.Log(fraction+fraction)/math.Ln2
}

// sortedRows returns the cues' numbers in the order of their codes, by a radix sort.
func (e *Encoding) sortedRows() []int32 {
	rows, spare := make([]int32, e.Len()), make([]int32, e.Len())
	for i := range rows {
		rows[i] = int32(i)
	}
	stages := e.Topology.Stages()
	for stage := stages - 1; stage > 0; stage-- {
		starts := make([]int32, e.Topology.Cells(stage)+1)
		for i := stage; i < len(e.Cells); i += stages {
			starts[e.Cells[i]+1]++
		}
		for cell := 1; cell < len(starts); cell++ {
			starts[cell] += starts[cell-1]
		}
		for _, row := range rows {
			cell := e.Cells[int(row)*stages+stage]
			spare[starts[cell]] = row
			starts[cell]++
		}
		rows, spare = spare, rows
	}
	return rows
}
