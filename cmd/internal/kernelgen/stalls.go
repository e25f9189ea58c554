package main

// countStalls counts the updates that rounded to nothing. It runs on the residuals that a block has
// left, where it does not lengthen the chain from one cue to the next.
func (n *network) countStalls() {
	spread, larger, smaller, unsignedSmaller, add, subtract, ones := n.VPBROADCASTW, n.VPMAXSW, n.VPMINSW, n.VPMINUW, n.VPADDW, n.VPSUBW, uint32(0x0001_0001)
	if n.numbers == wide {
		spread, larger, smaller, unsignedSmaller, add, subtract, ones = n.VPBROADCASTD, n.VPMAXSD, n.VPMINSD, n.VPMINUD, n.VPADDD, n.VPSUBD, 1
	}
	n.kernel(n.stalls(), "for each job and cue: Stalled += the components of bulb[cue] from MinStall to MaxStall, but for 0", func() {
		n.eachJobThat("MayStall", func() {
			least, most, one, counts := n.do(spread, n.job("MinStall")), n.do(spread, n.job("MaxStall")), n.literal(ones), n.zeroVector()
			isNonzero := func(v vector) vector { return n.do(unsignedSmaller, one, v) }
			n.eachPartOfBulb(func(scalar) func(mem) {
				return func(part mem) {
					residual := n.loadVector(part)
					excess := n.do(subtract, n.do(smaller, most, n.do(larger, least, residual)), residual)
					add(n.do(subtract, isNonzero(excess), isNonzero(residual)), counts, counts)
				}
			})
			n.addCounts(counts, "Stalled")
		})
	})
}
