package main

// This file combines the lanes of registers.

// across returns all the 64-bit lanes of v combined, in every lane.
func (e *emitter) across(combine func(...op), v vector) vector {
	return e.acrossFirst(e.bytes/8, combine, v)
}

// acrossFirst returns the first count lanes combined, and perhaps some more, in the first lane.
func (e *emitter) acrossFirst(count int, combine func(...op), v vector) vector {
	const swapHalves = imm8(0x4e)
	if count > 4 {
		v = e.do(combine, e.do(e.VSHUFI64X2, swapHalves, v, v), v)
	}
	if count > 2 {
		v = e.do(combine, e.do(e.VPERMQ, swapHalves, v), v)
	}
	return e.do(combine, e.do(e.VPSHUFD, swapHalves, v), v)
}

// across32 returns all the 32-bit lanes of v combined, in every lane.
func (e *emitter) across32(combine func(...op), v vector) vector {
	const swapNeighbours = imm8(0xb1)
	pairs := e.across(combine, v)
	return e.do(combine, e.do(e.VPSHUFD, swapNeighbours, pairs), pairs)
}

// combined32 is across32 into a general register.
func (e *emitter) combined32(combine func(...op), v vector) scalar {
	result := e.GP64()
	e.VMOVD(e.across32(combine, v).AsX(), result.As32())
	return result
}

// total64 returns the sum of the 64-bit lanes.
func (e *emitter) total64(v vector) scalar {
	total := e.GP64()
	e.VMOVQ(e.across(e.VPADDQ, v).AsX(), total)
	return total
}

// pairSums adds up the signed 32-bit lanes in pairs, to 64 bits.
func (e *emitter) pairSums(v vector) vector {
	signs := e.do(e.VPSRAD, imm8(31), v)
	return e.do(e.VPADDQ, e.do(e.VPUNPCKLDQ, signs, v), e.do(e.VPUNPCKHDQ, signs, v))
}

// foldPairs adds the two halves of each 128 bits, for up to eight registers (four under AVX2),
// after adding up each register's 128-bit parts. The 64-bit lane i of the result is from sums[i].
func (e *emitter) foldPairs(add func(...op), sums []vector) vector {
	var sides [2][]vector
	for i, sum := range sums {
		sides[i%2] = append(sides[i%2], sum)
	}
	even := e.fold128(add, sides[0])
	odd := even
	if len(sides[1]) > 0 {
		odd = e.fold128(add, sides[1])
	}
	return e.do(add, e.do(e.VPUNPCKLQDQ, odd, even), e.do(e.VPUNPCKHQDQ, odd, even))
}

// fold32 is foldPairs for 32-bit lanes. Only the low half of a lane of the result counts.
func (e *emitter) fold32(add func(...op), sums []vector) vector {
	pairs := e.foldPairs(add, sums)
	return e.do(add, e.do(e.VPSRLQ, imm8(32), pairs), pairs)
}

// fold128 returns a register whose 128-bit part i is the sum of the parts of sums[i].
func (e *emitter) fold128(add func(...op), sums []vector) vector {
	merge := func(shuffle any, low, high imm8, pair []vector) vector {
		a, b := pair[0], pair[len(pair)-1]
		return e.do(add, e.do(shuffle, low, b, a), e.do(shuffle, high, b, a))
	}
	if !e.avx512 {
		return merge(e.VPERM2I128, 0x20, 0x31, sums)
	}
	var halved []vector
	for ; len(sums) > 1; sums = sums[2:] {
		halved = append(halved, merge(e.VSHUFI64X2, 0x44, 0xee, sums[:2]))
	}
	for _, lone := range sums {
		halved = append(halved, e.do(add, e.do(e.VSHUFI64X2, imm8(0x4e), lone, lone), lone))
	}
	return merge(e.VSHUFI64X2, 0x88, 0xdd, halved)
}
