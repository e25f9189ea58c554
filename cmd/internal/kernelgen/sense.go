package main

import "math"

func (n *network) sense() {
	comment := "for each job and cue: bulb[cue] = Cues[Rows[cue]]"
	if !n.isFloat() {
		comment += " × InputScale, rounded and saturated"
	}
	n.kernel("sense"+n.word(), comment, func() {
		floats := 1 // registers of them that make one of words
		var pack func(low, high vector) vector
		var ceiling vector
		if !n.isFloat() {
			floats, pack, ceiling = 2, n.packInOrder(n.VPACKSSDW), n.float(1+math.MaxInt16)
		}
		whole, rowBytes, lastMasks := n.load(n.stage("Chunks")), n.load(n.stage("RowBytes")), n.GP64()
		n.DECQ(whole)
		n.IMUL3Q(imm32(floats*chunkBytes), whole, lastMasks)
		n.ADDQ(n.stage("Present"), lastMasks)
		var loadLast []func(mem) vector
		for offset := 0; offset < floats*chunkBytes; offset += n.bytes {
			loadLast = append(loadLast, n.maskedLoader(at(lastMasks).Offset(offset)))
		}
		n.eachJob(func() {
			var scale vector
			var words *saturator
			if !n.isFloat() {
				scale, words = n.broadcast32(n.job("InputScale")), n.newSaturator()
			}
			row, rows, cues := n.load(n.job("Bulb")), n.load(n.job("Rows")), n.load(n.job("Cues"))
			n.eachCue(1, func(cue scalar) {
				in, out := n.load32(at(rows).Idx(cue, 4)), n.load(row)
				n.IMULQ(rowBytes, in)
				n.ADDQ(cues, in)
				chunk := func(load func(i int, from mem) vector) {
					read := func(i int) vector { return load(i, at(in).Offset(i*n.bytes)) }
					// The conversion makes any float out of range the lowest integer, so cap them first.
					convert := func(i int) vector { return n.do(n.VCVTPS2DQ, n.do(n.VMINPS, ceiling, n.times(read(i), scale))) }
					n.eachPart(func(offset int) {
						if i := offset / n.bytes; n.isFloat() {
							n.VMOVUPS(read(i), at(out).Offset(offset))
						} else {
							n.VMOVUPS(words.clamp(pack(convert(2*i), convert(2*i+1))), at(out).Offset(offset))
						}
					})
				}
				if !n.oneChunk {
					n.TESTQ(whole, whole)
					n.unless(n.JEQ, func() {
						n.repeat("chunk", whole, func() {
							chunk(func(_ int, from mem) vector { return n.loadVector(from) })
							n.ADDQ(imm32(floats*chunkBytes), in)
							n.nextBulbChunk(out)
						})
					})
				}
				chunk(func(i int, from mem) vector { return loadLast[i](from) })
				n.ADDQ(imm8(chunkBytes), row)
			})
			words.report("Saturated")
		})
	})
}

// saturator clamps int16 lanes to a job's word, and counts those that it changes. A lane's count
// is at most the registers of a block, which are 2¹⁵.
type saturator struct {
	*network
	min, max, minusOne, counts vector
}

func (n *network) newSaturator() *saturator {
	return &saturator{
		network: n, min: n.broadcast32(n.job("MinWord")), max: n.broadcast32(n.job("MaxWord")),
		minusOne: n.literal(math.MaxUint32), counts: n.zeroVector(),
	}
}

func (s *saturator) clamp(v vector) vector {
	clamped := s.do(s.VPMINSW, s.max, s.do(s.VPMAXSW, s.min, v))
	s.addUnequal16(clamped, v, s.minusOne, s.counts)
	return clamped
}

// report adds the counts to one of the job's. A nil saturator has none.
func (s *saturator) report(count string) {
	if s != nil {
		s.addCounts(s.counts, count)
	}
}

// addCounts adds all the lanes of a register to a count of the job.
func (n *network) addCounts(lanes vector, count string) {
	if n.numbers != wide {
		zero := n.zeroVector()
		lanes = n.do(n.VPADDD, n.do(n.VPUNPCKLWD, zero, lanes), n.do(n.VPUNPCKHWD, zero, lanes))
	}
	n.ADDQ(n.total64(n.pairSums(lanes)), n.job(count))
}
