package datapath

import (
	"reflect"
	"slices"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath/internal/kernel"
)

// The root comes before any rescaling. So passes that differ only in that are twins: one of them
// senses the cues and runs the root for all.

// findTwins sets the passes, with the first of each set of twins in front.
func (b *bank) findTwins(passes []arch.Pass) {
	var later []arch.Pass
	var firsts []int
	for _, p := range passes {
		if first := slices.IndexFunc(b.passes, func(other arch.Pass) bool { return b.areTwins(p, other) }); first >= 0 {
			later, firsts = append(later, p), append(firsts, first)
		} else {
			b.twinOf, b.passes = append(b.twinOf, len(b.passes)), append(b.passes, p)
		}
	}
	b.roots, b.passes, b.twinOf = len(b.passes), append(b.passes, later...), append(b.twinOf, firsts...)
}

func (s shape) areTwins(p, q arch.Pass) bool {
	unscaled := func(spec arch.Spec) arch.Spec {
		spec.Rescale, spec.Eps, spec.Gains, spec.Decoder = "", 0, nil, ""
		return spec
	}
	return s.numbers != kernel.Analog && // whose chips have too much state to compare
		p.Net.Seed == q.Net.Seed && p.Net.Spec.Bits == q.Net.Spec.Bits &&
		p.Mode == q.Mode && p.Order == q.Order && p.From == q.From && p.Noise == q.Noise &&
		len(p.Cues.Values) > 0 && len(q.Cues.Values) > 0 && &p.Cues.Values[0] == &q.Cues.Values[0] &&
		slices.Equal(p.Net.Wins[0], q.Net.Wins[0]) && reflect.DeepEqual(unscaled(p.Net.Spec), unscaled(q.Net.Spec)) &&
		reflect.DeepEqual(p.Net.Path.State(0), q.Net.Path.State(0))
}

// shareBulbs gives the twins their roots' residuals.
func (b *bank) shareBulbs(k *block) {
	for i := b.roots; i < len(b.passes); i++ {
		first, root := b.twinOf[i], b.stages[0]
		if copy(k.bulbs[i], k.bulbs[first][:root.Chunks*kernel.BulbRows]); b.numbers == kernel.Wide {
			root.Jobs[i].Distances = root.Jobs[first].Distances
		}
	}
}

// shareRoots gives the twins what their roots have learnt and counted.
func (b *bank) shareRoots() {
	jobs := b.stages[0].Jobs
	for i := b.roots; i < len(jobs); i++ {
		twin, first := &jobs[i], &jobs[b.twinOf[i]]
		copy(twin.Weights, first.Weights)
		copy(twin.Guards, first.Guards)
		copy(twin.Wins, first.Wins)
		twin.Saturated, twin.Stalled, twin.Dither = first.Saturated, first.Stalled, first.Dither
	}
}
