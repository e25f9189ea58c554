package main

import (
	"math"

	"github.com/mmcloughlin/avo/reg"
)

// This file emits the kernels for words that outgrow int16. A lane is an int32, and a distance an int64.

// wideSaturator returns a clamp to the job's word, which counts what it changes.
func (n *network) wideSaturator() func(vector) vector {
	least, most := n.broadcast32(n.job("MinWide")), n.broadcast32(n.job("MaxWide"))
	return func(v vector) vector {
		clamped := n.do(n.VPMINSD, most, n.do(n.VPMAXSD, least, v))
		changes := n.do(n.VCVTDQ2PS, n.do(n.VPSUBD, clamped, v))
		n.countUnequalFloats(changes, n.zeroVector(), n.job("Saturated"))
		return clamped
	}
}

func (n *network) quantize() {
	n.kernel("quantize", "for each job and cue: bulb[cue] × InputScale, rounded and saturated", func() {
		n.eachJob(func() {
			saturate, scale, ceiling := n.wideSaturator(), n.broadcast32(n.job("InputScale")), n.float(math.MaxInt32/2)
			n.eachOfBulb(func(scalar) replacer {
				return func(x vector) vector {
					return saturate(n.do(n.VCVTPS2DQ, n.clip(n.times(x, scale), n.xor(n.literal(signBit), ceiling), ceiling)))
				}
			})
		})
	})
}

func (n *network) rescaleWide() {
	n.kernel("rescaleWide", "for each job and cue: bulb[cue] *= Gains[cue], plus GainBias, shifted down by GainFrac and saturated", func() {
		n.eachJob(func() {
			widened := func(field string) vector { return n.do(n.VPSRLQ, imm8(32), n.broadcast32(n.job(field))) }
			saturate, bias, frac, lowHalves := n.wideSaturator(), widened("GainBias"), widened("GainFrac"), n.constant64(math.MaxUint32)
			n.eachOfBulb(func(cue scalar) replacer {
				gain := n.broadcast32(n.job("Gains").Idx(cue, 4))
				product := func(x vector) vector { return n.do(n.VPSRLVQ, frac, n.do(n.VPADDQ, bias, n.do(n.VPMULDQ, gain, x))) }
				return func(x vector) vector {
					return saturate(n.or(n.and(lowHalves, product(x)), n.do(n.VPSLLQ, imm8(32), product(n.do(n.VPSRLQ, imm8(32), x)))))
				}
			})
		})
	})
}

func (n *network) sampleWide() {
	n.kernel("sampleWideDirect", "as sampleShortDirect; and Distances[cue] = the winner's", func() {
		n.count(n.stage("Cues"), 1, func(cue scalar) {
			n.eachGroup(cue, func(count int, cell, index scalar) {
				n.VMOVUPS(n.wideDistances(count, cue, cell), at(n.load(n.job("Table"))).Idx(index, 8))
			})
			n.eachJob(func() { n.competeWide(cue) })
			n.choose(n.stage("Learning"), frozen, plain, func(learning int) { n.eachJob(func() { n.feedBackWide(cue, learning) }) })
		})
	})
}

func (n *network) wideDistances(count int, cue, cell scalar) vector {
	bulb, weights, sums := n.row(n.job("Bulb"), cue), n.row(n.job("Weights"), cell), n.zeroVectors(count)
	n.repeat("chunk", n.stage("Chunks"), func() {
		n.eachPart(func(offset int) {
			x := n.loadVector(at(bulb).Offset(offset))
			for cell, sum := range sums {
				even := n.do(n.VPSUBD, at(weights).Offset(cell*chunkBytes+offset), x)
				odd := n.do(n.VPSRLQ, imm8(32), even)
				n.VPADDQ(n.do(n.VPADDQ, n.do(n.VPMULDQ, even, even), n.do(n.VPMULDQ, odd, odd)), sum, sum)
			}
		})
		n.nextBulbChunk(bulb)
		n.ADDQ(n.held(n.stage("Stride")), weights)
	})
	return n.foldPairs(n.VPADDQ, sums)
}

// competeWide takes the cells one by one, as a score needs 128 bits.
func (n *network) competeWide(cue scalar) {
	first, distances, wins := n.load32(n.job("Firsts").Idx(cue, 4)), n.load(n.job("Table")), n.load(n.job("Wins"))
	n.LEAQ(at(wins).Idx(first, 8), wins)
	index, winner, high, low := n.zeroScalar(), n.zeroScalar(), n.load(imm32(math.MaxInt32)), n.zeroScalar()
	n.loop("cell", n.JLT, func() {
		n.MOVQ(at(distances).Idx(index, 8), reg.RAX)
		n.MULQ(at(wins).Idx(index, 8))
		borrow := n.load(reg.RDX)
		n.CMPQ(reg.RAX, low)
		n.SBBQ(high, borrow)
		n.CMOVQCS(reg.RAX, low)
		n.CMOVQCS(reg.RDX, high)
		n.CMOVQCS(index, winner)
		n.INCQ(index)
		n.CMPQ(index, n.stage("Subnet"))
	})
	n.MOVQ(n.load(at(distances).Idx(winner, 8)), n.job("Distances").Idx(cue, 8))
	n.ADDQ(first, winner)
	n.MOVL(winner.As32(), n.job("Cells").Idx(cue, 4))
}

// feedBackWide keeps whole stored weights in Guards.
func (n *network) feedBackWide(cue scalar, learning int) {
	winner := n.load32(n.job("Cells").Idx(cue, 4))
	if learning != frozen {
		n.countWin(cue, winner)
	}
	bulb, weights, stored := n.row(n.job("Bulb"), cue), n.row(n.job("Weights"), winner), n.row(n.job("Guards"), winner)
	constant := func(field string) vector { return n.broadcast32(n.job(field)) }
	n.repeat("chunk", n.stage("Chunks"), func() {
		n.eachPart(func(offset int) {
			residual := n.do(n.VPSUBD, at(weights).Offset(offset), n.loadVector(at(bulb).Offset(offset)))
			if n.VMOVUPS(residual, at(bulb).Offset(offset)); learning == frozen {
				return
			}
			step := n.do(n.VPSRAVD, constant("StepDrop"), n.do(n.VPADDD, constant("StepBias"), n.do(n.VPMULLD, constant("WideRate"), residual)))
			sum := n.do(n.VPADDD, at(stored).Offset(offset), step)
			n.VMOVUPS(sum, at(stored).Offset(offset))
			n.VMOVUPS(n.do(n.VPSRAVD, constant("GuardShift"), sum), at(weights).Offset(offset))
		})
		n.nextBulbChunk(bulb)
		n.ADDQ(n.held(n.stage("Stride")), weights)
		n.ADDQ(n.held(n.stage("Stride")), stored)
	})
}
