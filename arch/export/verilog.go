package export

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"text/template"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/clocked"
	"github.com/olfsim/olfsim/arch/model"
)

//go:embed rtl templates
var sources embed.FS

// RTL returns the synthesizable files for a circuit, whose top module is olfsim_top.
func RTL(c *clocked.Circuit) (Files, error) {
	files := Files{"rtl/olfsim_0_constants.v": constants(c)}
	names, err := fs.Glob(sources, "rtl/*.v")
	for i := 0; i < len(names) && err == nil; i++ {
		files[names[i]], err = sources.ReadFile(names[i])
	}
	return files, err
}

// Bench says how the testbench drives the circuit.
type Bench struct {
	// Mode gives each row's mode; only whether it learns matters of its rate. With nil, every row
	// learns if the circuit can, and the conscience acts as it does in use.
	Mode      func(row int) arch.Mode
	StallSeed uint16 // 0 for streams that never stall
}

// Verilog returns a model's circuit, with a testbench that sends it the given cues. The expected
// codes and weights are the simulator's, and the expected clocks the clocked model's.
// The model learns from the cues as the circuit will.
func Verilog(ctx context.Context, m *model.Model, cues arch.Vectors, bench Bench) (Files, error) {
	c, err := clocked.NewCircuit(m.Net.Spec, len(m.Labels))
	if err != nil {
		return nil, err
	}
	start, err := c.Load(m.Net, m.Classifier)
	if err != nil {
		return nil, err
	}
	loads := loadLines(c, start) // before the machine changes them
	t, err := runTrial(ctx, m, cues, func(row int) arch.Mode { return bench.modeOf(c, m.Net, row) })
	if err != nil {
		return nil, err
	}
	end, cycles, err := confirm(ctx, c, m, start, t, bench.StallSeed)
	if err != nil {
		return nil, err
	}
	files, err := RTL(c)
	if err != nil {
		return nil, err
	}
	checks, expected := expectedLines(c, t, end)
	files["tb/load.hex"], files["tb/cues.hex"], files["tb/expected.hex"] = loads.Bytes(), cueLines(c, t).Bytes(), expected.Bytes()
	files["tb/weights.hex"] = append(checks.Bytes(), "0\n"...) // Verilog has no array of length 0
	return files, files.render(map[string]string{"tb/olfsim_tb.v": "tb.v", "Makefile": "verilog.mk", "README.md": "verilog.md"}, map[string]any{
		"Circuit": c, "Labels": quoted(m.Labels), "Cues": len(t.cues), "Loads": loads.count, "Checks": checks.count,
		"Expected": expected.count, "Cycles": cycles, "StallSeed": bench.StallSeed,
	})
}

func (b Bench) modeOf(c *clocked.Circuit, net *arch.Network, row int) arch.Mode {
	wanted := arch.Mode{Alpha: 1, Conscience: net.InUse().Conscience}
	if b.Mode != nil {
		wanted = b.Mode(row)
	}
	mode := arch.Mode{Conscience: wanted.Conscience && c.Counts()}
	if wanted.Learns() && c.Learns() {
		mode.Alpha = c.Spec.LowestAlpha()
	}
	return mode
}

// confirm runs the clocked model, which must agree with the simulator. It returns the simulator's
// final memories, and the clocks.
func confirm(ctx context.Context, c *clocked.Circuit, m *model.Model, start clocked.Memories, t trial, stallSeed uint16) (end clocked.Memories, cycles int, err error) {
	machine, err := clocked.NewMachine(c, start)
	if err != nil {
		return end, 0, err
	}
	answers, cycles, err := clocked.Drive(ctx, machine, t.cues, stallSeed, nil)
	if err != nil {
		return end, 0, err
	}
	end, err = c.Load(m.Net, m.Classifier)
	same := func(a, b clocked.Answer) bool { return slices.Equal(a.Code, b.Code) && a.Class == b.Class }
	if err == nil && (!slices.EqualFunc(answers, t.answers, same) || !slices.EqualFunc(machine.Memories.Weights, end.Weights, slices.Equal)) {
		err = fmt.Errorf("the clocked model and the simulator disagree on %v; this is a fault in olfsim", c.Spec.Design)
	}
	return end, cycles, err
}

func (f Files) render(templates map[string]string, values any) error {
	for path, name := range templates {
		var out bytes.Buffer
		t, err := template.ParseFS(sources, "templates/"+name)
		if err == nil {
			err = t.Execute(&out, values)
		}
		if f[path] = out.Bytes(); err != nil {
			return err
		}
	}
	return nil
}
