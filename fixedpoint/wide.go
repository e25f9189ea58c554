package fixedpoint

import (
	"math/big"
	"math/bits"
)

// wideBits has room for a sum of 2⁶³ products of 64-bit values.
const wideBits = 192

// wide is an unsigned integer of [wideBits] bits.
type wide struct{ low, middle, high uint64 }

func product(a, b uint64) (w wide) {
	w.middle, w.low = bits.Mul64(a, b)
	return w
}

func (w wide) isZero() bool { return w.low|w.middle|w.high == 0 }

func (w wide) length() int {
	switch {
	case w.high != 0:
		return 128 + bits.Len64(w.high)
	case w.middle != 0:
		return 64 + bits.Len64(w.middle)
	}
	return bits.Len64(w.low)
}

func (w wide) add(x wide) wide {
	var carry uint64
	w.low, carry = bits.Add64(w.low, x.low, 0)
	w.middle, carry = bits.Add64(w.middle, x.middle, carry)
	w.high += x.high + carry
	return w
}

func (w wide) sub(x wide) (difference wide, borrowed bool) {
	var borrow uint64
	w.low, borrow = bits.Sub64(w.low, x.low, 0)
	w.middle, borrow = bits.Sub64(w.middle, x.middle, borrow)
	w.high, borrow = bits.Sub64(w.high, x.high, borrow)
	return w, borrow != 0
}

func (w wide) left(places uint) wide {
	for places = min(places, wideBits); places >= 64; places -= 64 {
		w = wide{middle: w.low, high: w.middle}
	}
	return wide{w.low << places, w.middle<<places | w.low>>(64-places), w.high<<places | w.middle>>(64-places)}
}

// right also returns the next 64 bits below the result, the last of them set if any lower one was.
func (w wide) right(places uint) (shifted wide, rest uint64) {
	var lost uint64
	for places = min(places, wideBits+64); places >= 64; places -= 64 {
		lost, rest, w = lost|rest, w.low, wide{low: w.middle, middle: w.high}
	}
	lost |= rest << (64 - places)
	shifted = wide{w.low>>places | w.middle<<(64-places), w.middle>>places | w.high<<(64-places), w.high >> places}
	return shifted, rest>>places | w.low<<(64-places) | min(lost, 1)
}

func (w wide) big() *big.Int {
	n := new(big.Int)
	for _, word := range [...]uint64{w.high, w.middle, w.low} {
		n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(word))
	}
	return n
}
