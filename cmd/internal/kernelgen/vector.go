package main

import (
	"github.com/mmcloughlin/avo/operand"
)

// This file hides what differs between the instruction sets.

func (e *emitter) vector() vector {
	if e.avx512 {
		return e.ZMM()
	}
	return e.YMM()
}

// halfVector returns a register of half the width, as narrowing conversions fill.
func (e *emitter) halfVector() vector {
	if e.avx512 {
		return e.YMM()
	}
	return e.XMM()
}

// do emits an instruction whose result goes to a new register, and returns that.
func (e *emitter) do(instruction any, operands ...op) vector {
	result := e.vector()
	switch emit := instruction.(type) {
	case func(...op):
		emit(append(operands, result)...)
	case func(op, op):
		emit(operands[0], result)
	case func(op, op, op):
		emit(operands[0], operands[1], result)
	case func(op, op, op, op):
		emit(operands[0], operands[1], operands[2], result)
	default:
		panic("unknown form of instruction")
	}
	return result
}

func (e *emitter) loadVector(from mem) vector { return e.do(e.VMOVUPS, from) }

func (e *emitter) zeroVector() vector {
	v := e.vector()
	e.VXORPS(v, v, v)
	return v
}

func (e *emitter) zeroVectors(count int) []vector {
	vectors := make([]vector, count)
	for i := range vectors {
		vectors[i] = e.zeroVector()
	}
	return vectors
}

func (e *emitter) broadcast32(from mem) vector { return e.do(e.VPBROADCASTD, from) }
func (e *emitter) broadcast64(from mem) vector { return e.do(e.VPBROADCASTQ, from) }

func (e *emitter) broadcast128(from mem) vector {
	if e.avx512 {
		return e.do(e.VBROADCASTF32X4, from)
	}
	return e.do(e.VBROADCASTF128, from)
}

// scatter64 stores each 64-bit lane of v in its own place.
func (e *emitter) scatter64(v vector, place func(lane int) mem) {
	for lane := 0; lane < e.bytes/8; lane += 2 {
		pair := e.XMM().AsX()
		switch {
		case lane == 0:
			pair = v.AsX()
		case e.avx512:
			e.VEXTRACTI32X4(imm8(lane/2), v, pair)
		default:
			e.VEXTRACTI128(imm8(lane/2), v, pair)
		}
		e.VMOVLPS(pair, place(lane))
		e.VMOVHPS(pair, place(lane+1))
	}
}

// spread32 returns the low half of a general register in every lane.
func (e *emitter) spread32(from scalar) vector {
	if e.avx512 {
		return e.do(e.VPBROADCASTD, from.As32())
	}
	x := e.XMM()
	e.VMOVD(from.As32(), x)
	return e.do(e.VPBROADCASTD, x)
}

func (e *emitter) constant32(value uint32) vector { return e.spread32(e.load32(imm32(value))) }

func (e *emitter) constant64(value uint64) vector {
	x := e.XMM()
	e.VMOVQ(e.load(operand.U64(value)), x)
	return e.do(e.VPBROADCASTQ, x)
}

func (e *emitter) and(a, b op) vector { return e.do(e.VANDPS, a, b) }
func (e *emitter) or(a, b op) vector  { return e.do(e.VORPS, a, b) }
func (e *emitter) xor(a, b op) vector { return e.do(e.VXORPS, a, b) }

// addPairProducts adds the products of int16 lanes, two to each 32-bit lane of sum.
func (e *emitter) addPairProducts(a, b op, sum vector) {
	if e.avx512 {
		e.VPDPWSSD(a, b, sum)
		return
	}
	e.VPADDD(e.do(e.VPMADDWD, a, b), sum, sum)
}

// maskedLoader returns a function that loads the 32-bit lanes whose masks are set, and zeros
// for the rest. It never touches the memory behind those.
func (e *emitter) maskedLoader(masks mem) func(mem) vector {
	lanes := e.loadVector(masks)
	if !e.avx512 {
		return func(from mem) vector { return e.do(e.VMASKMOVPS, from, lanes) }
	}
	k := e.K()
	e.VPMOVD2M(lanes, k)
	return func(from mem) vector { return e.do(e.VMOVUPS_Z, from, k) }
}

