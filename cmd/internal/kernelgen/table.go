package main

import "github.com/mmcloughlin/avo/operand"

// A large subnet is too slow to read for every cue. These kernels read it once a block, to fill a
// table of distances as ‖x‖² + ‖w‖² − 2x·w, which is exact in 32 bits that wrap. Cells lie side by
// side in the lanes, so no sum crosses a register. When a cell learns, its column is made anew.

const (
	tileCells     = 32 // kernel.TileCells
	tileBytes     = 4 * tileCells
	pairsInAChunk = chunkBytes / 4
)

func (n *network) tabulate() {
	n.kernel("tabulate", "for each job, cue and cell: Table[cue][cell] = ‖bulb[cue] − weight[cell]‖²", func() {
		n.eachJob(func() {
			n.eachCue(n.group(), func(cue scalar) {
				n.VMOVUPS(n.lowHalves(n.bulbSquares(cue, nil)), n.job("Energies").Idx(cue, 4))
			})
			tile, first := n.load(n.job("Tiles")), n.zeroScalar()
			n.loop("tile", n.JLT, func() {
				for offset := 0; offset < tileBytes; offset += 2 * n.bytes {
					n.eachCue(n.group(), func(cue scalar) { n.tabulateTile(cue, tile, first, offset) })
				}
				n.ADDQ(n.stage("TileBytes"), tile)
				n.ADDQ(imm8(tileCells), first)
				n.CMPQ(first, n.stage("Subnet"))
			})
		})
	})
}

// tabulateTile does a group of cues against two registers' worth of a tile's cells.
func (n *network) tabulateTile(cue, tile, first scalar, offset int) {
	products := [2][]vector{n.zeroVectors(n.group()), n.zeroVectors(n.group())}
	bulb, pairs := n.row(n.job("Bulb"), cue), n.load(tile)
	n.repeat("chunk", n.stage("Chunks"), func() {
		x := n.load(bulb)
		n.repeat("pair", imm32(pairsInAChunk), func() {
			weights := [2]vector{n.loadVector(at(pairs).Offset(offset)), n.loadVector(at(pairs).Offset(offset + n.bytes))}
			for row := range n.group() {
				pair := n.broadcast32(at(x).Offset(row * chunkBytes))
				for half, w := range weights {
					n.addPairProducts(w, pair, products[half][row])
				}
			}
			n.ADDQ(imm8(4), x)
			n.ADDQ(imm32(tileBytes), pairs)
		})
		n.nextBulbChunk(bulb)
	})
	norms, out := n.load(n.job("Norms")), n.tableRow(cue)
	for row := range n.group() {
		energy := n.broadcast32(n.job("Energies").Idx(cue, 4).Offset(4 * row))
		for half := range products {
			cells := func(list scalar) mem { return at(list).Idx(first, 4).Offset(offset + half*n.bytes) }
			twice := n.do(n.VPADDD, products[half][row], products[half][row])
			n.VMOVUPS(n.do(n.VPSUBD, twice, n.do(n.VPADDD, cells(norms), energy)), cells(out))
		}
		n.ADDQ(n.stage("TableBytes"), out)
	}
}

func (n *network) tableRow(cue scalar) scalar {
	row := n.load(cue)
	n.IMULQ(n.stage("TableBytes"), row)
	n.ADDQ(n.job("Table"), row)
	return row
}

// retabulate brings the tile, the norm and the later cues' distances up to date with a cue's winner.
func (n *network) retabulate(cue scalar) {
	winner := n.load32(n.job("Cells").Idx(cue, 4))
	weight, column := n.row(n.job("Weights"), winner), n.load(winner)
	n.SHRQ(imm8(5), column)
	n.IMULQ(n.stage("TileBytes"), column)
	n.ADDQ(n.job("Tiles"), column)
	lane := n.load(winner)
	n.ANDQ(imm8(tileCells-1), lane)
	norm := n.sumSquares(1, func(offset int) func(int) vector {
		for pair := offset / 4; pair < (offset+n.bytes)/4; pair++ {
			n.MOVL(n.load32(at(weight).Offset(4*pair)).As32(), at(column).Idx(lane, 4).Offset(pair*tileBytes))
		}
		return func(int) vector { return n.loadVector(at(weight).Offset(offset)) }
	}, func() {
		n.ADDQ(n.stage("Stride"), weight)
		n.ADDQ(imm32(pairsInAChunk*tileBytes), column)
	})
	n.VMOVD(norm.AsX(), at(n.load(n.job("Norms"))).Idx(winner, 4))

	later := n.load(cue) // from the start of this cue's group; the rows that are done do not matter
	n.ANDQ(operand.I8(-n.group()), later)
	n.loop("later", n.JLT, func() {
		n.VMOVUPS(n.bulbSquares(later, n.row(n.job("Weights"), winner)), n.job("Scratch"))
		out := n.tableRow(later)
		for row := range n.group() {
			n.MOVL(n.load32(n.job("Scratch").Offset(8*row)).As32(), at(out).Idx(winner, 4))
			n.ADDQ(n.stage("TableBytes"), out)
		}
		n.ADDQ(imm8(n.group()), later)
		n.CMPQ(later, n.stage("Cues"))
	})
}
