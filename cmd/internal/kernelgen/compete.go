package main

import "github.com/mmcloughlin/avo/operand"

// sample emits the kernel that is the heart of the loop. The jobs go through each phase together,
// so that the processor always has independent chains within sight. On small networks it is bound
// by the number of instructions, so whatever can be decided outside the loops over jobs is.
func (n *network) sample() {
	n.kernel("sample"+string(n.numbers)+string(n.method), `for each cue of the block:
	for each job: Cells[cue] = the cell of its subnet with the least distance × wins
	for each job: bulb[cue] -= that cell's weight, which then learns and counts a win`, func() {
		n.count(n.stage("Cues"), 1, func(cue scalar) {
			if n.numbers == noisy {
				n.rekey()
			}
			if n.method == tiledBytes {
				n.eachJob(func() { n.eachTile(func(tile, first scalar, part int) { n.tabulateTile(1, cue, tile, first, part) }) })
			}
			n.CMPQ(n.stage("Cells"), imm8(1))
			n.unless(n.JEQ, func() { // a lone cell's number, 0, is in Cells already
				if n.tabled() && !n.isFloat() {
					n.competeInTable(cue)
				} else {
					n.compete(cue)
				}
			})
			if n.tabled() && n.isFloat() {
				n.settleDoubts(cue)
			}
			if n.feedBack(cue); n.tabled() {
				n.CMPQ(n.stage("Learning"), imm8(frozen))
				n.unless(n.JEQ, func() { n.eachJob(func() { n.retabulate(cue) }) })
			}
		})
	})
}

// compete goes through a subnet's whole groups of cells, and then its last group, of any size.
func (n *network) compete(cue scalar) {
	if n.numbers == analog {
		n.measure(cue)
	}
	last := n.lastGroup()
	n.unless(n.JEQ, func() { n.wholeGroups(cue, last) })
	tags, left := n.loadVector(at(n.load(n.stage("Tags"))).Idx(last, 8)), n.load(n.stage("Subnet"))
	n.SUBQ(last, left)
	n.choose(left, 1, n.group(), func(count int) {
		n.eachJob(func() {
			first, cell := n.load32(n.job("Firsts").Idx(cue, 4)), n.GP64()
			n.LEAQ(at(first).Idx(last, 1), cell)
			keys := n.or(tags, n.scorer(cue)(count, cell, last))
			n.TESTQ(last, last)
			n.either(n.JEQ, func() { n.noteWinner(cue, first, n.acrossFirst(count, n.minKey, keys)) }, func() {
				n.noteWinner(cue, first, n.across(n.minKey, n.do(n.minKey, at(n.load(n.job("Keys"))), keys)))
			})
		})
	})
}

func (n *network) wholeGroups(cue, last scalar) {
	n.eachJob(func() {
		best, tags := n.broadcast64(n.stage("NoKey")), n.load(n.stage("Tags"))
		cell, scores := n.load32(n.job("Firsts").Idx(cue, 4)), n.scorer(cue)
		n.count(last, n.group(), func(index scalar) {
			n.minKey(n.or(at(tags).Idx(index, 8), scores(n.group(), cell, index)), best, best)
			n.ADDQ(imm8(n.group()), cell)
		})
		n.VMOVUPS(best, at(n.load(n.job("Keys"))))
	})
}

func (n *network) noteWinner(cue, first scalar, leastKey vector) {
	winner := n.GP32()
	n.VMOVD(leastKey.AsX(), winner)
	n.ANDL(n.stage("IndexMask"), winner)
	n.ADDL(first.As32(), winner)
	n.MOVL(winner, n.job("Cells").Idx(cue, 4))
}

// lastGroup returns the index at which a subnet's last group begins, and sets the flags by it.
func (n *network) lastGroup() scalar {
	last := n.load(n.stage("Subnet"))
	n.DECQ(last)
	n.ANDQ(operand.I8(-n.group()), last)
	return last
}

// scorer returns a function that gives the scores of count cells from the given one on.
// That cell has the given index in its subnet.
func (n *network) scorer(cue scalar) func(count int, cell, index scalar) vector {
	if n.numbers == analog {
		return func(_ int, cell, index scalar) vector { return n.columnScores(cell, index) }
	}
	wins := n.load(n.job("Wins"))
	if !n.tabled() {
		return func(count int, cell, index scalar) vector {
			distances := n.distances(count, cue, cell, index)
			if n.numbers == short {
				n.narrow(distances)
			}
			return n.scores(distances, at(wins).Idx(cell, 8))
		}
	}
	row := n.tableRow(cue)
	return func(_ int, cell, _ scalar) vector {
		distances := n.do(n.VPMOVZXDQ, at(row).Idx(cell, 4))
		if n.isFloat() { // which rounding may have taken below 0
			distances = n.do(n.VMAXPS, n.zeroVector(), distances)
		}
		return n.scores(distances, at(wins).Idx(cell, 8))
	}
}

// narrow casts exact distances to their format.
func (n *network) narrow(distances vector) {
	bias, drop, most := n.job("DistanceBias"), n.job("DistanceDrop"), n.job("MaxDistance")
	n.CMPB(n.stage("Narrows"), imm8(0))
	n.rarely(n.JNE, func() {
		rounded := n.do(n.VPSRLVD, n.broadcast32(drop), n.do(n.VPADDD, n.broadcast32(bias), distances))
		n.VPMINUD(n.broadcast32(most), rounded, distances)
	})
}

// scores returns distance × wins, shifted over the index.
func (n *network) scores(distances vector, counts mem) vector {
	switch n.numbers {
	case short:
		return n.do(n.VPMULUDQ, counts, distances)
	case long:
		high := n.do(n.VPMULUDQ, counts, n.do(n.VPSRLQ, imm8(32), distances))
		return n.do(n.VPADDQ, n.do(n.VPSLLQ, imm8(32), high), n.do(n.VPMULUDQ, counts, distances))
	default: // a float's bits order as it does
		product := n.do(n.VMULPS, n.do(n.VCVTDQ2PS, counts), distances)
		return n.do(n.VPMULUDQ, n.broadcast64(n.stage("IndexSpan")), product)
	}
}

func (n *network) distances(count int, cue, cell, index scalar) vector {
	bulb, weights := n.row(n.job("Bulb"), cue), n.weightRow(cell)
	source := n.newNoise("FirstCellDraw", index, count)
	return n.sumSquares(count, func(offset int) func(int) vector {
		x := n.loadVector(at(bulb).Offset(offset))
		add := source.part(offset)
		return func(cell int) vector {
			return add(n.difference(at(weights).Offset(cell*chunkBytes+offset), x), cell)
		}
	}, func() {
		n.nextBulbChunk(bulb)
		n.ADDQ(n.held(n.stage("Stride")), weights)
		source.nextChunk()
	})
}

// difference returns x − weight.
func (n *network) difference(weight op, x vector) vector {
	if n.isFloat() {
		return n.do(n.VSUBPS, weight, x)
	}
	return n.do(n.VPSUBW, weight, x)
}
