package main

import "fmt"

// This file emits the analog datapath's work on one cue. Each step is a long chain of dependent
// instructions, so all the jobs take one step before any takes the next.

// These are kernel.Planes and kernel.Noises.
const planes, noises = 9, 4

// rows returns a pointer to the rows of an index, in a memory that has so many for each.
func (n *network) rows(memory mem, each int, index scalar) scalar {
	pointer := n.GP64()
	n.IMUL3Q(imm32(each*chunkBytes), index, pointer)
	n.ADDQ(memory, pointer)
	return pointer
}

// eachGroup runs body for each job and each group of the cells that compete.
func (n *network) eachGroup(cue scalar, body func(count int, cell, index scalar)) {
	at := func(count int, index scalar) {
		cell := n.load32(n.job("Firsts").Idx(cue, 4))
		n.ADDQ(index, cell)
		body(count, cell, index)
	}
	last, left := n.lastGroup(), n.load(n.stage("Subnet"))
	n.unless(n.JEQ, func() {
		n.eachJob(func() {
			index := n.zeroScalar()
			n.loop("group", n.JNE, func() {
				at(n.group(), index)
				n.ADDQ(imm8(n.group()), index)
				n.CMPQ(index, last)
			})
		})
	})
	n.SUBQ(last, left)
	n.choose(left, 1, n.group(), func(count int) { n.eachJob(func() { at(count, last) }) })
}

// columnSums returns the sums of squares of a term of the bulb and a plane, for count cells.
func (n *network) columnSums(count int, cue, cell scalar, plane string, term func(vector, op) vector) vector {
	bulb, cells := n.row(n.job("Bulb"), cue), n.rows(n.job("Weights"), planes, cell)
	return n.sumSquares(count, func(offset int) func(int) vector {
		x := n.loadVector(at(bulb).Offset(offset))
		return func(cell int) vector {
			return term(x, symbol(fmt.Sprintf("const_%sPlane*const_ChunkBytes+%d*const_Planes*const_ChunkBytes", plane, cell), cells).Offset(offset))
		}
	}, func() {
		n.nextBulbChunk(bulb)
		n.ADDQ(n.held(n.stage("Stride")), cells)
	})
}

// ofColumns loads a figure of each column. Like all of theirs, it is in the low halves of 64-bit lanes.
func (c chip) ofColumns(name string, cell scalar) vector {
	return c.do(c.VPMOVZXDQ, at(c.load(c.field(name))).Idx(cell, 4))
}

func (c chip) scratch(name string, index scalar) mem { return at(c.load(c.field(name))).Idx(index, 8) }

// measure is Distance, for every cell that competes. It leaves the scores in the chip.
func (n *network) measure(cue scalar) {
	n.eachGroup(cue, func(count int, cell, index scalar) {
		c := n.newChip()
		n.VMOVUPS(n.columnSums(count, cue, cell, "Weight", n.minus), c.scratch("Scores", index))
		c.when("Noisy", func() { n.VMOVUPS(n.columnSums(count, cue, cell, "Spread", n.times), c.scratch("Noises", index)) })
	})
	eachVector := func(body func(cell, index scalar)) {
		cell, index := n.load32(n.job("Firsts").Idx(cue, 4)), n.zeroScalar()
		n.loop("group", n.JLT, func() {
			body(cell, index)
			n.ADDQ(imm8(n.group()), cell)
			n.ADDQ(imm8(n.group()), index)
			n.CMPQ(index, n.stage("Subnet"))
		})
	}
	normal, multipliers := n.normals(), n.load(n.stage("Multipliers"))
	n.eachJob(func() {
		c := n.newChip()
		c.when("Noisy", func() {
			eachVector(func(cell, index scalar) {
				sd := n.do(n.VSQRTPS, n.plus(n.times(n.float(4), c.scratch("Noises", index)), c.ofColumns("BiasVariances", cell)))
				draws := n.do(n.VPMOVZXDQ, symbol("4*const_FirstColumnDraw", multipliers).Idx(index, 4))
				z := normal(n.multiplyBroadcast32(drawn(at(n.rows(n.job("States"), noises, cue)), 0, "State"), draws))
				n.VMOVUPS(n.times(sd, z), c.scratch("Noises", index))
			})
		})
	})
	n.eachJob(func() {
		c := n.newChip()
		eachVector(func(cell, index scalar) { n.VMOVUPS(c.decide(cue, cell, index), c.scratch("Scores", index)) })
	})
}

