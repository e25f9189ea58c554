package clocked

import (
	"context"
	"math/bits"
	"slices"
)

// Cue is what a circuit is sent for one row.
type Cue struct {
	Readings          []int64
	Learn, Conscience bool
}

// Answer is what it sends back.
type Answer struct {
	Code  []int
	Class int32
}

// Drive sends cues to a machine as the exported testbench does, and returns the answers and the
// clocks that they took. A seed other than 0 stalls both streams about half the time.
// Watch, which may be nil, sees the ports before each edge.
func Drive(ctx context.Context, m *Machine, cues []Cue, stallSeed uint16, watch func(*Inputs)) (answers []Answer, cycles int, err error) {
	in, stalls, sent := &Inputs{}, stallSeed, 0 // sent counts whole cues
	for ; len(answers) < len(cues); cycles++ {
		if in.Ready = stalls&(1<<5) == 0; m.State == Load && sent < len(cues) {
			in.Data, in.Learn, in.Conscience = m.beat(cues[sent].Readings), cues[sent].Learn, cues[sent].Conscience
		}
		if watch != nil {
			watch(in)
		}
		taken := in.Valid && m.State == Load
		if m.State == Send && in.Ready {
			if answers = append(answers, Answer{Code: slices.Clone(m.Code), Class: m.Class}); ctx.Err() != nil {
				return nil, 0, ctx.Err()
			}
		}
		if m.Clock(in); taken && m.State != Load {
			sent++
		}
		if taken || !in.Valid {
			in.Valid = stalls&1 == 0 && sent < len(cues)
		}
		stalls = stalls<<1 | uint16(bits.OnesCount16(stalls&0xb400)&1)
	}
	return answers, cycles, nil
}
