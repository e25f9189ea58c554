package main

import (
	"fmt"

	"github.com/olfsim/olfsim/analogsim"
)

// This file emits the analog datapath. Each function names the method of that which it equals.

// chip walks a job's chip along a row, a chunk at a time.
type chip struct {
	*network
	pointer, lines scalar
}

func (n *network) newChip() chip {
	c := chip{network: n, pointer: n.load(n.job("Chip"))}
	c.lines = n.load(c.field("Lines"))
	return c
}

func (c chip) field(name string) mem { return symbol("Chip_"+name, c.pointer) }

func (c chip) constant(name string) vector { return c.broadcast32(c.field(name)) }

// when runs body if one of the chip's flags is set.
func (c chip) when(flag string, body func()) {
	c.CMPB(c.field(flag), imm8(0))
	c.unless(c.JEQ, body)
}

func (c chip) line(row string, offset int) mem {
	return symbol("const_"+row+"*const_ChunkBytes", c.lines).Offset(offset)
}

// pass is analogsim.Line.Pass.
func (c chip) pass(row string, offset int, x vector) vector {
	return c.plus(c.times(x, c.line(row, offset)), c.line(row, offset+chunkBytes))
}

func (c chip) nextChunk() { c.LEAQ(symbol("const_LineRows*const_ChunkBytes", c.lines), c.lines) }

// eachOfBlock replaces each part of each cue of every job's bulb, and counts saturations.
func (n *network) eachOfBlock(body func(c chip, cue scalar, offset int, x vector, saturated scalar) vector) {
	n.eachJob(func() {
		c, bulb, saturated := n.newChip(), n.load(n.job("Bulb")), n.zeroScalar()
		n.repeat("chunk", n.stage("Chunks"), func() {
			row := n.load(bulb)
			n.eachCue(1, func(cue scalar) {
				n.eachPart(func(offset int) {
					n.VMOVUPS(body(c, cue, offset, n.loadVector(at(row).Offset(offset)), saturated), at(row).Offset(offset))
				})
				n.ADDQ(imm8(chunkBytes), row)
			})
			n.nextBulbChunk(bulb)
			c.nextChunk()
		})
		n.ADDQ(saturated, n.job("Saturated"))
	})
}

// convert is Sense.
func (n *network) convert() {
	n.kernel("convert", "for each job and cue: bulb[cue] = inputs.Pass(DAC.ToAnalog(bulb[cue]))", func() {
		n.eachOfBlock(func(c chip, _ scalar, offset int, x vector, saturated scalar) vector {
			dac := converter{n.emitter, c.field("DAC")}
			clipped := dac.limit(x)
			n.countUnequalFloats(x, clipped, saturated)
			return c.pass("InputRow", offset, dac.bend(dac.round(clipped)))
		})
	})
}

// amplify is Rescale.
func (n *network) amplify() {
	n.kernel("amplify", "for each job and cue: bulb[cue] = Amplifier.Clip(bulb[cue] × Amplifier.Gain(Gains[cue]))", func() {
		amplifier := func(c chip, name string) vector {
			return n.broadcast32(c.field("Amplifier").Offset(offsetOf[analogsim.Amplifier](name)))
		}
		n.eachJob(func() {
			c := n.newChip()
			n.eachCue(n.bytes/4, func(cue scalar) {
				wanted := n.loadVector(n.job("Gains").Idx(cue, 4))
				n.VMOVUPS(n.do(n.VDIVPS, n.plus(n.times(wanted, amplifier(c, "Error")), n.float(1)), wanted), n.job("TrueGains").Idx(cue, 4))
			})
		})
		n.eachOfBlock(func(c chip, cue scalar, _ int, x vector, saturated scalar) vector {
			x, limit := n.times(x, n.broadcast32(n.job("TrueGains").Idx(cue, 4))), amplifier(c, "Limit")
			clipped := n.clip(x, n.xor(n.literal(signBit), limit), limit)
			n.countUnequalFloats(x, clipped, saturated)
			return clipped
		})
	})
}

