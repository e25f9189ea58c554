package export_test

import (
	"io"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/arch/clocked"
	"github.com/olfsim/olfsim/arch/datapath"
	"github.com/olfsim/olfsim/arch/export"
	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments/data"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

func TestGTKWaveReadsEveryClock(t *testing.T) {
	m, cues := trained(t, "eps=1 lanes=2", 60, 7, model.Peak, true)
	path := filepath.Join(t.TempDir(), "cue.vcd")
	c, err := clocked.NewCircuit(m.Net.Spec, len(m.Labels))
	if err == nil {
		err = data.WriteBytes(path, func(w io.Writer) error { return export.VCD(t.Context(), w, m, cues.Row(0)) })
	}
	if err != nil {
		t.Fatal(err)
	}
	testenv.Output(t, nil, testenv.Tool(t, "vcd2fst"), path, path+".fst")
	back := testenv.Output(t, nil, testenv.Tool(t, "fst2vcd"), path+".fst")
	if edges := strings.Count(back, "\n#"); edges < 2*c.Cycles() || edges > 2*c.Cycles()+4 {
		t.Errorf("%d edges for a cue of %d clocks", edges, c.Cycles())
	}
}

func TestIntegerScalingRoundsAsFloatsWould(t *testing.T) {
	for _, scale := range []model.Scale{model.Peak, model.ZScore} {
		m, cues := trained(t, "bits=8 input=u12.0", 200, 10, scale, false)
		words := make([]int64, cues.Dim)
		for row := range cues.Len() {
			datapath.Readings(m.Net.Spec, words, cues.Row(row))
			datapath.ScaleReadings(m.Net.Spec, words, 0)
			for i, value := range cues.Row(row) {
				if want := min(max(128*float64(value), -128), 127); math.Abs(float64(words[i])-want) > 0.55 {
					t.Fatalf("%s: row %d has %d for %.3f", scale, row, words[i], want)
				}
			}
		}
	}
}
