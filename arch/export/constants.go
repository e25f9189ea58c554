package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/clocked"
	"github.com/olfsim/olfsim/fixedpoint"
)

// definitions is the text of the Verilog file that the others take their sizes from.
type definitions struct{ strings.Builder }

func (d *definitions) section(title string) { fmt.Fprintf(&d.Builder, "\n// %s\n", title) }

func (d *definitions) define(name string, value any) {
	switch v := value.(type) {
	case bool:
		value = map[bool]string{true: "1'b1", false: "1'b0"}[v]
	case int:
		if v < 0 {
			value = fmt.Sprintf("(%d)", v)
		}
	}
	fmt.Fprintf(&d.Builder, "`define OLFSIM_%s %v\n", name, value)
}

func (d *definitions) format(name string, f fixedpoint.Format) {
	d.define(name+"_BITS", fmt.Sprintf("%d  // %v", f.Width, f))
	d.define(name+"_SIGNED", map[bool]int{true: 1}[f.Signed])
}

func sized(bits int, value int64) string {
	if value < 0 {
		return fmt.Sprintf("-%d'sd%d", bits, -value)
	}
	return fmt.Sprintf("%d'd%d", bits, value)
}

// table returns a constant whose first entry is at the low end, padded with zeros to a length.
func table[T int | int64](bits, length int, values []T) string {
	entries := slices.Repeat([]string{sized(bits, 0)}, length)
	for i, value := range values {
		entries[length-1-i] = sized(bits, int64(value))
	}
	var lines []string
	for line := range slices.Chunk(entries, 8) {
		lines = append(lines, strings.Join(line, ", "))
	}
	return "{" + strings.Join(lines, ", \\\n    ") + "}"
}

func portBits(c *clocked.Circuit) int { return max(c.Lanes*c.Word().Width, 32) }

func constants(c *clocked.Circuit) []byte {
	d, t := &definitions{}, c.Spec.Topology
	fmt.Fprintf(&d.Builder, "// The constants of one design, which the other files use. Read this file first.\n// %v\n", c.Spec.Design)
	var subnets, shifts []int
	for stage := range t.Stages() {
		subnets, shifts = append(subnets, t.Subnet(stage)), append(shifts, c.Spec.ShiftAfter(stage))
	}
	d.section("The network. A table has an entry for each stage, with the root's last.")
	d.define("DIM", c.Spec.Dim)
	d.define("STAGES", t.Stages())
	d.define("TREE", t.Kind == arch.Tree)
	d.define("SUBNETS", table(32, t.Stages(), subnets))
	d.define("SHIFTS", table(32, t.Stages(), shifts))
	d.define("NORMALIZES", c.Spec.Normalizes())
	d.define("LEARNS", c.Learns())
	d.define("COUNTS", c.Counts())
	d.define("STOCHASTIC", c.Dithers())

	d.section("The memories and the ports.")
	d.define("LANES", c.Lanes)
	d.define("UNITS", c.Units)
	d.define("BEATS", c.Beats)
	d.define("ROWS", c.Rows)
	d.define("CODES", c.Codes)
	d.define("GROUPS", table(32, t.Stages(), c.Groups))
	d.define("FIRST_ROWS", table(32, t.Stages(), c.FirstRows))
	d.define("ADDRESS_BITS", c.AddressBits())
	d.define("STAGE_BITS", clocked.IndexBits(t.Stages()))
	d.define("BEAT_BITS", clocked.IndexBits(c.Beats))
	d.define("UNIT_BITS", clocked.IndexBits(c.Units))
	d.define("CODE_BITS", clocked.IndexBits(slices.Max(t.Subnets)))
	d.define("CLASS_BITS", clocked.IndexBits(c.Labels))
	d.define("PORT_BITS", portBits(c))

	d.regions(c)
	d.arithmetic(c)
	d.gain(c)
	d.sensor(c)
	return []byte(d.String())
}

