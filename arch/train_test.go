package arch_test

import (
	"context"
	"slices"
	"testing"

	"github.com/olfsim/olfsim/arch"
)

// stretch is a number of cues learnt in one mode.
type stretch struct {
	arch.Mode
	cues int
}

func TestSchedules(t *testing.T) {
	on := func(alpha float64, cues int) stretch { return stretch{arch.Mode{Alpha: alpha, Conscience: true}, cues} }
	off := func(alpha float64, cues int) stretch { return stretch{arch.Mode{Alpha: alpha}, cues} }
	for changes, want := range map[string][]stretch{
		"epochs=8":                   {on(0.5, 8), off(0.5, 8)},
		"epochs=8 conscience=always": {on(0.5, 16)},
		"epochs=8 conscience=off":    {off(0.5, 16)},
		"epochs=auto":                {on(0.5, 120), off(0.5, 120)}, // 60/α cues for each of 2 cells
		"epochs=8 schedule=decay":    {on(0.5, 8), off(0.5, 2), off(0.25, 2), off(0.125, 2), off(0.0625, 2)},
		// Nothing learns here, so the error has settled at each phase's second check.
		"schedule=paper":           {on(0.5, 40), off(0.05, 40)},
		"schedule=paper epochs=95": {on(0.5, 40), off(0.05, 150)},
		"schedule=paper epochs=7":  {on(0.5, 7), off(0.05, 7)},
	} {
		var got []stretch
		record := func(_ context.Context, passes []arch.Pass) error {
			for _, p := range passes {
				switch last := len(got) - 1; {
				case !p.Learns():
					copy(p.Out.Gains, []float32{1, 1, 1, 1})
				case last >= 0 && got[last].Mode == p.Mode:
					got[last].cues += p.To - p.From
				default:
					got = append(got, stretch{p.Mode, p.To - p.From})
				}
			}
			return nil
		}
		net := handMade(t, "arch=flat:2 gains=1")
		net.Spec, _ = design(t, "arch=flat:2 gains=1 alpha=0.5 "+changes).Fit(2, 2, 1)
		if _, err := arch.Train(t.Context(), record, []*arch.Network{net}, pairs(0, 1, 1, 0)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v; want %v", changes, got, err, want)
		}
	}
}

// The residuals are ±0.24 after the root and ±0.04 after the first subnet.
func TestShiftGainsFillTheWord(t *testing.T) {
	net := handMade(t, "arch=multistage:2x1 rescale=norm", []float32{0.5, 0}, []float32{0.2, 0, -0.2, 0}, []float32{0, 0})
	cues := pairs(0.74, 0, 0.26, 0)
	encoding := present(t, net, arch.Mode{}, cues)
	if got := arch.ShiftGains(arch.NewCodebook(net, encoding), cues, encoding); !slices.Equal(got, []int{4, 4}) {
		t.Error(got)
	}
}
