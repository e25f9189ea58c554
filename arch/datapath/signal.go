package datapath

import (
	"cmp"

	"github.com/olfsim/olfsim/fixedpoint"
)

// signal takes exact raw values into one of the datapath's formats.
type signal struct {
	fit      fixedpoint.Caster
	lossless bool // so that there is nothing to do
	recorder *fixedpoint.Recorder

	// For the recorder: values as they are rounded, but not yet brought into range.
	round   fixedpoint.Caster
	unbound fixedpoint.Slice[int64]
}

// newSignal returns a signal for values with frac fraction bits.
func newSignal(frac int, to fixedpoint.Target) (*signal, error) {
	if frac <= to.Format.Frac {
		to.Rounding = fixedpoint.Floor // where no bit is dropped there is no rounder, even one that jams
	}
	s := &signal{}
	s.unbound.Format = fixedpoint.S(fixedpoint.MaxWidth, to.Format.Frac)
	var fitErr, roundErr error
	s.fit, fitErr = fixedpoint.NewCaster(frac, to)
	s.round, roundErr = fixedpoint.NewCaster(frac, fixedpoint.Target{Format: s.unbound.Format, Rounding: to.Rounding, Random: to.Random})
	return s, cmp.Or(fitErr, roundErr)
}

// take converts values in place, and returns how many overflowed.
func (s *signal) take(raws []int64) (overflows int) {
	if s.recorder != nil {
		s.unbound.Raw = append(s.unbound.Raw[:0], raws...)
		s.round.CastAll(s.unbound.Raw)
		fixedpoint.RecordAll(s.recorder, s.unbound)
	}
	if !s.lossless {
		_, overflows = s.fit.CastAll(raws)
	}
	return overflows
}

func (s *signal) isIdle() bool { return s.lossless && s.recorder == nil }

// takeOne converts a single value.
func (s *signal) takeOne(raw int64) int64 {
	if s.isIdle() {
		return raw
	}
	one := [1]int64{raw}
	s.take(one[:])
	return one[0]
}