// hold is Sample. It also draws the noise of the methods that follow, which keeps it off their
// chains of dependent instructions.
func (n *network) hold() {
	n.kernel("hold", "for each job and cue: bulb[cue] += noise; Energies[cue] = ‖bulb[cue]‖²; States[cue] = the other draws", func() {
		n.eachJob(func() {
			c, normal, multipliers := n.newChip(), n.normals(), n.load(n.stage("Multipliers"))
			words := func(draw string, state vector) vector {
				return n.multiplyBroadcast32(symbol("4*const_"+draw, multipliers), state)
			}
			n.rekeyBlock(c, func(state vector, sd, x mem) { n.VMOVUPS(n.plus(n.times(normal(words("HoldDraw", state)), sd), x), x) })
			c.when("Jitters", func() {
				n.eachState(func(state vector, x mem, _ func(string) mem) {
					n.VMOVUPS(n.plus(n.times(n.do(n.VCVTDQ2PS, words("JitterDraw", state)), c.constant("JitterUnit")), x), x)
				})
			})
			c.when("Noisy", func() {
				n.eachState(func(state vector, _ mem, noise func(string) mem) {
					n.VMOVUPS(normal(words("ReadDraw", state)), noise("Read"))
				})
			})
			n.CMPQ(n.stage("Learning"), imm8(stochastic))
			n.unless(n.JNE, func() {
				unit := n.float(0x1p-32)
				n.eachState(func(state vector, _ mem, noise func(string) mem) {
					n.VMOVUPS(n.times(n.do(n.VCVTDQ2PS, words("PulseDraw", state)), unit), noise("Pulse"))
					n.VMOVUPS(normal(words("CycleDraw", state)), noise("Cycle"))
				})
			})
			n.eachCue(n.group(), func(cue scalar) { n.VMOVUPS(n.lowHalves(n.bulbSquares(cue)), n.job("Energies").Idx(cue, 4)) })
			drawn := n.load32(n.stage("CounterStep"))
			n.IMULQ(n.stage("Cues"), drawn)
			n.ADDL(drawn.As32(), n.job("Counter"))
		})
	})
}

// cuesAbreast is as many as there are registers for.
func (n *network) cuesAbreast() int {
	if n.avx512 {
		return 4
	}
	return 2
}

// eachOfJob goes through the parts of a job's bulb and noises. For each, column returns what is
// done with a group of cues.
func (n *network) eachOfJob(column func(offset int) func(bulb, draws mem), nextChunk func()) {
	bulb, draws := n.load(n.job("Bulb")), n.load(n.job("States"))
	n.repeat("chunk", n.stage("Chunks"), func() {
		n.eachPart(func(offset int) {
			body, row, out := column(offset), n.load(bulb), n.load(draws)
			n.count(n.stage("Cues"), n.cuesAbreast(), func(scalar) {
				body(at(row).Offset(offset), at(out).Offset(offset))
				n.ADDQ(imm32(n.cuesAbreast()*chunkBytes), row)
				n.LEAQ(drawn(at(out), n.cuesAbreast(), "State"), out)
			})
		})
		n.nextBulbChunk(bulb)
		n.nextDrawsChunk(draws)
		nextChunk()
	})
}

// rekeyBlock is analogsim.Uniform.Rekey for each cue, and then body.
func (n *network) rekeyBlock(c chip, body func(state vector, holdSD, x mem)) {
	lanes, present := n.load(n.stage("Lanes")), n.load(n.stage("Present"))
	n.eachOfJob(func(offset int) func(bulb, draws mem) {
		counter := n.do(n.VPADDD, at(lanes).Offset(offset), n.broadcast32(n.job("Counter")))
		return func(bulb, draws mem) {
			counters, step := []vector{counter}, n.broadcast32(n.stage("CounterStep"))
			for cue := range n.cuesAbreast() {
				counters = append(counters, n.do(n.VPADDD, step, counters[cue]))
			}
			n.interleave(n.cuesAbreast(), func(cue int) {
				state := n.and(at(present).Offset(offset), n.hash(counters[cue], n.literal(analogsim.ComponentMix)))
				n.VMOVUPS(state, drawn(draws, cue, "State"))
				body(state, c.line("HoldRow", offset), bulb.Offset(cue*chunkBytes))
			})
			n.VMOVAPS(counters[len(counters)-1], counter)
		}
	}, func() {
		c.nextChunk()
		n.ADDQ(imm8(chunkBytes), lanes)
		n.ADDQ(imm8(chunkBytes), present)
	})
}

// eachState runs body on each part of each cue, once rekeyBlock has.
func (n *network) eachState(body func(state vector, x mem, noise func(name string) mem)) {
	n.eachOfJob(func(int) func(bulb, draws mem) {
		return func(bulb, draws mem) {
			n.interleave(n.cuesAbreast(), func(cue int) {
				body(n.loadVector(drawn(draws, cue, "State")), bulb.Offset(cue*chunkBytes), func(name string) mem { return drawn(draws, cue, name) })
			})
		}
	}, func() {})
}

// drawn addresses one of the noises that hold drew, so many cues on from a pointer.
func drawn(draws mem, cue int, name string) mem {
	draws.Symbol.Name = fmt.Sprintf("const_%sNoise*const_ChunkBytes+%d*const_Noises*const_ChunkBytes", name, cue)
	return draws
}

func (n *network) nextDrawsChunk(draws scalar) {
	n.LEAQ(symbol("const_BulbRows*const_Noises*const_ChunkBytes", draws), draws)
}
