package arch_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
)

// handMade returns a network of 2-component cells with the given weights for each stage.
func handMade(t *testing.T, changes string, weights ...[]float32) *arch.Network {
	t.Helper()
	spec, err := design(t, "hw=ideal "+changes).Fit(100, 2, 1)
	if err != nil {
		t.Fatal(err)
	}
	net, err := datapath.NewNetwork(spec, 1)
	if err != nil {
		t.Fatal(err)
	}
	for stage, values := range weights {
		net.Path.SetWeights(stage, pairs(values...))
	}
	return net
}

func pairs(values ...float32) arch.Vectors { return arch.Vectors{Dim: 2, Values: values} }

func present(t *testing.T, net *arch.Network, mode arch.Mode, cues arch.Vectors) *arch.Encoding {
	t.Helper()
	out := arch.NewEncoding(net.Spec.Topology, cues.Len())
	if err := arch.Present(t.Context(), []arch.Pass{{Net: net, Mode: mode, Cues: cues, To: cues.Len(), Out: out}}); err != nil {
		t.Fatal(err)
	}
	return out
}

func wantClose(t *testing.T, what string, got []float32, want ...float32) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 }) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// The residual (0.3, 0.4) has norm ½, so with ε = 1 its gain is 2/1.5.
func TestOneCueFollowsThePapersEquations(t *testing.T) {
	net := handMade(t, "arch=flat:2 rescale=norm eps=1", []float32{0.3, 0.4}, []float32{-1, 0, 0.4, 0.2})
	out := present(t, net, arch.Mode{Alpha: 0.5, Conscience: true}, pairs(0.6, 0.8))
	wantClose(t, "gains", out.Gains, 4.0/3, 1)
	wantClose(t, "root", net.Weights(0).Values, 0.45, 0.6)
	wantClose(t, "cells", net.Weights(1).Values, -1, 0, 0.4, (0.2+0.4*4/3)/2)
	if !slices.Equal(out.Cells, []int32{0, 1}) || !slices.Equal(net.Wins[1], []uint32{1, 2}) {
		t.Errorf("code %v, wins %v", out.Cells, net.Wins)
	}
}

func TestCompetition(t *testing.T) {
	for _, c := range []struct {
		name       string
		wins       []uint32
		conscience bool
		want       int32
	}{
		{"a tie goes to the lowest", []uint32{1, 9, 9}, false, 1},
		{"four times the wins equal twice the distance", []uint32{1, 4, 4}, true, 0},
		{"three times do not", []uint32{1, 4, 3}, true, 2},
	} {
		net := handMade(t, "arch=flat:3 gains=1", []float32{0, 0}, []float32{0.5, 0, 0, 0.25, 0.25, 0})
		net.Wins[1] = c.wins
		if got := present(t, net, arch.Mode{Conscience: c.conscience}, pairs(0, 0)).Cells[1]; got != c.want {
			t.Errorf("%s: cell %d won", c.name, got)
		}
	}
}

func TestOnlyTheWinnersChildrenCompete(t *testing.T) {
	net := handMade(t, "arch=tree:2x2 gains=1x1", []float32{0, 0}, []float32{-1, 0, 1, 0}, []float32{0, 0.1, 0, -0.1, 0, 0.5, 0, -0.5})
	if got := present(t, net, arch.Mode{}, pairs(1, 0.1, -1, -0.5)).Cells; !slices.Equal(got, []int32{0, 1, 2, 0, 0, 1}) {
		t.Error(got)
	}
}

// Each cue here is exactly a codeword, so a decoder that undoes the gain returns the cue.
func TestDecoders(t *testing.T) {
	cues := pairs(0.5, 0, 0, 0.25) // gains 4/3 and 8/5
	for decoder, want := range map[string][]float32{
		"inverse": {0.5, 0}, "side": {0.5, 0}, "mean": {2.0 / 3 * (3.0/4 + 5.0/8) / 2, 0},
	} {
		net := handMade(t, "arch=flat:2 rescale=norm eps=1 decoder="+decoder, []float32{0, 0}, []float32{2.0 / 3, 0, 0, 0.4})
		encoding, got := present(t, net, arch.Mode{}, cues), make([]float32, 2)
		cells, gains := encoding.Row(0)
		arch.NewCodebook(net, encoding).Decode(got, cells, gains)
		wantClose(t, decoder, got, want...)
	}
}

func TestZeroResidualIsSafe(t *testing.T) {
	for _, hardware := range []string{"ideal", "fixed"} {
		net := handMade(t, "arch=flat:1 rescale=norm eps=0 hw="+hardware, []float32{0.5, 0}, []float32{0, 0})
		out := present(t, net, arch.Mode{Alpha: 0.01}, pairs(0.5, 0))
		if mse := arch.NewCodebook(net, out).MSE(pairs(0.5, 0), out, nil); mse != 0 || out.Gains[0] < 127 || out.Gains[0] > arch.MaxGain {
			t.Errorf("%s: error %v, gains %v", hardware, mse, out.Gains)
		}
	}
}

func TestEncodingNeverLearns(t *testing.T) {
	net := handMade(t, "hw=fixed rounding=stochastic conscience=always gains=2x2x2")
	cues := pairs(0.1, 0.2, -0.3, 0.4, 0.5, -0.6, 0.7, 0.8, 0, 0)
	if _, err := arch.Train(t.Context(), arch.Present, []*arch.Network{net}, cues); err != nil {
		t.Fatal(err)
	}
	together, _ := arch.Encode(t.Context(), arch.Present, []*arch.Network{net}, cues, random.TestNoise)
	for row := cues.Len() - 1; row >= 0; row-- {
		alone, _ := arch.Encode(t.Context(), arch.Present, []*arch.Network{net}, pairs(cues.Row(row)...), random.TestNoise)
		if want, _ := together[0].Row(row); !reflect.DeepEqual(alone[0].Cells, want) {
			t.Errorf("row %d: %v alone, %v with the rest", row, alone[0].Cells, want)
		}
	}
}

func TestInnerProductPrefersTheLongerWeight(t *testing.T) {
	for competition, want := range map[string]int32{"distance": 0, "inner": 1} {
		net := handMade(t, "arch=flat:2 gains=1 competition="+competition, []float32{0, 0}, []float32{0.1, 0, 0.9, 0.5})
		if got := present(t, net, arch.Mode{}, pairs(0.1, 0)).Cells[1]; got != want {
			t.Errorf("by %s, cell %d won", competition, got)
		}
	}
}

// The third cell starts far from every cue, so only a conscience can bring it in.
func TestEveryBalanceRevivesADeadCell(t *testing.T) {
	cues := pairs()
	for i := range uint64(200) {
		cues.Values = append(cues.Values, float32(random.Stream(1).Signed(i)/4))
	}
	for changes, wantDead := range map[string]int{
		"conscience=off": 1, "balance=frequency": 0, "balance=desieno": 0, "balance=grossberg": 0, "balance=kohonen": 0,
	} {
		net := handMade(t, "arch=flat:3 gains=1 epochs=400 "+changes, []float32{0, 0}, []float32{-0.1, 0, 0.1, 0, 0, 0.9})
		if _, err := arch.Train(t.Context(), arch.Present, []*arch.Network{net}, cues); err != nil {
			t.Fatal(err)
		}
		if dead := present(t, net, arch.Mode{}, cues).DeadCells(); dead != wantDead {
			t.Errorf("%s: %d dead cells", changes, dead)
		}
	}
}
