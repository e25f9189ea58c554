package experiments

import (
	"context"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
)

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
