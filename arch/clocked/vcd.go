package clocked

import (
	"bufio"
	"context"
	"fmt"
	"io"

	"github.com/olfsim/olfsim/arch"
)

// probe is one signal of a dump.
type probe struct {
	name  string
	bits  int
	value func() uint64
}

func probeOf[T ~uint8 | ~int | ~int32 | ~uint32 | ~int64 | ~uint64](name string, bits int, register *T) probe {
	return probe{name, min(bits, 64), func() uint64 { return uint64(*register) }}
}

func flag(name string, isSet func() bool) probe {
	return probe{name, 1, func() uint64 { return map[bool]uint64{true: 1}[isSet()] }}
}

func (m *Machine) probes(in **Inputs) []probe {
	c := m.circuit
	address, distance, count := c.AddressBits(), c.Formats[arch.Distance].Width, c.Formats[arch.Count].Width
	probes := []probe{
		flag("in_valid", func() bool { return (*in).Valid }), flag("in_ready", func() bool { return m.State == Load }),
		flag("out_valid", func() bool { return m.State == Send }), flag("out_ready", func() bool { return (*in).Ready }),
		flag("learn", func() bool { return m.Learn }), flag("conscience", func() bool { return m.Conscience }),
		probeOf("state", 4, &m.State), probeOf("stage", IndexBits(len(c.Groups)), &m.Stage), probeOf("beat", IndexBits(c.Beats), &m.Beat),
		probeOf("row", address, &m.Row), probeOf("index", address, &m.Index), probeOf("path", address, &m.Path),
		probeOf("best_score", distance+count, &m.Best.Score.Low), probeOf("best_distance", distance, &m.Best.Distance),
		probeOf("best_count", count, &m.Best.Count), probeOf("best_row", address, &m.Best.Row),
		probeOf("best_index", address, &m.Best.Index), probeOf("best_unit", IndexBits(c.Units), &m.Best.Unit),
		probeOf("out_class", IndexBits(c.Labels), &m.Class),
	}
	if g := &m.Gain; c.Spec.Normalizes() {
		probes = append(probes, probeOf("gain_step", 8, &g.Step), probeOf("gain_operand", c.DividerBits(), &g.Operand),
			probeOf("gain_remainder", c.DividerBits(), &g.Remainder), probeOf("gain_quotient", c.GainBits(), &g.Quotient),
			flag("gain_too_large", func() bool { return g.TooLarge }), probeOf("gain", c.GainBits(), &g.Gain))
	}
	for stage := 0; stage < len(c.Groups) && c.Dithers(); stage++ {
		probes = append(probes, probeOf(fmt.Sprint("generator_", stage), 32, &m.Memories.Generators[stage]))
	}
	for stage := range m.Code {
		probes = append(probes, probeOf(fmt.Sprint("code_", stage+1), address, &m.Code[stage]))
	}
	for unit := range m.Sums {
		probes = append(probes, probeOf(fmt.Sprint("sum_", unit), c.SumFormat().Width, &m.Sums[unit]))
	}
	for i := range m.Bulb {
		probes = append(probes, probeOf(fmt.Sprint("bulb_", i), c.Formats[arch.Input].Width, &m.Bulb[i]))
	}
	return probes
}

// WriteVCD drives cues through a machine, and writes its registers at every clock as a value
// change dump, with a clock of 100 MHz.
func WriteVCD(ctx context.Context, w io.Writer, m *Machine, cues []Cue) error {
	const halfPeriod = 5
	var in *Inputs
	out, probes := bufio.NewWriter(w), m.probes(&in)
	say := func(format string, args ...any) { _, _ = fmt.Fprintf(out, format, args...) } // Flush reports any failure
	say("$timescale 1ns $end\n$scope module olfsim_top $end\n$var wire 1 c clk $end\n")
	for id, p := range probes {
		say("$var reg %d s%d %s $end\n", p.bits, id, p.name)
	}
	say("$upscope $end\n$enddefinitions $end\n")
	last, time := make([]uint64, len(probes)), 0
	_, _, err := Drive(ctx, m, cues, 0, func(ports *Inputs) {
		in = ports
		say("#%d\n1c\n", time)
		for id, p := range probes {
			if value := p.value() << (64 - p.bits) >> (64 - p.bits); time == 0 || value != last[id] {
				say("b%b s%d\n", value, id)
				last[id] = value
			}
		}
		say("#%d\n0c\n", time+halfPeriod)
		time += 2 * halfPeriod
	})
	if say("#%d\n", time); err != nil {
		return err
	}
	return out.Flush()
}