func (d *definitions) regions(c *clocked.Circuit) {
	var bits, starts, words, ofStages []int
	for i, r := range c.Regions {
		bits, starts, words = append(bits, r.Word.Width), append(starts, c.FirstRows[r.FirstStage]*c.Beats), append(words, r.Rows*c.Beats)
		ofStages = append(ofStages, slices.Repeat([]int{i}, r.Stages)...)
	}
	d.section("The regions of the weight memory, with the first's last, and the region of each stage.")
	d.define("REGIONS", len(bits))
	d.define("REGION_BITS", table(32, len(bits), bits))
	d.define("REGION_STARTS", table(32, len(bits), starts))
	d.define("REGION_WORDS", table(32, len(bits), words))
	d.define("STAGE_REGIONS", table(32, len(ofStages), ofStages))
}

func (d *definitions) arithmetic(c *clocked.Circuit) {
	f, spec := c.Formats, c.Spec
	difference, _ := f.Difference() // the spec has been checked
	d.section("The signals. A word is what the weight memory holds.")
	d.format("INPUT", f[arch.Input])
	d.format("WEIGHT", f[arch.Weight])
	d.format("WORD", c.Word())
	d.format("RESIDUAL", f[arch.Residual])
	d.format("DISTANCE", f[arch.Distance])
	d.define("COUNT_BITS", f[arch.Count].Width)
	d.define("DIFFERENCE_BITS", difference.Width)
	d.define("SUM_BITS", c.SumFormat().Width)
	d.define("UPDATE_BITS", c.UpdateBits())
	d.define("RATE_BITS", f[arch.Rate].Width)
	d.define("RATE", c.Rate())

	residualOverflow := spec.Overflow
	if f[arch.Residual] == difference {
		residualOverflow = fixedpoint.Wrap // which is only wires
	}
	d.section("The casts between them. olfsim_cast lists the modes.")
	d.define("ROUNDING", fmt.Sprintf("%d  // %[1]v", spec.SteadyRounding()))
	d.define("STEP_ROUNDING", fmt.Sprintf("%d  // %[1]v", spec.Rounding))
	d.define("OVERFLOW", fmt.Sprintf("%d  // %[1]v", spec.Overflow))
	d.define("RESIDUAL_OVERFLOW", int(residualOverflow))
	d.define("GUARD", c.Word().Frac-f[arch.Weight].Frac)
	d.define("INPUT_PLACES", difference.Frac-f[arch.Input].Frac)
	d.define("WEIGHT_PLACES", difference.Frac-f[arch.Weight].Frac)
	d.define("RESIDUAL_DROP", difference.Frac-f[arch.Residual].Frac)
	d.define("DISTANCE_DROP", c.SumFormat().Frac-f[arch.Distance].Frac)
	d.define("STEP_DROP", c.StepDrop())
	d.define("RESCALE_DROP", f[arch.Residual].Frac+c.Gain.Frac-f[arch.Input].Frac)
	d.define("GAIN_FRAC", c.Gain.Frac)
}

func (d *definitions) gain(c *clocked.Circuit) {
	d.section("The gain.")
	d.define("GAIN_BITS", c.GainBits())
	d.define("ROOT_SHIFT", c.Gain.RootShift)
	d.define("ROOT_STEPS", c.RootSteps())
	d.define("DIVIDER_BITS", c.DividerBits())
	d.define("NUMERATOR", sized(c.DividerBits()+c.GainBits(), c.Gain.Numerator))
	d.define("OFFSET", sized(c.DividerBits(), c.Gain.Offset))
	d.define("MAX_NORM", sized(c.DividerBits(), c.Gain.MaxNorm))
}

func (d *definitions) sensor(c *clocked.Circuit) {
	s, length := c.Spec.Sensor, c.Lanes*c.Beats
	d.section("The scaling of readings. A table has an entry for each component, with the first's last.")
	d.format("READING", c.Spec.Reading())
	if d.define("SCALES", s != nil); s == nil {
		s, length = &arch.Sensor{}, 1
	}
	d.define("READING_EXTRA", s.Extra)
	d.define("MEANS", table(64, length, s.Means))
	d.define("FACTORS", table(32, length, s.Factors))
	d.define("PLACES", table(32, length, s.Places))
}
