package datapath

import (
	"errors"

	"github.com/olfsim/olfsim/arch"
)

// NewNetwork returns an untrained network for a spec that [arch.Design.Fit] made.
func NewNetwork(spec arch.Spec, seed uint64) (*arch.Network, error) {
	if spec.Hardware != arch.Fixed {
		return arch.NewNetwork(spec, seed, newFloat(spec)), nil
	}
	if spec.HasSensor() && spec.Sensor == nil {
		return nil, errors.New("the design takes raw readings, but its spec has no sensor")
	}
	path, err := newFixed(spec, seed)
	if err != nil {
		return nil, err
	}
	return arch.NewNetwork(spec, seed, path), nil
}
