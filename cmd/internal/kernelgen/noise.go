package main

import "github.com/olfsim/olfsim/analogsim"

// rekey is analogsim.Uniform.Rekey for every source. Padding gets the state 0, all of whose draws are 0.
func (n *network) rekey() {
	mix, step := n.literal(analogsim.ComponentMix), n.load32(n.stage("CounterStep"))
	lanes, present, source := n.load(n.stage("Lanes")), n.load(n.stage("Present")), n.load(n.stage("Sources"))
	chunks := n.load(n.stage("Chunks"))
	n.repeat("source", n.stage("Sources").Offset(sliceLength), func() {
		counter, states, chunk := n.broadcast32(symbol("Source_Counter", source)), n.load(symbol("Source_States", source)), n.zeroScalar()
		n.ADDL(step.As32(), symbol("Source_Counter", source))
		n.repeat("chunk", chunks, func() {
			n.eachPart(func(offset int) {
				in := func(table scalar) mem { return at(table).Idx(chunk, 1).Offset(offset) }
				n.VMOVUPS(n.and(in(present), n.hash(n.do(n.VPADDD, in(lanes), counter), mix)), in(states))
			})
			n.ADDQ(imm8(chunkBytes), chunk)
		})
		n.LEAQ(symbol("Source__size", source), source)
	})
}

func (n *network) hash(counter, mix vector) vector {
	state := n.do(n.VPMULLD, mix, n.xor(n.do(n.VPSRLD, imm8(16), counter), counter))
	return n.xor(n.do(n.VPSRLD, imm8(15), state), state)
}

// noise walks the chunks of one job's generator states. A nil noise adds nothing.
type noise struct {
	*network
	states      scalar
	multipliers []func() vector
	unit        vector
}

// newNoise returns the noise of some draws. The first is a constant of go_asm.h, plus an index if that is not nil.
func (n *network) newNoise(first string, index scalar, draws int) *noise {
	if n.numbers != noisy {
		return nil
	}
	s, table := &noise{network: n, states: n.load(n.job("States"))}, n.load(n.stage("Multipliers"))
	if index != nil {
		n.LEAQ(at(table).Idx(index, 4), table)
	}
	s.unit = n.broadcast32(n.job("NoiseUnit"))
	for draw := range draws {
		load := func() vector { return n.broadcast32(symbol("4*const_"+first, table).Offset(4 * draw)) }
		if n.avx512 { // which has registers to keep them in
			multiplier := load()
			load = func() vector { return multiplier }
		}
		s.multipliers = append(s.multipliers, load)
	}
	return s
}

// part returns analogsim.Uniform.Add for one part of the current chunk.
// Fusing the sum is safe, since the product is exact.
func (s *noise) part(offset int) func(v vector, draw int) vector {
	if s == nil {
		return func(v vector, _ int) vector { return v }
	}
	state := s.loadVector(at(s.states).Offset(offset))
	return func(v vector, draw int) vector {
		s.VFMADD231PS(s.unit, s.do(s.VCVTDQ2PS, s.do(s.VPMULLD, s.multipliers[draw](), state)), v)
		return v
	}
}

func (s *noise) nextChunk() {
	if s != nil {
		s.ADDQ(imm8(chunkBytes), s.states)
	}
}
