package experiments

import (
	"context"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
	"github.com/olfsim/olfsim/fixedpoint/simd"
)

// Fit works out everything that a design leaves to the data, shift gains included.
func (t *Task) Fit(ctx context.Context, d arch.Design) (arch.Spec, error) {
	if d.Rescale == arch.Shift && d.Gains == nil {
		var err error
		if d.Gains, err = t.shiftGains(ctx, datapath.Engine(simd.Best()), d.Reference()); err != nil {
			return arch.Spec{}, err
		}
	}
	return t.fit(d)
}

// Ranges trains a fixed-point design once, and returns what its signals held on the way.
func (t *Task) Ranges(ctx context.Context, spec arch.Spec, seed uint64) (datapath.Ranges, error) {
	net, err := datapath.NewNetwork(spec, seed)
	if err != nil {
		return nil, err
	}
	ranges, err := datapath.RecordRanges(net)
	if err == nil {
		_, err = arch.Train(ctx, arch.Present, []*arch.Network{net}, t.Train.Vectors)
	}
	return ranges, err
}
