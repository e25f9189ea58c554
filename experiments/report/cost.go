package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/cost"
	"github.com/olfsim/olfsim/experiments"
)

const squareMicronsInMM2 = 1e6

func technologyLine(tech cost.Technology) string {
	return fmt.Sprintf("Technology: %s; %s.", tech.Name, tech.Source)
}

func costHeader() []string { return []string{"storage bits", "area mm²", "pJ a cue"} }

func costTexts(b cost.Block) []string {
	return []string{strconv.Itoa(b.StorageBits), fmt.Sprintf("%#.3g", b.Area/squareMicronsInMM2), fmt.Sprintf("%.0f", b.Energy)}
}

// costCells are blank for a price with no circuit.
func costCells(p experiments.Price, tech cost.Technology) []cell {
	cells := []cell{{"weights", nil}, {"storage_bits", nil}, {"cycles", nil}, {"area_um2", nil}, {"energy_pj", nil}, {"tech", nil}, {"tech_source", nil}}
	if c := p.Circuit; c != nil {
		for i, value := range []any{c.Spec.Topology.Weights(), p.Total.StorageBits, c.Cycles(), p.Total.Area, p.Total.Energy, tech.Name, tech.Source} {
			cells[i].value = value
		}
	}
	return cells
}

// priceNames tells designs apart, by their topology and the settings in which they differ.
func priceNames(prices []experiments.Price) []string {
	names := make([]string, len(prices))
	for _, setting := range arch.Settings() {
		first := setting.Get(prices[0].Design)
		differs := slices.ContainsFunc(prices, func(p experiments.Price) bool { return setting.Get(p.Design) != first })
		for i, p := range prices {
			if value := setting.Get(p.Design); setting.Name == "arch" {
				names[i] = value + names[i]
			} else if differs && value != "" {
				names[i] += " " + setting.Name + "=" + value
			}
		}
	}
	return names
}

// Cost shows what some designs cost, at a clock in Hz. Up to a few are split by block.
func Cost(prices []experiments.Price, tech cost.Technology, clock float64) Report {
	const mostSplit = 4
	first, names := prices[0].Circuit, priceNames(prices)
	r := Report{Title: []string{
		technologyLine(tech),
		fmt.Sprintf("Cues of %d values; clock %g MHz. The first design: %d bits, lanes %d, units %d, memory %s, learning %s.",
			first.Spec.Dim, clock/1e6, first.Spec.Bits, first.Lanes, first.Units, first.Spec.Memory, first.Spec.Learning),
	}}
	totals := Section{Heading: "Estimated cost", TextCells: 1, Header: slices.Concat([]string{"design", "weights", "multiplies", "cycles", "cues/s"}, costHeader())}
	measured := Section{Heading: "Measured by Yosys: osu018 with flip-flops, and an iCE40", TextCells: 1,
		Header: []string{"design", "area mm²", "LUTs", "flip-flops", "block RAMs", "multipliers"}}
	var splits []Section
	for i, p := range prices {
		c := p.Circuit
		multiplies, rate := cost.Distances(c)*c.Spec.Dim, clock/float64(c.Cycles())
		totals.Rows = append(totals.Rows, append([]string{
			names[i], strconv.Itoa(c.Spec.Topology.Weights()), strconv.Itoa(multiplies), strconv.Itoa(c.Cycles()), fmt.Sprintf("%.0f", rate),
		}, costTexts(p.Total)...))
		shown := experiments.Result{Point: p.Point, Spec: c.Spec}
		shown.Spec.Gains, shown.Spec.Epochs = p.Gains, p.Epochs // which were not worked out
		cells := slices.Concat(designCells(shown), []cell{{"dim", c.Spec.Dim}, {"multiplies", multiplies}, {"cues_per_s", rate}}, costCells(p, tech))
		if f := p.FPGA; p.Area > 0 {
			measured.Rows = append(measured.Rows, append([]string{names[i]},
				strings.Fields(fmt.Sprintf("%#.3g %d %d %d %d", p.Area/squareMicronsInMM2, f.LUTs, f.FlipFlops, f.BlockRAMs, f.Multipliers))...))
			cells = append(cells, []cell{{"synth_area_um2", p.Area}, {"luts", f.LUTs}, {"flip_flops", f.FlipFlops}, {"block_rams", f.BlockRAMs}, {"multipliers", f.Multipliers}}...)
		}
		if r.Records.add(cells); len(prices) <= mostSplit {
			splits = append(splits, blockTable(names[i], p))
		}
	}
	if r.Sections = []Section{totals}; measured.Rows != nil {
		r.Sections = append(r.Sections, measured)
	}
	r.Sections = append(r.Sections, splits...)
	return r
}

func blockTable(name string, p experiments.Price) Section {
	s := Section{Heading: name + ", by block", TextCells: 1, Header: slices.Concat([]string{"block"}, costHeader(), []string{"of area"})}
	for _, b := range p.Blocks {
		s.Rows = append(s.Rows, slices.Concat([]string{b.Name}, costTexts(b), []string{fmt.Sprintf("%.1f%%", 100*b.Area/p.Total.Area)}))
	}
	return s
}

// AddCosts puts cost beside error in the report of a sweep.
func (r *Report) AddCosts(task *experiments.Task, results []experiments.Result, view View, tech cost.Technology) {
	price := func(result experiments.Result) experiments.Price {
		p, _ := experiments.NewPrice(result.Point, result.Spec, len(task.Train.Labels.Names), tech) // left blank if it has no circuit
		return p
	}
	r.Title, r.Records = append(r.Title, technologyLine(tech)), Records{}
	for _, result := range results {
		r.Records.addResult(aboutTask(task), result, view.PerSeed, costCells(price(result), tech)...)
	}
	for _, group := range sweepGroups(results) {
		s := Section{Heading: "Estimated cost of " + heading(group[0], tableAspects()), TextCells: 2,
			Header: append([]string{"bits", "rescaling", "error", "cycles"}, costHeader()...)}
		for _, result := range group {
			if p := price(result); p.Circuit != nil {
				s.Rows = append(s.Rows, append([]string{
					strconv.Itoa(result.Bits), rescaling(result), figure(view.Metric, view.Metric.Of(result.Runs).Mean()), strconv.Itoa(p.Circuit.Cycles()),
				}, costTexts(p.Total)...))
			}
		}
		if s.Rows != nil {
			r.Sections = append(r.Sections, s)
		}
	}
}
