package export_test

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/clocked"
	"github.com/olfsim/olfsim/arch/datapath"
	"github.com/olfsim/olfsim/arch/export"
	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/fixedpoint/simd"
)

// BenchmarkBesideVerilator has all three learn the same cues. Verilator's time includes reading them.
func BenchmarkBesideVerilator(b *testing.B) {
	for _, settings := range []string{"lanes=1 units=1", "lanes=8 units=5"} {
		b.Run(settings, func(b *testing.B) {
			must := func(err error) {
				if err != nil {
					b.Fatal(err)
				}
			}
			m, rows := trained(b, settings, 10000, 32, model.Peak, false)
			dir := verilog(b, m, rows, export.Bench{})
			wantPass(b, dir, "verilator", "sim-verilator")
			c, err := clocked.NewCircuit(m.Net.Spec, 0)
			must(err)
			memories, err := c.Load(m.Net, nil)
			must(err)
			machine, err := clocked.NewMachine(c, memories)
			must(err)
			cues := make([]clocked.Cue, rows.Len())
			for i := range cues {
				cues[i] = clocked.Cue{Readings: make([]int64, rows.Dim), Learn: true}
				datapath.Readings(c.Spec, cues[i].Readings, rows.Row(i))
			}
			programs, _ := filepath.Glob(filepath.Join(dir, "*", "Volfsim_tb"))
			var spent [3]time.Duration
			for b.Loop() {
				for i, run := range []func() error{
					func() error { peer := exec.CommandContext(b.Context(), programs[0]); peer.Dir = dir; return peer.Run() },
					func() error { _, _, err := clocked.Drive(b.Context(), machine, cues, 0, nil); return err },
					func() error {
						return datapath.Engine(simd.Best())(b.Context(), []arch.Pass{{Net: m.Net, Mode: arch.Mode{Alpha: c.Spec.LowestAlpha()}, Cues: rows, To: rows.Len()}})
					},
				} {
					start := time.Now()
					must(run())
					spent[i] += time.Since(start)
				}
			}
			b.ReportMetric(spent[0].Seconds()/spent[1].Seconds(), "clocked/verilator")
			b.ReportMetric(spent[0].Seconds()/spent[2].Seconds(), "fast/verilator")
		})
	}
}
