package main

// AVX2 multiplies bytes twice as fast as words, but sums them in 16 bits, which may overflow. Most
// frozen weights and bulbs are small enough that they provably do not, and their tables are filled so.
// Any other group of cues takes the tiles of words.
//
// A small tile is a tile of words packed into bytes: a chunk for each piece, with four bytes a cell.
// An int16 sums a lane, which is two of each four values in a chunk of a row. That is exact if:
//   - no two neighbouring weights exceed maxPair in size, since their two products saturate; and
//   - the lane's energies, in bulb and weight, have a product under 2³⁰. By Cauchy and Schwarz its
//     inner product then fits. The sum may wrap on the way, as it starts by undoing byteOffset.

const (
	maxPair      = 128
	energyLimit  = 1 << 30
	smallOfChunk = (1 + pieces) * chunkBytes // kernel.SmallChunks: the sums' starts, and then the pieces
)

func (n *network) eachByte(value uint32) vector { return n.literal(value * 0x01010101) }

// shrinkTiles fills a job's SmallTiles and LaneEnergy from its Tiles.
func (n *network) shrinkTiles() {
	from, to := n.load(n.job("Tiles")), n.load(n.job("SmallTiles"))
	energy, pair, ones, offset := n.zeroVector(), n.zeroVector(), n.eachByte(1), n.eachByte(byteOffset)
	n.count(n.stage("Subnet"), tileCells, func(scalar) {
		n.repeat("chunk", n.stage("Chunks"), func() {
			n.eachPart(func(part int) {
				start, energies := n.zeroVector(), n.zeroVectors(2)
				for piece := range pieces {
					var words [2]vector
					for k := range words {
						words[k] = n.loadVector(at(from).Offset(piece*sliceOfTile + k*chunkBytes + part))
						n.addPairProducts(words[k], words[k], energies[k])
					}
					bytes := n.do(n.VPACKSSWB, words[1], words[0])
					n.VMOVUPS(bytes, at(to).Offset((1+piece)*chunkBytes+part))
					n.VPSUBW(n.do(n.VPMADDUBSW, bytes, offset), start, start)
					n.VPMAXUW(n.do(n.VPMADDUBSW, ones, n.do(n.VPABSB, bytes)), pair, pair)
				}
				n.VMOVUPS(start, at(to).Offset(part))
				n.VPMAXUD(n.do(n.VPMAXUD, energies[0], energies[1]), energy, energy)
			})
			n.ADDQ(imm32(pieces*sliceOfTile), from)
			n.ADDQ(imm32(smallOfChunk), to)
		})
	})
	saturates := n.do(n.VPCMPGTW, n.literal(maxPair*0x00010001), pair) // which reads as an energy that no bulb can afford
	n.MOVQ(n.combined32(n.VPMAXUD, n.or(n.do(n.VPSLLD, imm8(16), saturates), n.or(saturates, energy))), n.job("LaneEnergy"))
}

// tabulateSmall fills a job's table from its small tiles, or for cues that are too large, from those of words.
func (n *network) tabulateSmall() {
	n.eachCue(n.group(), n.shrinkCues)
	n.count(n.stage("Subnet"), tileCells, func(first scalar) {
		tileOf := func(tiles string, cellBytes int) scalar {
			tile := n.GP64()
			n.IMUL3Q(imm8(cellBytes), first, tile)
			n.IMULQ(n.stage("Chunks"), tile)
			n.ADDQ(n.job(tiles), tile)
			return tile
		}
		n.count(n.stage("Cues"), n.group(), func(cue scalar) {
			n.CMPB(n.job("TooLarge").Idx(cue, 1), imm8(0))
			n.either(n.JNE, func() {
				n.eachPart(func(part int) { n.tabulateTile(n.group(), cue, tileOf("Tiles", chunkBytes), first, part) })
			}, func() { n.tabulateSmallTile(cue, tileOf("SmallTiles", smallOfChunk/tileCells), first) })
		})
	})
}

// shrinkCues packs a group of cues into the first halves of their chunks of Bytes, and sets TooLarge.
func (n *network) shrinkCues(cue scalar) {
	energy, offset, pack := n.zeroVector(), n.eachByte(byteOffset), n.packInOrder(n.VPACKSSWB)
	from, to := n.row(n.job("Bulb"), cue), n.row(n.job("Bytes"), cue)
	n.repeat("chunk", n.stage("Chunks"), func() {
		var energies []vector
		for row := range n.group() {
			low, high := n.loadVector(at(from).Offset(row*chunkBytes)), n.loadVector(at(from).Offset(row*chunkBytes+n.bytes))
			n.VMOVUPS(n.xor(offset, pack(low, high)), at(to).Offset(row*chunkBytes))
			energies = append(energies, n.do(n.VPADDD, n.square(low), n.square(high)))
		}
		n.VPMAXUD(n.foldPairs(n.VPADDD, energies), energy, energy)
		n.nextBulbChunk(from)
		n.nextBulbChunk(to)
	})
	product := n.combined32(n.VPMAXUD, energy)
	n.IMULQ(n.job("LaneEnergy"), product)
	n.CMPQ(product, imm32(energyLimit))
	n.SETCC(n.job("TooLarge").Idx(cue, 1))
}

// tabulateSmallTile takes 2x·w off ‖x‖² + ‖w‖² a chunk at a time, in the table, as the registers are full.
func (n *network) tabulateSmallTile(cue, tile, first scalar) {
	corner, rowBytes, norms := n.tableRow(cue), n.load(n.stage("TableBytes")), n.load(n.job("Norms"))
	n.LEAQ(at(corner).Idx(first, 4), corner)
	bulb, minusTwo, begun := n.row(n.job("Bytes"), cue), n.literal(0xfffe_fffe), false
	n.eachChunk(n.stage("Chunks"), func() {
		out := n.load(corner)
		for row, sums := range n.laneSums(bulb, tile) {
			var energy vector
			if !begun {
				energy = n.broadcast32(n.job("Energies").Idx(cue, 4).Offset(4 * row))
			}
			n.eachPart(func(part int) {
				var sofar op = at(out).Offset(part)
				if !begun {
					sofar = n.do(n.VPADDD, at(norms).Idx(first, 4).Offset(part), energy)
				}
				n.VMOVUPS(n.do(n.VPADDD, sofar, n.do(n.VPMADDWD, minusTwo, sums[part/n.bytes])), at(out).Offset(part))
			})
			n.ADDQ(rowBytes, out)
		}
		begun = true
	}, func() {
		n.ADDQ(imm32(smallOfChunk), tile)
		n.nextBulbChunk(bulb)
	})
}

// laneSums returns, for each of a group of cues and each part of a tile, the inner products of a chunk's lanes.
func (n *network) laneSums(bulb, slice scalar) [][2]vector {
	loadParts := func(chunk int) (parts [2]vector) {
		n.eachPart(func(part int) { parts[part/n.bytes] = n.loadVector(at(slice).Offset(chunk*chunkBytes + part)) })
		return parts
	}
	sums, starts := make([][2]vector, n.group()), loadParts(0)
	for row := range sums {
		sums[row] = starts
	}
	for piece := range pieces {
		weights := loadParts(1 + piece)
		for row := range sums {
			x := n.broadcast32(at(bulb).Offset(row*chunkBytes + piece*pieceBytes/2))
			n.interleave(len(weights), func(k int) { sums[row][k] = n.do(n.VPADDW, n.do(n.VPMADDUBSW, weights[k], x), sums[row][k]) })
		}
	}
	return sums
}
