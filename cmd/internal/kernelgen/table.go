package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
)

// A large subnet is too slow to read for every cue. These kernels read its tiles once a block, to
// fill a table of distances as ‖x‖² + ‖w‖² − 2x·w. When a cell learns, its column is made anew.
// A middling subnet of bytes fills one row of the table for each cue instead, and has nothing to mend.
//
// In integers that is exact, in 32 bits that wrap. In floats it is only close, so a competition that
// it cannot decide beyond doubt is held again in full.

func (n *network) tabulate() {
	n.kernel("tabulate"+string(n.numbers)+string(n.method), "for each job, cue and cell: Table[cue][cell] = ‖bulb[cue] − weight[cell]‖²", func() {
		n.eachJob(func() {
			n.eachCue(n.group(), func(cue scalar) {
				n.VMOVUPS(n.lowHalves(n.bulbSquares(cue)), n.job("Energies").Idx(cue, 4))
			})
			if n.inBytes() {
				n.packBytes()
			}
			switch n.method {
			case tabledSmall:
				n.tabulateSmall()
			case tabled, tabledBytes:
				n.eachTile(func(tile, first scalar, part int) {
					n.eachCue(n.group(), func(cue scalar) { n.tabulateTile(n.group(), cue, tile, first, part) })
				})
			}
		})
	})
}

// eachTile runs body for each register's worth of cells of each tile, given the tile's first cell.
func (n *network) eachTile(body func(tile, first scalar, part int)) {
	tile := n.load(n.job("Tiles"))
	n.count(n.stage("Subnet"), tileCells, func(first scalar) {
		n.eachPart(func(part int) { body(tile, first, part) })
		n.ADDQ(n.stage("TileBytes"), tile)
	})
}

func (n *network) tabulateTile(cues int, cue, tile, first scalar, part int) {
	cells := func(list scalar) mem { return at(list).Idx(first, 4).Offset(part) }
	all := n.tileProducts(cues, cue, tile, part)
	out, rowBytes := n.tableRow(cue), n.load(n.stage("TableBytes"))
	norms := n.loadVector(cells(n.load(n.job("Norms"))))
	for row, products := range all {
		n.VMOVUPS(n.expand(n.broadcast32(n.job("Energies").Idx(cue, 4).Offset(4*row)), norms, products), cells(out))
		n.ADDQ(rowBytes, out)
	}
}

// expand returns the distances, given their three parts.
func (n *network) expand(energies, norms, products vector) vector {
	add, subtract, _ := n.laneArithmetic()
	return n.do(subtract, n.do(add, products, products), n.do(add, energies, norms))
}

func (n *network) tableRow(cue scalar) scalar {
	row := n.load(cue)
	n.IMULQ(n.stage("TableBytes"), row)
	n.ADDQ(n.job("Table"), row)
	return row
}

// competeInTable takes a short cut when wins do not count. A key is a distance over its index in
// 32 bits, so distances are capped to fit; if a winner's was, the full competition is held.
func (n *network) competeInTable(cue scalar) {
	done := n.newLabel("picked")
	n.CMPB(n.stage("Conscience"), imm8(0))
	n.unless(n.JNE, func() {
		places, none, worst := n.broadcast32(n.stage("IndexBits")), n.literal(math.MaxUint32), n.zeroScalar()
		ceiling := n.do(n.VPSRLVD, places, none)
		n.eachJob(func() {
			row, tags, best := n.tableRow(cue), n.load(n.stage("ShortTags")), n.do(n.VMOVAPS, none)
			n.count(n.load(n.stage("Subnet")), tileCells, func(cell scalar) {
				n.eachPart(func(part int) {
					capped := n.do(n.VPMINUD, at(row).Idx(cell, 4).Offset(part), ceiling)
					n.VPMINUD(n.or(at(tags).Idx(cell, 4).Offset(part), n.do(n.VPSLLVD, places, capped)), best, best)
				})
			})
			key := n.combined32(n.VPMINUD, best)
			n.CMPQ(key, worst)
			n.CMOVQHI(key, worst)
			n.ANDL(n.stage("IndexMask"), key.As32())
			n.MOVL(key.As32(), n.job("Cells").Idx(cue, 4))
		})
		n.ADDL(n.stage("IndexSpan"), worst.As32()) // which carries only from the ceiling
		n.JCC(done)
	})
	n.compete(cue)
	n.mark(done)
}

