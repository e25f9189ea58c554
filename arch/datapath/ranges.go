package datapath

import (
	"errors"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/fixedpoint"
)

// Ranges holds, for each stage, a recorder for each signal that varies from cue to cue.
// They see values once these are rounded, but before overflow is handled.
type Ranges []map[arch.Signal]*fixedpoint.Recorder

// RecordRanges makes a fixed-point network record its signals from now on.
// It then runs in the plain loop.
func RecordRanges(n *arch.Network) (Ranges, error) {
	p, ok := n.Path.(*fixedPath)
	if !ok {
		return nil, errors.New("only the fixed datapath has formats to record")
	}
	p.ranges = make(Ranges, len(p.stages))
	for stage, s := range p.stages {
		p.ranges[stage] = map[arch.Signal]*fixedpoint.Recorder{}
		recorder := func(signal arch.Signal) *fixedpoint.Recorder {
			p.ranges[stage][signal] = &fixedpoint.Recorder{Format: s.formats[signal]}
			return p.ranges[stage][signal]
		}
		if input := recorder(arch.Input); stage > 0 {
			p.stages[stage-1].nextInput.recorder = input
		}
		s.weight.recorder, s.store.recorder = recorder(arch.Weight), recorder(arch.Stored)
		s.residual.recorder, s.distance.recorder = recorder(arch.Residual), recorder(arch.Distance)
		s.gain.norms, s.gain.gains = recorder(arch.Magnitude), recorder(arch.Gain)
	}
	return p.ranges, nil
}

func (p *fixedPath) recordCue(cue []float32) {
	const unboundBits = 53 // as many as convert handles exactly
	r := p.ranges[0][arch.Input]
	unbound := fixedpoint.SliceOf(fixedpoint.S(unboundBits, r.Format.Frac), p.scratch)
	convert(unbound.Raw, cue, unbound.Format)
	fixedpoint.RecordAll(r, unbound)
}

// recordRaw records a value with the recorder's own fraction bits, unless there is no recorder.
func recordRaw(r *fixedpoint.Recorder, raw int64) {
	if r != nil {
		fixedpoint.RecordAll(r, fixedpoint.SliceOf(fixedpoint.S(fixedpoint.MaxWidth, r.Format.Frac), []int64{raw}))
	}
}
