package arch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Limits of a [Topology].
const (
	MaxStages = 63      // beyond the root
	MaxSubnet = 1 << 16 // cells in one subnet
	MaxCells  = 1 << 22 // cells in all
)

// Kind is the way in which subnets are connected.
type Kind string

// The kinds of topology.
const (
	Flat       Kind = "flat"       // one subnet
	Tree       Kind = "tree"       // each cell has a subnet of children
	Multistage Kind = "multistage" // one subnet a stage
)

// Topology is the shape of a network. Every topology also has a root, stage 0, of one cell.
type Topology struct {
	Kind    Kind
	Subnets []int // cells in a subnet, from stage 1 on
}

// ParseTopology reads text such as flat:125, tree:5x5x5 or multistage:256^8.
func ParseTopology(text string) (Topology, error) {
	kind, sizes, _ := strings.Cut(strings.ToLower(text), ":")
	subnets, ok := parseFactors(sizes)
	if !ok {
		return Topology{}, fmt.Errorf("%q is not a topology; write it like flat:125, tree:5x5x5 or multistage:256^8", text)
	}
	t := Topology{Kind: Kind(kind), Subnets: subnets}
	return t, t.Validate()
}

// parseFactors reads whole numbers joined by x, where A^N stands for N of A.
// It stops repeating just past MaxStages, so that callers refuse a long list quickly.
func parseFactors(text string) (factors []int, ok bool) {
	for term := range strings.SplitSeq(text, "x") {
		base, power, repeated := strings.Cut(term, "^")
		if !repeated {
			power = "1"
		}
		factor, baseErr := strconv.Atoi(base)
		count, powerErr := strconv.Atoi(power)
		if baseErr != nil || powerErr != nil || count < 1 {
			return nil, false
		}
		factors = append(factors, slices.Repeat([]int{factor}, min(count, MaxStages+1))...)
	}
	return factors, true
}

func joinFactors(factors []int) string {
	terms := make([]string, len(factors))
	for i, factor := range factors {
		terms[i] = strconv.Itoa(factor)
	}
	return strings.Join(terms, "x")
}

// String returns the text that [ParseTopology] reads.
func (t Topology) String() string { return string(t.Kind) + ":" + joinFactors(t.Subnets) }

// Validate reports whether the topology can be built.
func (t Topology) Validate() error {
	if err := checkChoice("topology", t.Kind, Flat, Tree, Multistage); err != nil {
		return err
	}
	switch {
	case len(t.Subnets) < 1 || len(t.Subnets) > MaxStages:
		return fmt.Errorf("a topology has 1 to %d stages", MaxStages)
	case t.Kind == Flat && len(t.Subnets) > 1:
		return fmt.Errorf("a flat topology has one stage; for %s use tree or multistage", joinFactors(t.Subnets))
	case slices.Min(t.Subnets) < 1 || slices.Max(t.Subnets) > MaxSubnet:
		return fmt.Errorf("a subnet has 1 to %d cells", MaxSubnet)
	}
	total := 0
	for stage := range t.Stages() {
		if total += t.Cells(stage); total > MaxCells {
			return fmt.Errorf("%v has more than %d cells, which is the limit", t, MaxCells)
		}
	}
	return nil
}

// Equal reports whether two topologies are the same.
func (t Topology) Equal(other Topology) bool {
	return t.Kind == other.Kind && slices.Equal(t.Subnets, other.Subnets)
}

// Stages returns the number of stages, the root included.
func (t Topology) Stages() int { return len(t.Subnets) + 1 }

// Subnet returns the number of cells that compete at one sample of the stage.
func (t Topology) Subnet(stage int) int {
	if stage == 0 {
		return 1
	}
	return t.Subnets[stage-1]
}

// Cells returns the number of cells in all the stage's subnets.
func (t Topology) Cells(stage int) int {
	if t.Kind == Tree && stage > 0 {
		return t.Cells(stage-1) * t.Subnet(stage)
	}
	return t.Subnet(stage)
}

// FirstChild returns where the subnet that competes at this stage begins,
// given the cell that won the stage before.
func (t Topology) FirstChild(stage, parent int) int {
	if t.Kind == Tree {
		return parent * t.Subnet(stage)
	}
	return 0
}

// AppendCells appends the winners that a code names, from the root on. A code gives each later
// winner's place in its subnet.
func (t Topology) AppendCells(cells []int32, code []int) []int32 {
	winner := 0
	cells = append(cells, 0)
	for i, place := range code {
		winner = t.FirstChild(i+1, winner) + place
		cells = append(cells, int32(winner))
	}
	return cells
}

// Weights returns the number of weight vectors, the root's included.
func (t Topology) Weights() int {
	total := 0
	for stage := range t.Stages() {
		total += t.Cells(stage)
	}
	return total
}

// Widest returns the number of cells in the largest stage.
func (t Topology) Widest() int {
	widest := 0
	for stage := range t.Stages() {
		widest = max(widest, t.Cells(stage))
	}
	return widest
}

// CodeBits returns the information in a code.
func (t Topology) CodeBits() (total float64) {
	for _, cells := range t.Subnets {
		total += log2(float64(cells))
	}
	return total
}