// packInOrder narrows two registers to one by a pack instruction, which alone would mix their halves.
func (e *emitter) packInOrder(pack any) func(low, high vector) vector {
	if !e.avx512 {
		return func(low, high vector) vector { return e.do(e.VPERMQ, imm8(0xd8), e.do(pack, high, low)) }
	}
	places := e.XMM()
	e.VMOVQ(e.load(operand.U64(0x07_05_03_01_06_04_02_00)), places)
	order := e.do(e.VPMOVZXBQ, places)
	return func(low, high vector) vector { return e.do(e.VPERMQ, e.do(pack, high, low), order) }
}

// lowHalves returns the low 32 bits of each 64-bit lane.
func (e *emitter) lowHalves(v vector) vector {
	packed := e.halfVector()
	if e.avx512 {
		e.VPMOVQD(v, packed)
	} else {
		e.VMOVAPS(e.do(e.VPERMQ, imm8(0x08), e.do(e.VPSHUFD, imm8(0x08), v)).AsX(), packed)
	}
	return packed
}

// floor64 rounds float64 lanes down.
func (e *emitter) floor64(v vector) vector {
	const downQuietly = 9
	if e.avx512 {
		return e.do(e.VRNDSCALEPD, imm8(downQuietly), v)
	}
	return e.do(e.VROUNDPD, imm8(downQuietly), v)
}

// countUnequal16 adds the number of int16 lanes in which a and b differ to total.
func (e *emitter) countUnequal16(a, b vector, total op) {
	count := e.GP64()
	if e.avx512 {
		const unequal = 4
		k := e.K()
		e.VPCMPW(imm8(unequal), a, b, k)
		e.KMOVD(k, count.As32())
	} else {
		e.VPMOVMSKB(e.do(e.VPCMPEQW, a, b), count.As32())
		e.NOTL(count.As32())
		e.ANDL(imm32(0x55555555), count.As32())
	}
	e.POPCNTL(count.As32(), count.As32())
	e.ADDQ(count, total)
}

// addUnequal16 adds 1 to the int16 lanes of to in which a and b differ.
func (e *emitter) addUnequal16(a, b, minusOne, to vector) {
	if e.avx512 {
		const unequal = 4
		k := e.K()
		e.VPCMPW(imm8(unequal), a, b, k)
		e.VPSUBW(minusOne, to, k, to)
		return
	}
	e.VPADDW(e.do(e.VPSUBW, minusOne, e.do(e.VPCMPEQW, a, b)), to, to)
}

// addCarry16 adds 1 to the int16 lanes of to in which sum, made by adding addend, wrapped round.
func (e *emitter) addCarry16(sum, addend, minusOne, to vector) {
	if e.avx512 {
		const less = 1
		k := e.K()
		e.VPCMPUW(imm8(less), addend, sum, k)
		e.VPSUBW(minusOne, to, k, to)
		return
	}
	noCarry := e.do(e.VPCMPEQW, e.do(e.VPMAXUW, addend, sum), sum)
	e.VPADDW(e.do(e.VPSUBW, minusOne, noCarry), to, to)
}

// minKey is the minimum of 64-bit lanes, which must also be positive float64 numbers.
func (e *emitter) minKey(operands ...op) {
	if e.avx512 {
		e.VPMINUQ(operands...)
	} else {
		e.VMINPD(operands...)
	}
}

// orInto sets the bits of into that are set in one or two registers.
func (e *emitter) orInto(into vector, from ...vector) {
	const anyOfThree = imm8(0xfe)
	if e.avx512 && len(from) == 2 {
		e.VPTERNLOGD(anyOfThree, from[0], from[1], into)
		return
	}
	for _, v := range from {
		e.VORPS(v, into, into)
	}
}

// orDifferenceInto sets the bits of into in which a and b differ.
func (e *emitter) orDifferenceInto(into, a, b vector) {
	const firstOrOthersDiffer = imm8(0xf6)
	if e.avx512 {
		e.VPTERNLOGD(firstOrOthersDiffer, a, b, into)
	} else {
		e.orInto(into, e.xor(a, b))
	}
}

// setIfAny sets a byte to 1 if v has any bit set, and to 0 if not.
func (e *emitter) setIfAny(v vector, flag mem) {
	if e.avx512 {
		k := e.K()
		e.VPTESTMD(v, v, k)
		e.KORTESTW(k, k)
	} else {
		e.VPTEST(v, v)
	}
	e.SETNE(flag)
}

// multiplyBroadcast32 returns the low halves of the products of v's lanes with one in memory.
func (e *emitter) multiplyBroadcast32(factor mem, v vector) vector {
	if e.avx512 {
		return e.do(e.VPMULLD_BCST, factor, v)
	}
	return e.do(e.VPMULLD, e.broadcast32(factor), v)
}
