package main

// sample emits the kernel that is the heart of the loop. The jobs go through each phase together,
// so that the processor always has independent chains within sight.
func (n *network) sample() {
	n.kernel("sample"+string(n.numbers), `for each cue of the block:
	for each job: Cells[cue] = the cell of its subnet with the least distance × wins
	for each job: bulb[cue] -= that cell's weight, which then learns and counts a win`, func() {
		n.eachCue(1, func(cue scalar) {
			if n.numbers == noisy {
				n.rekey()
			}
			// With one cell and no parents to choose by, Cells stays zero.
			rivals := n.load(n.stage("Subnet"))
			n.ADDQ(n.stage("Fanout"), rivals)
			n.CMPQ(rivals, imm8(1))
			n.unless(n.JEQ, func() { n.eachJob(func() { n.compete(cue) }) })
			n.feedBack(cue)
		})
	})
}

// firstCell returns where the subnet that competes for a cue begins.
func (n *network) firstCell(cue scalar) scalar {
	first := n.load32(at(n.load(n.job("Parents"))).Idx(cue, 4))
	n.IMULQ(n.stage("Fanout"), first)
	return first
}

func (n *network) compete(cue scalar) {
	first := n.firstCell(cue)
	n.MOVL(first.As32(), n.job("Cells").Idx(cue, 4))
	weights := n.row(n.job("Weights"), first)
	wins := n.load(n.job("Wins"))
	n.LEAQ(at(wins).Idx(first, 8), wins)

	// Whole groups come first; the last one, of any size, is never empty.
	index, best := n.zeroScalar(), n.vector()
	n.VPBROADCASTQ(n.stage("NoKey"), best)
	left := n.load(n.stage("Subnet"))
	n.CMPQ(left, imm8(n.group()))
	n.unless(n.JLS, func() {
		n.loop("group", n.JHI, func() {
			n.minKey(n.keys(n.group(), cue, weights, wins, index), best)
			n.ADDQ(imm32(n.group()*chunkBytes), weights)
			n.ADDQ(imm8(n.group()), index)
			n.SUBQ(imm8(n.group()), left)
			n.CMPQ(left, imm8(n.group()))
		})
	})
	n.choose(left, 1, n.group(), func(count int) { n.minKey(n.keys(count, cue, weights, wins, index), best) })

	winner := n.leastKey(best)
	n.ANDL(n.stage("IndexMask"), winner.As32())
	n.ADDL(winner.As32(), n.job("Cells").Idx(cue, 4))
}

// keys returns the keys of count cells, from the given index in their subnet on.
func (n *network) keys(count int, cue, weights, wins, index scalar) vector {
	distances := n.distances(count, cue, weights, index)
	counts := at(wins).Idx(index, 8)
	var scores vector
	switch n.numbers {
	case short:
		scores = n.do(n.VPMULUDQ, counts, distances)
	case long:
		high := n.do(n.VPMULUDQ, counts, n.do(n.VPSRLQ, imm8(32), distances))
		scores = n.do(n.VPADDQ, n.do(n.VPSLLQ, imm8(32), high), n.do(n.VPMULUDQ, counts, distances))
	default: // a float's bits order as it does; they go above the index
		product := n.do(n.VMULPS, n.do(n.VCVTDQ2PS, counts), distances)
		scores = n.do(n.VPMULUDQ, n.broadcast64(n.stage("IndexSpan")), product)
	}
	return n.or(at(n.load(n.stage("Tags"))).Idx(index, 8), scores)
}

func (n *network) distances(count int, cue, firstWeight, index scalar) vector {
	bulb, weights := n.row(n.job("Bulb"), cue), n.load(firstWeight)
	var source *noise
	if n.numbers == noisy {
		source = n.newNoise(index)
	}
	return n.sumSquares(count, func(offset int) func(int) vector {
		x := n.loadVector(at(bulb).Offset(offset))
		add := source.part(offset)
		return func(cell int) vector {
			return add(n.difference(at(weights).Offset(cell*chunkBytes+offset), x), "const_FirstCellDraw", cell)
		}
	}, func() {
		n.nextBulbChunk(bulb)
		n.ADDQ(n.stage("Stride"), weights)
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
