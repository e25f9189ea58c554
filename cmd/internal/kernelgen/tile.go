package main

// A tile holds the weights of sixteen cells again, laid out so that a sum of products needs only two
// lanes. For each 64-bit piece of a row it has a slice of two chunks. The first has that piece of
// cells 0, 1, 4, 5 and so on, and the second of the others. Tiles of bytes make one chunk of two.

const (
	tileCells   = 16 // kernel.TileCells
	pieceBytes  = 8
	pieces      = chunkBytes / pieceBytes
	sliceOfTile = tileCells * pieceBytes // that one piece of a row takes
	byteOffset  = 0x80                   // makes the bulb unsigned, as the instruction that multiplies bytes wants one side
)

// laneArithmetic returns the sum, the difference and the accumulated product for the lanes of a tile.
func (n *network) laneArithmetic() (add, subtract func(...op), multiply func(w, x op, sum vector)) {
	switch {
	case n.isFloat():
		return n.VADDPS, n.VSUBPS, func(w, x op, sum vector) { n.VFMADD231PS(w, x, sum) }
	case n.inBytes():
		return n.VPADDD, n.VPSUBD, func(w, x op, sum vector) { n.VPDPBUSD(w, x, sum) }
	}
	return n.VPADDD, n.VPSUBD, n.addPairProducts
}

// packedBulb is the bulb in the lanes of a tile.
func (n *network) packedBulb() mem {
	if n.inBytes() {
		return n.job("Bytes")
	}
	return n.job("Bulb")
}

// packBytes fills a job's Bytes.
func (n *network) packBytes() {
	offset, from, to := n.eachByte(byteOffset), n.load(n.job("Bulb")), n.load(n.job("Bytes"))
	n.repeat("chunk", n.stage("TileChunks"), func() {
		row := n.zeroScalar()
		n.eachCue(1, func(scalar) {
			bytes := n.do(n.VPACKSSWB, symbol("const_BulbRows*const_ChunkBytes", from).Idx(row, 1), n.loadVector(at(from).Idx(row, 1)))
			n.VMOVUPS(n.xor(offset, bytes), at(to).Idx(row, 1))
			n.ADDQ(imm8(chunkBytes), row)
		})
		n.nextBulbChunk(from)
		n.nextBulbChunk(from)
		n.nextBulbChunk(to)
	})
}

func (n *network) tile() {
	n.kernel("tile"+string(n.numbers)+string(n.method), "for each job and cell: Tiles ← weight[cell]; Norms[cell] = ‖weight[cell]‖²", func() {
		n.eachJob(func() {
			n.count(n.stage("Subnet"), 1, func(cell scalar) { n.tileCell(cell) })
			if n.method == tabledSmall {
				n.shrinkTiles()
			}
		})
	})
}

// tileCell copies a weight into its tile and into Packed, and returns its norm in every lane.
// A norm of bytes makes up for the offset of the bulb.
func (n *network) tileCell(cell scalar) vector {
	place := n.load(cell)
	n.SHRQ(imm8(4), place)
	n.IMULQ(n.stage("TileBytes"), place)
	n.ADDQ(n.job("Tiles"), place)
	addBits := func(mask, places imm8) {
		bits := n.load(cell)
		n.ANDQ(mask, bits)
		n.SHLQ(places, bits)
		n.ADDQ(bits, place)
	}
	addBits(0b0001, 3)
	addBits(0b0010, 5)
	addBits(0b1100, 2)
	add, _, multiply := n.laneArithmetic()
	weight, packed, norms := n.row(n.job("Weights"), cell), n.load(n.job("Packed")), n.zeroVectors(2)
	var offset vector
	if n.inBytes() {
		offset = n.eachByte(byteOffset)
	}
	n.repeat("chunk", n.stage("TileChunks"), func() {
		stride := n.held(n.stage("Stride"))
		n.eachPart(func(part int) {
			w := n.loadVector(at(weight).Offset(part))
			if n.inBytes() {
				n.VPACKSSWB(at(weight).Idx(stride, 1), w, w)
				n.ADDQ(stride, weight)
				multiply(w, n.xor(offset, w), norms[0])
				multiply(w, offset, norms[1])
			} else {
				multiply(w, w, norms[part/n.bytes])
			}
			n.VMOVUPS(w, at(packed).Offset(part))
			n.scatter64(w, func(piece int) mem { return at(place).Offset((part/pieceBytes + piece) * sliceOfTile) })
		})
		n.ADDQ(stride, weight)
		n.ADDQ(imm8(chunkBytes), packed)
		n.ADDQ(imm32(pieces*sliceOfTile), place)
	})
	norm := n.across32(add, n.do(add, norms[0], norms[1]))
	n.VMOVD(norm.AsX(), at(n.load(n.job("Norms"))).Idx(cell, 4))
	return norm
}

// tileProducts returns, for each of some cues, its inner products with a register's worth of a tile's cells.
func (n *network) tileProducts(cues int, cue, tile scalar, part int) (products []vector) {
	add, _, multiply := n.laneArithmetic()
	var sums [][]vector
	for range max(cues, 4) { // a lone cue takes turns among four, so as not to wait for its sums
		sums = append(sums, n.zeroVectors(2))
	}
	bulb, slice := n.row(n.packedBulb(), cue), n.load(tile)
	n.repeat("chunk", n.stage("TileChunks"), func() {
		for piece := range pieces {
			var weights []vector
			for k := range 2 {
				weights = append(weights, n.loadVector(at(slice).Offset(piece*sliceOfTile+k*chunkBytes+part)))
			}
			for row := range cues {
				x := n.broadcast64(at(bulb).Offset(row*chunkBytes + piece*pieceBytes))
				n.interleave(len(weights), func(k int) { multiply(weights[k], x, sums[(row+piece*cues)%len(sums)][k]) })
			}
		}
		n.ADDQ(imm32(pieces*sliceOfTile), slice)
		n.nextBulbChunk(bulb)
	})
	for turn := cues; turn < len(sums); turn++ {
		for k, sum := range sums[turn] {
			add(sum, sums[0][k], sums[0][k])
		}
	}
	const evens, odds = imm8(0x88), imm8(0xdd)
	for _, two := range sums[:cues] {
		products = append(products, n.do(add, n.do(n.VSHUFPS, evens, two[1], two[0]), n.do(n.VSHUFPS, odds, two[1], two[0])))
	}
	return products
}
