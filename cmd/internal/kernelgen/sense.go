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
			floats, pack, ceiling = 2, n.packInOrder(), n.constantFloat(1+math.MaxInt16)
		}
		n.eachJob(func() {
			var scale vector
			var words *saturator
			if !n.isFloat() {
				scale, words = n.broadcast32(n.job("InputScale")), n.newSaturator()
			}
			bulb, rows := n.load(n.job("Bulb")), n.load(n.job("Rows"))
			cues, present := n.load(n.job("Cues")), n.load(n.stage("Present"))
			n.repeat("chunk", n.stage("Chunks"), func() {
				var loaders []func(mem) vector
				for offset := 0; offset < floats*chunkBytes; offset += n.bytes {
					loaders = append(loaders, n.maskedLoader(at(present).Offset(offset)))
				}
				out := n.load(bulb)
				n.eachCue(1, func(cue scalar) {
					row := n.load32(at(rows).Idx(cue, 4))
					n.IMULQ(n.stage("RowBytes"), row)
					read := func(i int) vector { return loaders[i](at(cues).Idx(row, 1).Offset(i * n.bytes)) }
					// The conversion makes any float out of range the lowest integer, so cap them first.
					convert := func(i int) vector {
						return n.do(n.VCVTPS2DQ, n.do(n.VMINPS, ceiling, n.do(n.VMULPS, scale, read(i))))
					}
					n.eachPart(func(offset int) {
						if i := offset / n.bytes; n.isFloat() {
							n.VMOVUPS(read(i), at(out).Offset(offset))
						} else {
							n.VMOVUPS(words.clamp(pack(convert(2*i), convert(2*i+1))), at(out).Offset(offset))
						}
					})
					n.ADDQ(imm8(chunkBytes), out)
				})
				n.nextBulbChunk(bulb)
				n.ADDQ(imm32(floats*chunkBytes), cues)
				n.ADDQ(imm32(floats*chunkBytes), present)
			})
			words.report()
		})
	})
}

// saturator clamps int16 lanes to a job's word, and counts those that it changes.
type saturator struct {
	*network
	min, max vector
	count    scalar
}

func (n *network) newSaturator() *saturator {
	return &saturator{network: n, min: n.broadcast32(n.job("MinWord")), max: n.broadcast32(n.job("MaxWord")), count: n.zeroScalar()}
}

func (s *saturator) clamp(v vector) vector {
	clamped := s.do(s.VPMINSW, s.max, s.do(s.VPMAXSW, s.min, v))
	s.countUnequal16(clamped, v, s.count)
	return clamped
}

// report adds the count to the job's. A nil saturator has none.
func (s *saturator) report() {
	if s != nil {
		s.ADDQ(s.count, s.job("Saturated"))
	}
}
