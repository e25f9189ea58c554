package main

import (
	"math"

	"github.com/mmcloughlin/avo/reg"
)

// This file emits the kernels for words that outgrow int16. A lane is an int32, and a distance an int64.

// wideSaturator returns a clamp to the job's word. It counts the lanes of v that are beyond that,
// and clamps those of a second register, which may have wrapped.
func (n *network) wideSaturator(count string) func(v, wrapped vector) vector {
	least, most := n.broadcast32(n.job("MinWide")), n.broadcast32(n.job("MaxWide"))
	clamp := func(v vector) vector { return n.do(n.VPMINSD, most, n.do(n.VPMAXSD, least, v)) }
	return func(v, wrapped vector) vector {
		n.countUnequalFloats(n.do(n.VCVTDQ2PS, n.do(n.VPSUBD, clamp(v), v)), n.zeroVector(), n.job(count))
		return clamp(wrapped)
	}
}

// biasOf looks up what rounding adds to each lane, given a register with its sign and one with its kept bits.
func (n *network) biasOf(biases, signs, kept vector) vector {
	return n.do(n.VPERMILPS, n.do(n.VPADDD, n.do(n.VPADDD, kept, kept), n.do(n.VPSRLD, imm8(31), signs)), biases)
}

func (n *network) quantize() {
	n.kernel("quantize", "for each job and cue: bulb[cue] × InputScale, rounded and saturated", func() {
		n.eachJob(func() {
			saturate, scale, ceiling := n.wideSaturator("Saturated"), n.broadcast32(n.job("InputScale")), n.float(math.MaxInt32/2)
			n.eachOfBulb(func(scalar) replacer {
				return func(x vector) vector {
					rounded := n.do(n.VCVTPS2DQ, n.clip(n.times(x, scale), n.xor(n.literal(signBit), ceiling), ceiling))
					return saturate(rounded, rounded)
				}
			})
		})
	})
}

// rescaleWide takes a word's last GainFrac bits apart from the rest, so that both products fit a lane.
func (n *network) rescaleWide() {
	n.kernel("rescaleWide", "for each job and cue: bulb[cue] *= Gains[cue], less GainFrac bits, wrapped or saturated", func() {
		n.eachJob(func() {
			saturate, frac, biases := n.wideSaturator("Clipped"), n.broadcast32(n.job("GainFrac")), n.broadcast128(n.job("GainBiases"))
			least, wraps, upper := n.broadcast32(n.job("MinWide")), n.broadcast32(n.job("WrapMask")), n.do(n.VPSLLVD, frac, n.literal(math.MaxUint32))
			n.eachOfBulb(func(cue scalar) replacer {
				gain := n.broadcast32(n.job("Gains").Idx(cue, 4))
				return func(x vector) vector {
					high, low := n.do(n.VPMULLD, gain, n.do(n.VPSRAVD, frac, x)), n.do(n.VPMULLD, gain, n.do(n.VANDNPS, x, upper))
					kept := func(low vector) vector { return n.do(n.VPADDD, high, n.do(n.VPSRAVD, frac, low)) }
					rounded := kept(n.do(n.VPADDD, low, n.biasOf(biases, x, kept(low))))
					return saturate(rounded, n.do(n.VPADDD, least, n.and(wraps, n.do(n.VPSUBD, least, rounded))))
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
	var rate, drop, guard, biases vector
	if learning != frozen {
		rate, drop, guard = n.broadcast32(n.job("WideRate")), n.broadcast32(n.job("StepDrop")), n.broadcast32(n.job("GuardShift"))
		biases = n.broadcast128(n.job("StepBiases"))
	}
	n.repeat("chunk", n.stage("Chunks"), func() {
		n.eachPart(func(offset int) {
			residual := n.do(n.VPSUBD, at(weights).Offset(offset), n.loadVector(at(bulb).Offset(offset)))
			if n.VMOVUPS(residual, at(bulb).Offset(offset)); learning == frozen {
				return
			}
			exact := n.do(n.VPMULLD, rate, residual)
			step := n.do(n.VPSRAVD, drop, n.do(n.VPADDD, exact, n.biasOf(biases, residual, n.do(n.VPSRAVD, drop, exact))))
			sum := n.do(n.VPADDD, at(stored).Offset(offset), step)
			n.VMOVUPS(sum, at(stored).Offset(offset))
			n.VMOVUPS(n.do(n.VPSRAVD, guard, sum), at(weights).Offset(offset))
		})
		n.nextBulbChunk(bulb)
		n.ADDQ(n.held(n.stage("Stride")), weights)
		n.ADDQ(n.held(n.stage("Stride")), stored)
	})
}
