package arch

import (
	"math"
	"slices"

	"github.com/olfsim/olfsim/analogsim/random"
)

// startSpread is the bound on a starting weight, over the RMS size of a cue's component.
const startSpread = 0.25

// Network is one quantizer and what it has learnt. It is not safe for concurrent use.
type Network struct {
	Spec Spec
	Seed uint64
	Path Datapath
	Wins [][]uint32 // the conscience's count for each stage and cell
}

// NewNetwork returns an untrained network on the given datapath, with small random weights.
// Designs with one seed start alike, which makes their comparison paired.
func NewNetwork(spec Spec, seed uint64, path Datapath) *Network {
	n := &Network{Spec: spec, Seed: seed, Path: path}
	bound := startSpread * spec.Unit / math.Sqrt(float64(spec.Dim))
	for stage := range spec.Topology.Stages() {
		cells := spec.Topology.Cells(stage)
		stream := random.New(seed, random.Start).Sub(uint64(stage))
		weights := Vectors{Dim: spec.Dim, Values: make([]float32, cells*spec.Dim)}
		for i := range weights.Values {
			weights.Values[i] = float32(bound * stream.Signed(uint64(i)))
		}
		path.SetWeights(stage, weights)
		n.Wins = append(n.Wins, slices.Repeat([]uint32{1}, cells))
	}
	return n
}
