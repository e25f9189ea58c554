package main

// sumSquares returns, in 64-bit lanes, the sums of squares of count rows. Unless the numbers are
// long, only the low half of a lane counts. For each part of each chunk, part returns a function
// that gives that part of a row; next moves on to the next chunk.
func (n *network) sumSquares(count int, part func(offset int) func(row int) vector, next func()) vector {
	if n.numbers == long {
		return n.sumLongSquares(count, part, next)
	}
	sums := n.sumChunks(count, n.stage("Chunks"), part, next)
	add := n.VPADDD
	if n.isFloat() {
		add = n.VADDPS
	}
	return n.fold32(add, sums)
}

// sumChunks returns a register of partial sums for each row.
func (n *network) sumChunks(count int, chunks op, part func(int) func(int) vector, next func()) []vector {
	// Float sums must keep the sixteen lanes of a chunk apart, as plain Go does.
	sums := make([][]vector, 1)
	if n.isFloat() {
		sums = make([][]vector, chunkBytes/n.bytes)
	}
	n.eachChunk(chunks, func() {
		n.eachPart(func(offset int) {
			term, into := part(offset), &sums[offset/n.bytes%len(sums)]
			for row := range count {
				switch v := term(row); {
				case row == len(*into): // the first terms start the sums
					*into = append(*into, n.square(v))
				case n.isFloat():
					n.VADDPS(n.square(v), (*into)[row], (*into)[row])
				case count <= 2: // too few to hide the wait for a fused sum
					n.VPADDD(n.square(v), (*into)[row], (*into)[row])
				default:
					n.addPairProducts(v, v, (*into)[row])
				}
			}
		})
	}, next)
	for _, upper := range sums[1:] {
		for row, sum := range sums[0] {
			n.VADDPS(upper[row], sum, sum)
		}
	}
	return sums[0]
}

// square returns the squares of floats, or the sums of the squares of pairs of integers.
func (n *network) square(v vector) vector {
	if n.isFloat() {
		return n.do(n.VMULPS, v, v)
	}
	return n.do(n.VPMADDWD, v, v)
}

// sumLongSquares sums in 32 bits for as many chunks as is safe, then moves those sums into 64.
func (n *network) sumLongSquares(count int, part func(int) func(int) vector, next func()) vector {
	totals := n.zeroVectors(count)
	left := n.load(n.stage("Chunks"))
	n.loop("span", n.JGT, func() {
		span := n.load(n.stage("Span"))
		n.CMPQ(span, left)
		n.CMOVQGT(left, span)
		sums := n.sumChunks(count, span, part, next)
		next()
		zero := n.zeroVector()
		for row, sum := range sums {
			widened := n.do(n.VPADDQ, n.do(n.VPUNPCKLDQ, zero, sum), n.do(n.VPUNPCKHDQ, zero, sum))
			n.VPADDQ(widened, totals[row], totals[row])
		}
		n.SUBQ(n.stage("Span"), left)
	})
	return n.foldPairs(n.VPADDQ, totals)
}

// bulbSquares returns the squared norms of a group of cues.
func (n *network) bulbSquares(cue scalar) vector {
	bulb := n.row(n.job("Bulb"), cue)
	return n.sumSquares(n.group(), func(offset int) func(int) vector {
		return func(row int) vector { return n.loadVector(at(bulb).Offset(row*chunkBytes + offset)) }
	}, func() { n.nextBulbChunk(bulb) })
}
