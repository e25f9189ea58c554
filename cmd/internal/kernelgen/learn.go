package main

import "math"

// The values of kernel.Stage.Learning.
const (
	frozen = iota
	plain
	bounded
	stochastic
)

// feedBack subtracts each job's winner from its bulb, and lets the winner learn.
func (n *network) feedBack(cue scalar) {
	last := stochastic
	if n.isFloat() && n.numbers != analog {
		last = plain
	}
	n.choose(n.stage("Learning"), frozen, last, func(learning int) {
		if n.numbers == analog && learning == bounded { // whose chips have bounds of their own
			return
		}
		var minusOne vector
		if learning != frozen && !n.isFloat() {
			minusOne = n.constant32(math.MaxUint32)
		}
		n.eachJob(func() {
			winner := n.load32(n.job("Cells").Idx(cue, 4))
			if learning != frozen {
				n.countWin(cue, winner)
			}
			switch {
			case n.numbers == analog:
				n.readBack(cue, winner, learning)
			case n.isFloat():
				n.feedBackFloats(cue, winner, learning)
			default:
				n.feedBackInts(cue, winner, learning, minusOne)
			}
		})
		if n.numbers == analog && learning != frozen {
			n.settle(cue, learning)
		}
	})
}

func (n *network) countWin(cue, winner scalar) {
	wins, full, step, firsts := n.load(n.job("Wins")), n.job("WinFull"), n.job("WinStep"), n.job("Firsts")
	count := n.load(at(wins).Idx(winner, 8))
	n.CMPQ(count, full)
	n.rarely(n.JEQ, func() {
		cell, whole := n.load32(firsts.Idx(cue, 4)), n.load(step)
		n.NEGQ(whole)
		n.repeat("halve", n.stage("Subnet"), func() {
			halved := n.load(at(wins).Idx(cell, 8))
			n.SUBQ(whole, halved)
			n.SHRQ(imm8(1), halved)
			n.ANDQ(whole, halved)
			n.MOVQ(halved, at(wins).Idx(cell, 8))
			n.INCQ(cell)
		})
		n.MOVQ(at(wins).Idx(winner, 8), count)
	})
	n.ADDQ(step, count)
	n.MOVQ(count, at(wins).Idx(winner, 8))
}

func (n *network) feedBackFloats(cue, winner scalar, learning int) {
	bulb, weights := n.row(n.job("Bulb"), cue), n.weightRow(winner)
	const updateDraw, residualDraw = 0, 1 // as in package kernel
	source := n.newNoise("UpdateDraw", nil, 2)
	var alpha vector
	if learning != frozen {
		alpha = n.broadcast32(n.job("Alpha"))
	}
	n.eachChunk(n.stage("Chunks"), func() {
		n.eachPart(func(offset int) {
			x, w := at(bulb).Offset(offset), at(weights).Offset(offset)
			weight, addNoise := n.loadVector(w), source.part(offset)
			residual := n.difference(weight, n.loadVector(x))
			if learning != frozen {
				step := addNoise(n.do(n.VMULPS, alpha, residual), updateDraw)
				n.VMOVUPS(n.do(n.VADDPS, step, weight), w)
			}
			n.VMOVUPS(addNoise(residual, residualDraw), x)
		})
	}, func() {
		n.nextBulbChunk(bulb)
		n.ADDQ(n.held(n.stage("Stride")), weights)
		source.nextChunk()
	})
}

