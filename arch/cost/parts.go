package cost

import (
	"math/bits"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/clocked"
)

// part names something whose area grows in proportion to a count. prices.json has the area of one.
type part string

const (
	memoryBit    part = "memory bit"
	memoryWord   part = "memory word"
	memoryPort   part = "memory port bit"
	bulbBit      part = "bulb bit"
	laneBit      part = "residual bit"
	squarerCell  part = "squarer cell"
	sumBit       part = "distance bit"
	scoreCell    part = "score multiplier cell"
	updateBit    part = "update bit"
	rateCell     part = "rate multiplier cell"
	generator    part = "generator"
	ditherLane   part = "dither lane"
	gainCell     part = "gain multiplier cell"
	gainUnitBit  part = "gain unit bit"
	rescalerBit  part = "rescaler bit"
	scalerCell   part = "scaler multiplier cell"
	scalerEntry  part = "scaler constant"
	addressBit   part = "address bit"
	codeBit      part = "code bit"
	stateMachine part = "state machine"
)

// work is what a block does for one cue.
type work struct{ addedBits, multiplierCells, movedBits int }

// inventory is what one block of the circuit is made of.
type inventory struct {
	name  string
	parts map[part]int
	work
}

// takeInventory follows the Verilog that package export writes.
func takeInventory(c *clocked.Circuit) []inventory {
	spec, width := c.Spec, func(s arch.Signal) int { return c.Formats[s].Width }
	x, w, e, d, n := width(arch.Input), width(arch.Weight), width(arch.Residual), width(arch.Distance), width(arch.Count)
	stages, lanes, slots := spec.Topology.Stages(), c.Lanes*c.Units, c.Rows*c.Beats*c.Lanes*c.Units
	guard, cells := max(c.Word().Width-w, 0), Distances(c)
	measured, passed := (cells+stages)*spec.Dim, stages*spec.Dim // the winner is read again for its residual

	blocks := []inventory{
		{"weights", map[part]int{memoryBit: slots * (c.Word().Width - guard), memoryWord: c.Rows * c.Beats * c.Units, memoryPort: lanes * w},
			work{movedBits: measured * w}},
		{"bulb", map[part]int{bulbBit: c.Beats * c.Lanes * x}, work{}},
		{"distance", map[part]int{laneBit: lanes * e, squarerCell: lanes * e * e, sumBit: c.Units * d},
			work{addedBits: measured*e + cells*(spec.Dim+1)*d, multiplierCells: cells * spec.Dim * e * e}},
		{"control", map[part]int{stateMachine: 1, addressBit: c.AddressBits(), codeBit: stages * clocked.IndexBits(spec.Topology.Widest())}, work{}},
	}
	if guard > 0 {
		blocks = append(blocks, inventory{"guard bits", map[part]int{memoryBit: slots * guard, memoryPort: lanes * guard},
			work{movedBits: (measured + passed) * guard}})
	}
	if c.Learns() {
		terms := bits.OnesCount64(uint64(c.Rate())) // the rate is a constant
		parts := map[part]int{updateBit: c.Lanes * c.Word().Width, rateCell: c.Lanes * e * (terms - 1)}
		if c.Dithers() {
			parts[generator], parts[ditherLane] = stages, c.Lanes
		}
		blocks = append(blocks, inventory{"learning", parts, work{addedBits: passed * (c.Word().Width + terms*e), movedBits: passed * w}})
	}
	if c.Counts() {
		blocks = append(blocks, inventory{"conscience",
			map[part]int{memoryBit: c.Rows * c.Units * n, memoryWord: c.Rows * c.Units, memoryPort: c.Units * n, scoreCell: c.Units * d * n},
			work{multiplierCells: cells * d * n, movedBits: cells * n}})
	}
	rescaling := inventory{"rescaling", map[part]int{rescalerBit: c.Lanes * e}, work{}}
	if g := width(arch.Gain); spec.Normalizes() {
		rescaling.parts[gainCell], rescaling.parts[gainUnitBit] = c.Lanes*e*g, d+c.DividerBits()
		rescaling.work = work{addedBits: (stages - 1) * (c.RootSteps()*d + c.GainBits()*c.DividerBits()), multiplierCells: (passed - spec.Dim) * e * g}
	}
	blocks = append(blocks, rescaling)
	if spec.Sensor != nil {
		r := spec.Input.Width + spec.Sensor.Extra
		blocks = append(blocks, inventory{"input scaling", map[part]int{scalerCell: c.Lanes * r * arch.FactorBits, scalerEntry: spec.Dim - c.Lanes},
			work{addedBits: spec.Dim * r, multiplierCells: spec.Dim * r * arch.FactorBits}})
	}
	if class := clocked.IndexBits(c.Labels); c.Codes > 0 {
		blocks = append(blocks, inventory{"classes", map[part]int{memoryBit: c.Codes * class, memoryWord: c.Codes, memoryPort: class}, work{movedBits: class}})
	}
	return blocks
}

// Distances returns how many cells a circuit measures for a cue.
func Distances(c *clocked.Circuit) (cells int) {
	for stage := range c.Spec.Topology.Stages() {
		if c.Measures(stage) {
			cells += c.Spec.Topology.Subnet(stage)
		}
	}
	return cells
}
