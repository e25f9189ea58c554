// Package datapath holds the arithmetic that the loop of package arch runs on: floating point,
// with or without the paper's noise, and fixed point as docs/datapath.md specifies it.
//
// [NewNetwork] builds a network on the datapath that its design names. [Engine] runs networks
// through SIMD kernels, which give the same bits as the plain loop.
package datapath

import "github.com/olfsim/olfsim/arch"

// NewNetwork returns an untrained network for a spec that [arch.Design.Fit] made.
func NewNetwork(spec arch.Spec, seed uint64) (*arch.Network, error) {
	if spec.Hardware != arch.Fixed {
		return arch.NewNetwork(spec, seed, newFloat(spec)), nil
	}
	path, err := newFixed(spec, seed)
	if err != nil {
		return nil, err
	}
	return arch.NewNetwork(spec, seed, path), nil
}