// decide returns the distances as the comparators or the ADCs take them.
func (c chip) decide(cue, cell, index scalar) vector {
	energy, distance := c.broadcast32(c.job("Energies").Idx(cue, 4)), c.plus(c.ofColumns("BiasErrors", cell), c.scratch("Scores", index))
	output := c.minus(energy, distance)
	miss := c.plus(c.plus(c.times(output, c.ofColumns("GainErrors", cell)), c.ofColumns("Offsets", cell)), c.scratch("Noises", index))
	c.VSUBPS(miss, distance, distance)
	c.when("Converts", func() {
		adc := converter{c.emitter, c.field("ADC")}
		level := adc.limit(c.times(c.plus(output, miss), c.constant("OverADCRange")))
		c.when("Bends", func() { c.VMOVAPS(adc.bend(level), level) })
		c.VSUBPS(c.times(adc.round(level), c.constant("ADCRange")), energy, distance)
	})
	return c.do(c.VMAXPS, c.constant("Floor"), distance)
}

// columnScores ends Distance.
func (n *network) columnScores(cell, index scalar) vector {
	score := n.times(n.do(n.VCVTDQ2PS, at(n.load(n.job("Wins"))).Idx(cell, 8)), n.newChip().scratch("Scores", index))
	ordered := n.xor(score, n.or(n.literal(signBit), n.do(n.VPSRAD, imm8(31), score)))
	return n.do(n.VPMULUDQ, n.broadcast64(n.stage("IndexSpan")), ordered)
}

// winnerPart is one register's worth of a job's winner.
type winnerPart struct {
	chip
	bulb, planes, draws scalar
	offset              int
}

func (w winnerPart) x() mem { return at(w.bulb).Offset(w.offset) }

func (w winnerPart) plane(name string) mem {
	return symbol("const_"+name+"Plane*const_ChunkBytes", w.planes).Offset(w.offset)
}

func (w winnerPart) bound(weight vector) vector {
	return w.clip(weight, w.plane("Low"), w.plane("High"))
}

func (w winnerPart) noise(name string) mem { return drawn(at(w.draws), 0, name).Offset(w.offset) }

func (n *network) eachWinnerPart(cue, winner scalar, body func(winnerPart)) {
	w := winnerPart{
		chip: n.newChip(), bulb: n.row(n.job("Bulb"), cue), planes: n.rows(n.job("Weights"), planes, winner), draws: n.rows(n.job("States"), noises, cue),
	}
	n.eachChunk(n.stage("Chunks"), func() {
		n.eachPart(func(offset int) {
			w.offset = offset
			body(w)
		})
	}, func() {
		n.nextBulbChunk(w.bulb)
		n.ADDQ(n.held(n.stage("Stride")), w.planes)
		n.nextDrawsChunk(w.draws)
		w.nextChunk()
	})
}

// readBack is FeedBack, and Learn as far as the count of pulses, which replaces their noise.
func (n *network) readBack(cue, winner scalar, learning int) {
	n.eachWinnerPart(cue, winner, func(p winnerPart) {
		w := n.loadVector(p.plane("Weight"))
		residual := n.minus(n.loadVector(p.x()), p.pass("ReaderRow", p.offset, n.plus(w, n.times(n.loadVector(p.noise("Read")), p.plane("Spread")))))
		if n.VMOVUPS(residual, p.x()); learning == frozen {
			return
		}
		wanted, leaked := n.times(residual, n.broadcast32(n.job("Alpha"))), n.minus(w, n.times(w, p.plane("Leak")))
		if learning == plain {
			n.VMOVUPS(p.bound(n.plus(leaked, wanted)), p.plane("Weight"))
			return
		}
		n.VMOVUPS(leaked, p.plane("Weight"))
		n.VMOVUPS(n.wholePulses(n.times(wanted, p.constant("OverStep")), p.noise("Pulse")), p.noise("Pulse"))
	})
}

// settle ends Learn.
func (n *network) settle(cue scalar, learning int) {
	winner := func() scalar { return n.load32(n.job("Cells").Idx(cue, 4)) }
	if learning == stochastic {
		n.eachJob(func() {
			n.eachWinnerPart(cue, winner(), func(p winnerPart) {
				moved := n.move(p.plane, n.loadVector(p.plane("Weight")), n.loadVector(p.noise("Pulse")), p.field("CycleNoise"), p.noise("Cycle"))
				n.VMOVUPS(p.bound(moved), p.plane("Weight"))
			})
		})
	}
	n.eachJob(func() {
		c := n.newChip()
		c.when("Noisy", func() {
			spread, least, most := n.octaves(n.load(c.field("Spreads"))), c.constant("LeastWeight"), c.constant("MostWeight")
			n.eachWinnerPart(cue, winner(), func(p winnerPart) {
				n.VMOVUPS(spread(n.clip(n.abs(n.loadVector(p.plane("Weight"))), least, most)), p.plane("Spread"))
			})
		})
	})
}
