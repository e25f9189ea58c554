package experiments

import (
	"context"
	"slices"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/clocked"
	"github.com/olfsim/olfsim/arch/cost"
	"github.com/olfsim/olfsim/arch/model"
)

// Price is what a design's circuit costs.
type Price struct {
	Point
	Circuit *clocked.Circuit
	Blocks  []cost.Block
	Total   cost.Block

	// What Yosys measured; 0 until [Price.Synthesize].
	Area float64
	FPGA cost.FPGA
}

// NewPrice estimates the cost of a design that has the given number of labels.
func NewPrice(p Point, spec arch.Spec, labels int, tech cost.Technology) (price Price, err error) {
	price.Point = p
	if price.Circuit, err = clocked.NewCircuit(spec, labels); err == nil {
		price.Blocks, price.Total, err = cost.Estimate(price.Circuit, tech)
	}
	return price, err
}

// PriceUntrained is [NewPrice] without the training that automatic gains need: a shift is only wiring.
func PriceUntrained(p Point, scaling model.Scaling, dim, labels int, tech cost.Technology) (Price, error) {
	d := p.Design
	if d.Rescale == arch.Shift && d.Gains == nil {
		d.Gains = slices.Repeat([]int{2}, len(d.Topology.Subnets))
	}
	spec, err := scaling.Fit(d, d.Topology.Widest(), dim, 1)
	if err != nil {
		return Price{}, err
	}
	return NewPrice(p, spec, labels, tech)
}

// Synthesize measures the circuit with Yosys.
func (p *Price) Synthesize(ctx context.Context) (err error) {
	if p.Area, err = cost.SynthesizedArea(ctx, p.Circuit); err == nil {
		p.FPGA, err = cost.SynthesizedFPGA(ctx, p.Circuit)
	}
	return err
}
