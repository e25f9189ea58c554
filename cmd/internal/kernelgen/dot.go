package main

import "math"

const dotStep = 32 // kernel.DotStep

func emitDot(e *emitter) {
	e.function("dot", "Dot", "for each i: Sum += A[i] * B[i]", func(job scalar) {
		field := func(name string) mem { return symbol("Dot_"+name, job) }
		a, b, total := e.load(field("A")), e.load(field("B")), e.GP64()
		// each runs body on every register's worth of lanes, given the size of a word and of a lane.
		each := func(wordBytes, laneBytes int, body func(x, y mem)) {
			e.repeat("step", field("Steps"), func() {
				for i := 0; i < dotStep; i += e.bytes / laneBytes {
					body(at(a).Offset(i*wordBytes), at(b).Offset(i*wordBytes))
				}
				e.ADDQ(imm32(dotStep*wordBytes), a)
				e.ADDQ(imm32(dotStep*wordBytes), b)
			})
		}
		e.choose(field("WordBytes"), 1, 3, func(size int) {
			switch size {
			case 1:
				sums := e.zeroVector()
				each(1, 2, func(x, y mem) {
					e.VPADDD(e.do(e.VPMADDWD, e.do(e.VPMOVSXBW, x), e.do(e.VPMOVSXBW, y)), sums, sums)
				})
				e.MOVQ(e.total64(e.pairSums(sums)), total)
			case 2:
				e.MOVQ(dotOfInt16s(e, each, field("Steps")), total)
			default:
				sums := e.zeroVector()
				each(4, 4, func(x, y mem) {
					u, v := e.loadVector(x), e.loadVector(y)
					odd := e.do(e.VPMULDQ, e.do(e.VPSRLQ, imm8(32), u), e.do(e.VPSRLQ, imm8(32), v))
					e.VPADDQ(e.do(e.VPADDQ, odd, e.do(e.VPMULDQ, u, v)), sums, sums)
				})
				e.MOVQ(e.total64(sums), total)
			}
		})
		e.MOVQ(total, field("Sum"))
	})
}

// dotOfInt16s sums the high halves of pairs of products, and the pairs themselves modulo 2³²;
// the two give the exact sum. A pair can be 2³¹, one more than fits, so each is taken less one.
func dotOfInt16s(e *emitter, each func(wordBytes, laneBytes int, body func(x, y mem)), steps mem) scalar {
	minusOne, wrapped, highs := e.constant32(math.MaxUint32), e.zeroVector(), e.zeroVector()
	each(2, 2, func(x, y mem) {
		pairs := e.do(e.VPADDD, minusOne, e.do(e.VPMADDWD, x, e.loadVector(y)))
		e.VPADDD(pairs, wrapped, wrapped)
		e.VPADDD(e.do(e.VPSRAD, imm8(16), pairs), highs, highs)
	})
	lows := e.do(e.VPSUBD, e.do(e.VPSLLD, imm8(16), highs), wrapped)
	total := e.total64(e.do(e.VPADDQ, e.do(e.VPSLLQ, imm8(16), e.pairSums(highs)), e.pairSums(lows)))
	ones := e.GP64()
	e.IMUL3Q(imm8(dotStep/2), steps, ones)
	e.ADDQ(ones, total)
	return total
}