// settleDoubts holds the competitions again if, in any job, a second cell might have won.
// A true distance is within Doubt·(2·T + 3·‖x‖²) of the table's T, since ‖w‖² ≤ 2·‖x‖² + 2·T.
func (n *network) settleDoubts(cue scalar) {
	const notAbove, lowLanes, underflow = imm8(0x0a), 0x5555, 1e-36
	rivals := n.zeroScalar()
	n.eachJob(func() {
		row, wins, winner, doubt := n.tableRow(cue), n.load(n.job("Wins")), n.load32(n.job("Cells").Idx(cue, 4)), n.broadcast32(n.stage("Doubt"))
		relative, absolute := n.plus(doubt, doubt), n.plus(n.times(n.times(doubt, n.float(3)), n.broadcast32(n.job("Energies").Idx(cue, 4))), n.float(underflow))
		most, least := n.plus(n.float(1), relative), n.minus(n.float(1), relative)
		best := n.times(n.plus(n.times(n.broadcast32(at(row).Idx(winner, 4)), most), absolute), n.do(n.VCVTDQ2PS, n.broadcast32(at(wins).Idx(winner, 8))))
		cell := n.zeroScalar()
		n.loop("rival", n.JLT, func() {
			score := n.times(n.minus(n.times(n.do(n.VPMOVZXDQ, at(row).Idx(cell, 4)), least), absolute), n.do(n.VCVTDQ2PS, at(wins).Idx(cell, 8)))
			n.countLanes(notAbove, best, score, lowLanes, rivals)
			n.ADDQ(imm8(n.group()), cell)
			n.CMPQ(cell, n.held(n.stage("Subnet")))
		})
	})
	n.CMPQ(rivals, n.stage("Jobs").Offset(sliceLength))
	n.unless(n.JEQ, func() {
		(&network{emitter: n.emitter, numbers: n.numbers, method: direct, stagePointer: n.stagePointer}).compete(cue)
	})
}

// retabulate brings the tile, the norm and the later cues' distances up to date with a cue's winner.
func (n *network) retabulate(cue scalar) {
	add, _, multiply := n.laneArithmetic()
	winner := n.load32(n.job("Cells").Idx(cue, 4))
	norm := n.tileCell(winner)
	if n.method == tiledBytes {
		return
	}
	later := n.GP64() // from the start of the next cue's group; the rows that are done do not matter
	n.LEAQ(at(cue).Offset(1), later)
	n.ANDQ(operand.I8(-n.group()), later)
	n.CMPQ(later, n.stage("Cues"))
	n.unless(n.JGE, func() {
		n.loop("later", n.JLT, func() {
			bulb, packed, sums := n.row(n.packedBulb(), later), n.load(n.job("Packed")), n.zeroVectors(n.group())
			n.repeat("chunk", n.stage("TileChunks"), func() {
				n.eachPart(func(part int) {
					w := n.loadVector(at(packed).Offset(part))
					for row, sum := range sums {
						multiply(w, n.loadVector(at(bulb).Offset(row*chunkBytes+part)), sum)
					}
				})
				n.nextBulbChunk(bulb)
				n.ADDQ(imm8(chunkBytes), packed)
			})
			distances := n.expand(n.do(n.VPMOVZXDQ, n.job("Energies").Idx(later, 4)), norm, n.fold32(add, sums))
			out, rowBytes := n.tableRow(later), n.load(n.stage("TableBytes"))
			scratch := n.load(n.job("Keys"))
			n.VMOVUPS(distances, at(scratch))
			for row := range n.group() {
				n.MOVL(n.load32(at(scratch).Offset(8*row)).As32(), at(out).Idx(winner, 4))
				n.ADDQ(rowBytes, out)
			}
			n.ADDQ(imm8(n.group()), later)
			n.CMPQ(later, n.stage("Cues"))
		})
	})
}
