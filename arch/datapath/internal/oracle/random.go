package oracle

// word is SplitMix64, read at position n.
func word(state uint64, n int) uint64 {
	z := state + (uint64(n)+1)*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func top(state uint64, n int) uint32 { return uint32(word(state, n) >> 32) }

// order returns the order in which epoch m presents M rows.
func order(seed uint64, m, M int) []int {
	A := word(word(seed, 1), m)
	rows := make([]int, M)
	for i := range rows {
		j := uint64(top(A, i)) * uint64(i+1) >> 32
		rows[i] = rows[j]
		rows[j] = i
	}
	return rows
}

// xorshift is one step of the generator of stochastic rounding.
func xorshift(t uint32) uint32 {
	t ^= t << 13
	t ^= t >> 17
	t ^= t << 5
	return t
}
