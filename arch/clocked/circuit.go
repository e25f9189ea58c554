package clocked

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
	"github.com/olfsim/olfsim/fixedpoint"
)

// MaxClassTable is the most codes for which a circuit keeps a class.
const MaxClassTable = 1 << 16

// Circuit is the shape of the hardware for a design. All stages share one datapath. Its memories
// have a bank for each unit; a row is the cells that are measured at once, and a beat the
// components that are taken in one clock.
type Circuit struct {
	Spec    arch.Spec
	Formats arch.Formats
	Gain    datapath.GainConstants

	Lanes, Units int   // no more than the design can use
	Beats        int   // in a vector
	Groups       []int // rows in one subnet of each stage
	FirstRows    []int // of each stage
	Rows         int
	Regions      []Region
	Labels       int // 0 if it does not classify
	Codes        int // entries in the table of classes
}

// NewCircuit lays out a design that has the given number of labels.
func NewCircuit(spec arch.Spec, labels int) (*Circuit, error) {
	if spec.Hardware != arch.Fixed {
		return nil, fmt.Errorf("only --hw fixed is a circuit, and this design is %s", spec.Hardware)
	}
	formats, err := sharedFormats(spec)
	if err != nil {
		return nil, err
	}
	arithmetic, err := datapath.NewArithmetic(spec, 0)
	if err != nil {
		return nil, err
	}
	t := spec.Topology
	c := &Circuit{
		Spec: spec, Formats: formats, Gain: arithmetic.Gain(), Labels: labels,
		Lanes: min(spec.Lanes, spec.Dim), Units: min(spec.Units, slices.Max(t.Subnets)), Codes: min(labels, 1),
	}
	c.Beats = (spec.Dim + c.Lanes - 1) / c.Lanes
	for stage := range t.Stages() {
		groups := (t.Subnet(stage) + c.Units - 1) / c.Units
		c.Groups, c.FirstRows = append(c.Groups, groups), append(c.FirstRows, c.Rows)
		rows := t.Cells(stage) / t.Subnet(stage) * groups
		c.Rows += rows
		c.addToRegions(stage, rows)
		if c.Codes *= t.Subnet(stage); c.Codes > MaxClassTable {
			return nil, fmt.Errorf("%v has over %d codes, too many for a table of classes; use fewer cells, or train without labels", t, MaxClassTable)
		}
	}
	if c.UpdateBits() >= 63 {
		return nil, errors.New("an update would pass 62 bits; give the stored weight fewer fraction bits")
	}
	return c, nil
}

// Learns reports whether the circuit has a learner.
func (c *Circuit) Learns() bool { return c.Spec.Learning == arch.OnChip }

// Counts reports whether it keeps win counts.
func (c *Circuit) Counts() bool {
	return c.Spec.Conscience == arch.Always || c.Spec.Conscience == arch.Early && c.Learns()
}

// Dithers reports whether it has generators for stochastic rounding.
func (c *Circuit) Dithers() bool { return c.Learns() && c.Spec.Rounding == fixedpoint.Stochastic }

// SumFormat returns the format in which a unit sums its squares.
func (c *Circuit) SumFormat() fixedpoint.Format {
	f, _ := c.Formats.ExactDistance(c.Spec.Dim) // the spec has been checked
	return f
}

// Rate returns the raw learning rate, which is the one at which training ended.
func (c *Circuit) Rate() int64 {
	return arch.RawConstant(c.Spec.LowestAlpha(), c.Formats[arch.Rate].Frac)
}

// StepDrop returns the fraction bits that an update rounds away.
func (c *Circuit) StepDrop() int { return c.Formats.StepDrop() }

// UpdateBits returns the width that holds a stored weight plus any step.
func (c *Circuit) UpdateBits() int {
	return max(c.Formats[arch.Rate].Width+c.Formats[arch.Residual].Width-c.StepDrop(), c.Formats[arch.Stored].Width) + 2
}

// RootSteps returns the clocks that a square root takes.
func (c *Circuit) RootSteps() int {
	return max((c.Formats[arch.Distance].Width+c.Gain.RootShift+1)/2, 1)
}

// DividerBits returns the width that the root and the division share.
func (c *Circuit) DividerBits() int {
	return max(c.RootSteps(), bits.Len64(uint64(c.Gain.MaxNorm+c.Gain.Offset))) + 1
}

// GainBits returns the width of a gain, be it found for each cue or a power of two.
func (c *Circuit) GainBits() int {
	if c.Spec.Normalizes() {
		return c.Formats[arch.Gain].Width
	}
	places := 0
	for stage := range c.Groups {
		places = max(places, c.Spec.ShiftAfter(stage))
	}
	return places + 1
}

// IndexBits returns the width that numbers so many things.
func IndexBits(count int) int { return bits.Len(uint(max(count-1, 1))) }

// AddressBits returns the width of the controller's addresses and indices.
func (c *Circuit) AddressBits() int {
	return IndexBits(2 * max(c.Rows*c.Beats+1, c.Spec.Topology.Widest()+c.Units, c.Codes))
}

// Place returns where a cell is in the memories.
func (c *Circuit) Place(stage, cell int) (row, unit int) {
	subnet := c.Spec.Topology.Subnet(stage)
	return c.FirstRows[stage] + cell/subnet*c.Groups[stage] + cell%subnet/c.Units, cell % subnet % c.Units
}

// NeedsGain reports whether a stage runs the square root and the divider.
func (c *Circuit) NeedsGain(stage int) bool { return c.Spec.Normalizes() && stage+1 < len(c.Groups) }

// Measures reports whether a stage measures its cells. A lone one wins without.
func (c *Circuit) Measures(stage int) bool {
	return c.Spec.Topology.Subnet(stage) > 1 || c.NeedsGain(stage)
}

// Cycles returns the clocks from one cue to the next, when neither stream stalls and no counter is full.
func (c *Circuit) Cycles() int {
	cycles := c.Beats + min(c.Codes, 1) + 1
	for stage, groups := range c.Groups {
		if cycles += 2 + c.Beats; c.Measures(stage) {
			cycles += groups*(c.Beats+2) + 1
		}
		if c.NeedsGain(stage) {
			cycles += c.RootSteps() + 1 + c.GainBits()
		}
	}
	return cycles
}
