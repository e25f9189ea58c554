package main

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/olfsim/olfsim/analogsim"
	"github.com/olfsim/olfsim/analogsim/random"
)

// rekey is random.Stream.Uint32 and then analogsim.Uniform.Rekey, for every job.
// Padding gets the state 0, all of whose draws are 0.
func (n *network) rekey() {
	mix := n.constant32(analogsim.ComponentMix)
	mix1, mix2 := n.load(operand.U64(random.Mix1)), n.load(operand.U64(random.Mix2))
	lanes, present := n.load(n.stage("Lanes")), n.load(n.stage("Present"))
	n.eachJob(func() {
		word := n.load(n.job("Counter"))
		n.ADDQ(n.load(n.job("CounterStep")), n.job("Counter"))
		n.xorShift(n.SHRQ, 30, word)
		n.IMULQ(mix1, word)
		n.xorShift(n.SHRQ, 27, word)
		n.IMULQ(mix2, word)
		n.xorShift(n.SHRQ, 31, word)
		n.SHRQ(imm8(32), word)
		key := n.spread32(word)

		states, chunk := n.load(n.job("States")), n.zeroScalar()
		n.repeat("chunk", n.stage("Chunks"), func() {
			n.eachPart(func(offset int) {
				in := func(table scalar) mem { return at(table).Idx(chunk, 1).Offset(offset) }
				state := n.do(n.VPADDD, in(lanes), key)
				state = n.do(n.VPMULLD, mix, n.xor(n.do(n.VPSRLD, imm8(16), state), state))
				state = n.xor(n.do(n.VPSRLD, imm8(15), state), state)
				n.VMOVUPS(n.and(in(present), state), in(states))
			})
			n.ADDQ(imm8(chunkBytes), chunk)
		})
	})
}

func (n *network) xorShift(shift func(...op), places int, word scalar) {
	shifted := n.load(word)
	shift(imm8(places), shifted)
	n.XORQ(shifted, word)
}

// noise walks the chunks of one job's generator states. A nil noise adds nothing.
type noise struct {
	*network
	states, multipliers scalar
	unit                vector
}

// newNoise returns noise whose draws are counted on from a cell's index, if that is not nil.
func (n *network) newNoise(index scalar) *noise {
	multipliers := n.load(n.stage("Multipliers"))
	if index != nil {
		n.LEAQ(at(multipliers).Idx(index, 4), multipliers)
	}
	return &noise{network: n, states: n.load(n.job("States")), multipliers: multipliers, unit: n.broadcast32(n.job("NoiseUnit"))}
}

// part returns analogsim.Uniform.Add for one part of the current chunk. The draw is a constant
// of go_asm.h plus a number. Fusing the sum is safe, since the product is exact.
func (s *noise) part(offset int) func(v vector, draw string, plus int) vector {
	if s == nil {
		return func(v vector, _ string, _ int) vector { return v }
	}
	state := s.loadVector(at(s.states).Offset(offset))
	return func(v vector, draw string, plus int) vector {
		multiplier := s.broadcast32(symbol("4*"+draw, s.multipliers).Offset(4 * plus))
		s.VFMADD231PS(s.unit, s.do(s.VCVTDQ2PS, s.do(s.VPMULLD, multiplier, state)), v)
		return v
	}
}

func (s *noise) nextChunk() {
	if s != nil {
		s.ADDQ(imm8(chunkBytes), s.states)
	}
}
