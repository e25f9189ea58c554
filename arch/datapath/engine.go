package datapath

import (
	"context"
	"slices"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath/internal/kernel"
	"github.com/olfsim/olfsim/fixedpoint"
	"github.com/olfsim/olfsim/fixedpoint/simd"
)

// Engine returns an engine that uses the kernels of a level, which must not be above [simd.Best].
// Passes that no kernel covers go through [arch.Present]; the results are the same either way.
func Engine(level simd.Level) arch.Engine { return WideEngine(level, 1) }

// WideEngine is an [Engine] that shares the stages of large networks among some cores.
func WideEngine(level simd.Level, cores int) arch.Engine {
	return func(ctx context.Context, passes []arch.Pass) error {
		for waiting := slices.Clone(passes); len(waiting) > 0; {
			leader := waiting[0]
			shape, covered := shapeOf(leader)
			kernels, exist := kernel.For(level, shape.numbers)
			if !covered || !exist {
				if err := arch.Present(ctx, waiting[:1]); err != nil {
					return err
				}
				waiting = waiting[1:]
				continue
			}
			var together []arch.Pass
			waiting = slices.DeleteFunc(waiting, func(p arch.Pass) bool {
				other, covered := shapeOf(p)
				joins := covered && other == shape && p.Net.Spec.Topology.Equal(leader.Net.Spec.Topology)
				if joins {
					together = append(together, p)
				}
				return joins
			})
			if err := newBank(shape, kernels, together).run(ctx, cores); err != nil {
				return err
			}
		}
		return nil
	}
}

// Abreast returns how many networks of a spec are best given to an [Engine] at once: enough to
// share work and hide latency, and few enough to stay in the second cache.
func Abreast(spec arch.Spec) int {
	const cacheValues, analogValues = 1 << 17, 1 << 13
	if spec.Hardware == arch.Analog { // which has more work of its own to overlap, and keeps the noise of a block
		return min(max(analogValues/(slices.Max(spec.Topology.Subnets)*spec.Dim), 1), 4)
	}
	return min(max(cacheValues/((spec.Topology.Weights()+kernel.Block)*spec.Dim), 1), 16)
}

// Kin is alike for specs whose networks can mostly run side by side.
type Kin struct {
	hardware               arch.Hardware
	topology               string
	epochs                 int
	long, inBytes, dithers bool
}

// KinOf returns a spec's kin.
func KinOf(spec arch.Spec) Kin {
	learner := spec.Learner()
	kin := Kin{hardware: learner.Hardware, topology: spec.Topology.String(), epochs: spec.Epochs}
	if spec.Hardware == arch.Fixed {
		kin.long, kin.dithers = spec.Formats[0][arch.Distance].Width > 32, spec.Rounding == fixedpoint.Stochastic
		kin.inBytes = fitsBytes(spec.Formats[0][arch.Input].Width, spec.Dim) && slices.Max(spec.Topology.Subnets) >= kernel.TileCells
	}
	return kin
}

// shape is what passes must share, besides their topology, to run in one bank.
type shape struct {
	numbers   kernel.Numbers
	learning  int
	narrows   bool // its distances
	dim, cues int
}

// shapeOf also reports whether the kernels cover the pass.
func shapeOf(p arch.Pass) (s shape, covered bool) {
	s = shape{dim: p.Net.Spec.Dim, cues: p.To - p.From}
	if p.Learns() {
		s.learning = kernel.Plain
	}
	path, covered := p.Net.Path.(packer)
	return s, covered && path.refine(&s, p.Mode)
}

// packer is a datapath whose state can move into the kernels' memory and back.
type packer interface {
	// refine completes a shape, and reports whether kernels cover this datapath in this mode.
	refine(s *shape, mode arch.Mode) bool
	// pack sets up a job, and whatever its stage needs to know. It returns the way back.
	pack(stage int, mode arch.Mode, shared *kernel.Stage, job *kernel.Job) (unpack func())
}
