package model

import (
	"context"
	"errors"
	"fmt"

	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
	"github.com/olfsim/olfsim/fixedpoint/simd"
)

// Model is a trained network with all that it takes to use it on readings.
// It is not safe for concurrent use.
type Model struct {
	Net      *arch.Network
	Codebook *arch.Codebook
	Arch     string // the topology as it was typed
	Scaling  Scaling
	Schema   Schema
	Reading  Reading

	Labels     []string         // nil if it does not classify
	Classifier *arch.Classifier // gives an index into Labels
	Trained    Summary
}

// Summary tells how a model did on the rows that it was last trained on.
type Summary struct {
	Data      string  `json:"data"`
	Rows      int     `json:"rows"`
	MSE       float64 `json:"mse"`
	Entropy   float64 `json:"entropy"`
	Error     float64 `json:"error"`
	DeadCells int     `json:"dead_cells"`
	Stalled   float64 `json:"stalled"`
	Settled   bool    `json:"settled"`
}

// Encode returns the codes of cues, which are readings that [Scaling.Apply] has scaled. It never
// learns. Under noise a code also depends on the row's place, so first tells how many came before.
func (m *Model) Encode(ctx context.Context, cues arch.Vectors, first int) (*arch.Encoding, error) {
	if cues.Dim != m.Net.Spec.Dim {
		return nil, fmt.Errorf("the model takes %d values a row, not %d", m.Net.Spec.Dim, cues.Dim)
	}
	out := arch.NewEncoding(m.Net.Spec.Topology, cues.Len())
	return out, datapath.Engine(simd.Best())(ctx, []arch.Pass{{
		Net: m.Net, Mode: m.Net.InUse(), Cues: cues, From: first, To: first + cues.Len(),
		Noise: random.New(m.Net.Seed, random.TestNoise), Out: out,
	}})
}

// AppendCode appends a cue's code as users see it: for each stage beyond the root, the winner's
// place in its subnet, from 0.
func (m *Model) AppendCode(code []int, cells []int32) []int {
	for stage, cell := range cells[1:] {
		code = append(code, int(cell)%m.Net.Spec.Topology.Subnets[stage])
	}
	return code
}

// AppendCells undoes [Model.AppendCode], for a code or any prefix of one.
func (m *Model) AppendCells(cells []int32, code []int) ([]int32, error) {
	topology := m.Net.Spec.Topology
	if len(code) > len(topology.Subnets) {
		return nil, fmt.Errorf("the code has %d stages, but the model has %d", len(code), len(topology.Subnets))
	}
	for i, place := range code {
		if place < 0 || place >= topology.Subnets[i] {
			return nil, fmt.Errorf("the codes of stage %d run from 0 to %d, and this is %d; check that they are this model's", i+1, topology.Subnets[i]-1, place)
		}
	}
	return topology.AppendCells(cells, code), nil
}

// NeedsGains reports whether decoding takes each cue's gains as well as its code.
func (m *Model) NeedsGains() bool { return m.Net.Spec.Normalizes() && m.Net.Spec.Decoder == arch.Side }

// ErrNoLabels is the error of asking a model that was trained without labels to classify.
var ErrNoLabels = errors.New("the model has no labels; train one with --label or --label-by-file")