// feedBackInts treats a weight and its guard bits as one 32-bit number in two int16 lanes.
// It adds rate × residual to that, with the rounding bias, and clears what lies below the guard bits.
func (n *network) feedBackInts(cue, winner scalar, learning int, minusOne vector) {
	bulb, weights := n.row(n.job("Bulb"), cue), n.row(n.job("Weights"), winner)
	var guards scalar
	var rate, mask, bias vector
	var source *dither
	if learning != frozen {
		guards = n.row(n.job("Guards"), winner)
		rate, mask = n.broadcast32(n.job("Rate")), n.broadcast32(n.job("GuardMask"))
	}
	switch learning {
	case plain, bounded:
		bias = n.broadcast32(n.job("GuardBias"))
	case stochastic:
		source = n.stepDither()
	}
	n.eachChunk(n.stage("Chunks"), func() {
		n.eachPart(func(offset int) {
			x, w := at(bulb).Offset(offset), at(weights).Offset(offset)
			weight := n.loadVector(w)
			residual := n.difference(weight, n.loadVector(x))
			n.VMOVUPS(residual, x)
			if learning == frozen {
				return
			}
			g := at(guards).Offset(offset)
			guard := n.loadVector(g)
			if learning == stochastic {
				guard = n.or(source.bits(offset), guard)
			}
			low := n.do(n.VPMULLW, rate, residual)
			sum := n.do(n.VPADDW, low, guard)
			newWeight := n.do(n.VPADDW, n.do(n.VPMULHW, rate, residual), weight)
			n.addCarry16(sum, low, minusOne, newWeight)
			newGuard := n.and(mask, sum)
			if learning != stochastic {
				newGuard = n.or(bias, newGuard)
			}
			switch bound := n.bounder(newWeight, newGuard, mask); learning {
			case bounded:
				bound()
			case stochastic:
				n.CMPB(n.stage("Bounded"), imm8(0))
				n.rarely(n.JNE, bound)
			}
			n.VMOVUPS(newWeight, w)
			n.VMOVUPS(newGuard, g)
		})
	}, func() {
		n.nextBulbChunk(bulb)
		n.ADDQ(n.held(n.stage("Stride")), weights)
		if learning != frozen {
			n.ADDQ(n.held(n.stage("Stride")), guards)
		}
		if learning == stochastic {
			n.ADDQ(imm8(chunkBytes), source.lanes)
		}
	})
}

// bounder returns what saturates the current job's stored weights, which may be emitted out of line.
func (n *network) bounder(weights, guards, mask vector) func() {
	least, most, saturated := n.job("MinWeight"), n.job("MaxWeight"), n.job("Saturated")
	return func() {
		clamped := n.do(n.VPMINSW, n.broadcast32(most), n.do(n.VPMAXSW, n.broadcast32(least), weights))
		n.countUnequal16(clamped, weights, saturated)
		above := func(a, b vector) vector { return n.and(mask, n.do(n.VPSRAW, imm8(15), n.do(n.VPSUBW, a, b))) }
		n.VANDNPS(n.or(above(weights, clamped), guards), above(clamped, weights), guards)
		n.VMOVAPS(clamped, weights)
	}
}

// dither gives the random bits of stochastic rounding, as the type of that name in package datapath does.
type dither struct {
	*network
	lanes         scalar
	start, stride vector
}

func (n *network) stepDither() *dither {
	state := n.load32(n.job("Dither"))
	xorShift := func(shift func(...op), places imm8) {
		shifted := n.load(state).As32()
		shift(places, shifted)
		n.XORL(shifted, state.As32())
	}
	xorShift(n.SHLL, 13)
	xorShift(n.SHRL, 17)
	xorShift(n.SHLL, 5)
	n.MOVL(state.As32(), n.job("Dither"))
	return &dither{
		network: n, lanes: n.load(n.stage("Lanes")),
		start: n.do(n.VPBROADCASTW, n.job("Dither")), stride: n.do(n.VPBROADCASTW, n.job("Dither").Offset(2)),
	}
}

// bits returns the random bits of one part of the current chunk, just below the guard bits.
func (d *dither) bits(offset int) vector {
	bits := d.do(d.VPADDW, d.do(d.VPMULLW, at(d.lanes).Offset(offset), d.stride), d.start)
	return d.do(d.VPSRLW, d.job("GuardShift"), bits)
}
