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
	pairs := n.foldPairs(add, sums)
	return n.do(add, n.do(n.VPSRLQ, imm8(32), pairs), pairs)
}

// sumChunks returns a register of partial sums for each row.
func (n *network) sumChunks(count int, chunks op, part func(int) func(int) vector, next func()) []vector {
	// Float sums must keep the sixteen lanes of a chunk apart, as plain Go does.
	sums := [][]vector{n.zeroVectors(count)}
	if n.isFloat() && n.bytes < chunkBytes {
		sums = append(sums, n.zeroVectors(count))
	}
	n.repeat("chunk", chunks, func() {
		n.eachPart(func(offset int) {
			term := part(offset)
			for row, sum := range sums[offset/n.bytes%len(sums)] {
				if v := term(row); n.isFloat() {
					n.VADDPS(n.do(n.VMULPS, v, v), sum, sum)
				} else {
					n.addPairProducts(v, v, sum)
				}
			}
		})
		next()
	})
	for _, upper := range sums[1:] {
		for row, sum := range sums[0] {
			n.VADDPS(upper[row], sum, sum)
		}
	}
	return sums[0]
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
		zero := n.zeroVector()
		for row, sum := range sums {
			widened := n.do(n.VPADDQ, n.do(n.VPUNPCKLDQ, zero, sum), n.do(n.VPUNPCKHDQ, zero, sum))
			n.VPADDQ(widened, totals[row], totals[row])
		}
		n.SUBQ(n.stage("Span"), left)
	})
	return n.foldPairs(n.VPADDQ, totals)
}

func (n *network) zeroVectors(count int) []vector {
	vectors := make([]vector, count)
	for i := range vectors {
		vectors[i] = n.zeroVector()
	}
	return vectors
}
