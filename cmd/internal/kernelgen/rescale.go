package main

import "math"

func (n *network) gainLaw() {
	n.kernel(n.gain(), "for each job and cue: Gains[cue] = clamp(numerator / (‖bulb[cue]‖ + offset))", func() {
		n.eachJobThat("Normalizes", func() {
			n.eachCue(n.group(), func(cue scalar) {
				gains := n.rawGains
				if n.isFloat() {
					gains = n.floatGains
				}
				n.VMOVUPS(gains(n.bulbSquares(cue)), n.job("Gains").Idx(cue, 4))
			})
		})
	})
}

// floatGains is arch.GainLaw.Gain.
func (n *network) floatGains(energies vector) vector {
	constant := func(field string) vector {
		v := n.halfVector()
		n.VBROADCASTSS(n.job(field), v)
		return v
	}
	gains := n.lowHalves(energies)
	n.VSQRTPS(gains, gains)
	n.VADDPS(constant("Offset"), gains, gains)
	n.VDIVPS(gains, constant("Numerator"), gains)
	n.VMAXPS(constant("MinGain"), gains, gains)
	n.VMINPS(constant("MaxGain"), gains, gains)
	return gains
}

// rawGains is the gain unit of package datapath. Below 2⁵², the floor of a float64 root or
// quotient of integers is the integer one.
func (n *network) rawGains(energies vector) vector {
	if n.numbers == short {
		energies = n.do(n.VPSRLQ, imm8(32), n.do(n.VPSLLQ, imm8(32), energies))
	}
	twoTo52 := n.constant64(math.Float64bits(1 << 52)) // whose last place is 1
	v := n.do(n.VSUBPD, twoTo52, n.or(twoTo52, energies))
	v = n.floor64(n.do(n.VSQRTPD, n.do(n.VMULPD, n.broadcast64(n.job("RootScale")), v)))
	v = n.do(n.VDIVPD, n.do(n.VADDPD, n.broadcast64(n.job("RawOffset")), v), n.broadcast64(n.job("RawNumerator")))
	v = n.do(n.VMINPD, n.broadcast64(n.job("MaxRawGain")), n.do(n.VMAXPD, n.broadcast64(n.job("MinRawGain")), v))
	gains := n.halfVector()
	if n.avx512 {
		n.VCVTTPD2DQ(v, gains)
	} else {
		n.VCVTTPD2DQY(v, gains)
	}
	return gains
}

func (n *network) rescale() {
	comment := "for each job and cue: bulb[cue] *= Gains[cue]"
	if !n.isFloat() {
		comment += ", plus GainBias, shifted down by GainFrac and saturated"
	}
	n.kernel("rescale"+n.word(), comment, func() {
		n.eachJobThat("Rescales", func() {
			if n.isFloat() {
				n.eachOfBulb(func(cue scalar) replacer {
					gain := n.broadcast32(n.job("Gains").Idx(cue, 4))
					return func(x vector) vector { return n.times(x, gain) }
				})
				return
			}
			words := n.newSaturator()
			multipliers := []func() func(cue scalar) replacer{n.wordMultiplier, n.shortMultiplier, n.shifter}
			n.choose(n.job("Products"), 0, len(multipliers)-1, func(kind int) {
				multiplier := multipliers[kind]()
				n.eachOfBulb(func(cue scalar) replacer {
					multiply := multiplier(cue)
					return func(x vector) vector { return words.clamp(multiply(x)) }
				})
			})
			words.report("Clipped")
		})
	})
}

// replacer gives the new value of a part of the bulb.
type replacer func(x vector) vector

// eachOfBulb replaces each part of each cue of a job's bulb.
func (n *network) eachOfBulb(ofCue func(cue scalar) replacer) {
	n.eachPartOfBulb(func(cue scalar) func(mem) {
		replace := ofCue(cue)
		return func(part mem) { n.VMOVUPS(replace(n.loadVector(part)), part) }
	})
}

func (n *network) eachPartOfBulb(ofCue func(cue scalar) func(part mem)) {
	row, chunks := n.load(n.job("Bulb")), n.load(n.stage("Chunks"))
	n.eachCue(1, func(cue scalar) {
		bulb, visit := n.load(row), ofCue(cue)
		n.eachChunk(chunks, func() {
			n.eachPart(func(offset int) { visit(at(bulb).Offset(offset)) })
		}, func() { n.nextBulbChunk(bulb) })
		n.ADDQ(imm8(chunkBytes), row)
	})
}

// shifter serves a whole gain that never changes.
func (n *network) shifter() func(cue scalar) replacer {
	gain := n.broadcast32(n.job("Wholes"))
	return func(scalar) replacer { return func(x vector) vector { return n.do(n.VPMULLW, gain, x) } }
}

// shortMultiplier takes the whole part of a gain and its fraction apart, each in one instruction.
func (n *network) shortMultiplier() func(cue scalar) replacer {
	frac := n.broadcast32(n.job("GainFrac"))
	toTop := n.do(n.VPSUBD, frac, n.literal(32))
	twice := func(v vector) vector { return n.or(n.do(n.VPSLLD, imm8(16), v), v) }
	n.eachCue(n.bytes/4, func(cue scalar) {
		gains := n.loadVector(n.job("Gains").Idx(cue, 4))
		n.VMOVUPS(twice(n.do(n.VPSRLVD, frac, gains)), n.job("Wholes").Idx(cue, 4))
		n.VMOVUPS(twice(n.do(n.VPSRLD, imm8(17), n.do(n.VPSLLVD, toTop, gains))), n.job("Fractions").Idx(cue, 4))
	})
	return func(cue scalar) replacer {
		whole, fraction := n.broadcast32(n.job("Wholes").Idx(cue, 4)), n.broadcast32(n.job("Fractions").Idx(cue, 4))
		return func(x vector) vector {
			return n.do(n.VPADDW, n.do(n.VPMULLW, whole, x), n.do(n.VPMULHRSW, fraction, x))
		}
	}
}

// wordMultiplier pairs each word with a zero, so that one instruction makes its 32-bit product.
func (n *network) wordMultiplier() func(cue scalar) replacer {
	zero, bias, frac := n.zeroVector(), n.broadcast32(n.job("GainBias")), n.broadcast32(n.job("GainFrac"))
	return func(cue scalar) replacer {
		gain := n.broadcast32(n.job("Gains").Idx(cue, 4))
		return func(x vector) vector {
			product := func(unpack any) vector {
				sum := n.do(n.VMOVAPS, bias)
				n.addPairProducts(n.do(unpack, zero, x), gain, sum)
				return n.do(n.VPSRAVD, frac, sum)
			}
			return n.do(n.VPACKSSDW, product(n.VPUNPCKHWD), product(n.VPUNPCKLWD))
		}
	}
}
