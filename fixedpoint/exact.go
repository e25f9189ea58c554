package fixedpoint

import (
	"math"
	"math/big"
	"math/bits"
)

// This file holds exact results on their way to being rounded. None allocates, unless a result
// is too long for a [wide] and falls back to math/big.

// term is the exact number ±magnitude·2^−frac.
type term struct {
	negative  bool
	magnitude wide
	frac      int
}

func termOf(raw int64, frac int) term {
	t := Value{word: uint64(raw), format: S(64, 0).pack()}.term()
	t.frac = frac
	return t
}

func productOf(a, b Value) term {
	return term{a.isNegative() != b.isNegative(), product(a.magnitude(), b.magnitude()), a.format.frac() + b.format.frac()}
}

func (x term) negated() term {
	x.negative = !x.negative
	return x
}

func (x term) sign() int {
	switch {
	case x.magnitude.isZero():
		return 0
	case x.negative:
		return -1
	}
	return 1
}

// plus reports false if the binary points lie too far apart for the sum to fit.
func (x term) plus(y term) (sum term, ok bool) {
	if x.frac < y.frac {
		x, y = y, x
	}
	if max(x.magnitude.length(), y.magnitude.length()+x.frac-y.frac) >= wideBits {
		return term{}, false
	}
	aligned := y.magnitude.left(uint(x.frac - y.frac))
	if x.negative == y.negative {
		x.magnitude = x.magnitude.add(aligned)
	} else if difference, borrowed := x.magnitude.sub(aligned); borrowed {
		x.magnitude, _ = wide{}.sub(difference)
		x.negative = y.negative
	} else {
		x.magnitude = difference
	}
	return x, true
}

// big returns the signed magnitude.
func (x term) big() *big.Int {
	n := x.magnitude.big()
	if x.negative {
		n.Neg(n)
	}
	return n
}

func (x term) rat() *big.Rat {
	return new(big.Rat).SetFrac(shifted(x.big(), -x.frac), shifted(big.NewInt(1), x.frac))
}

// shifted returns n·2^places, or n if places is negative.
func shifted(n *big.Int, places int) *big.Int { return new(big.Int).Lsh(n, uint(max(places, 0))) }

// unrounded is an exact result as sign and magnitude, in units of the target's last place.
type unrounded struct {
	negative bool   // and not zero
	huge     bool   // the magnitude is 2⁶⁴ or more
	whole    uint64 // the low 64 bits of its integer part
	rest     uint64 // its fraction in units of 2⁻⁶⁴; the last bit is also set if anything lies below
}

// scaled returns the term in units of 2^−frac.
func (x term) scaled(frac int) unrounded {
	u, places := unrounded{negative: x.sign() < 0}, frac-x.frac
	if places >= 0 {
		u.whole, u.huge = x.magnitude.low<<uint(places), !x.magnitude.isZero() && x.magnitude.length()+places > 64
		return u
	}
	whole, rest := x.magnitude.right(uint(-places))
	u.whole, u.rest, u.huge = whole.low, rest, whole.middle|whole.high != 0
	return u
}

func scaledSum(x, y term, frac int) unrounded {
	if sum, ok := x.plus(y); ok {
		return sum.scaled(frac)
	}
	return scaledRat(new(big.Rat).Add(x.rat(), y.rat()), frac)
}

func scaledRat(x *big.Rat, frac int) unrounded {
	quotient, remainder := new(big.Int).QuoRem(shifted(x.Num(), frac+64), shifted(x.Denom(), -frac-64), new(big.Int))
	return scaledBig(x.Sign() < 0, quotient.Abs(quotient), remainder.Sign() != 0)
}

// scaledBig takes a magnitude with 64 fraction bits, and whether anything lies below them.
func scaledBig(negative bool, magnitude *big.Int, inexact bool) unrounded {
	word := func(index uint) uint64 {
		n := new(big.Int).Rsh(magnitude, 64*index)
		return n.And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
	}
	u := unrounded{negative: negative, huge: magnitude.BitLen() > 128, whole: word(1), rest: word(0)}
	if inexact {
		u.rest |= 1
	}
	return u
}

// scaledQuotient returns ±a/b·2^places, by long division.
func scaledQuotient(negative bool, a, b uint64, places int) unrounded {
	whole, remainder := a/b, a%b
	huge := false
	for ; places > 0; places -= min(places, 64) {
		step := uint(min(places, 64))
		var digits uint64
		digits, remainder = bits.Div64(remainder>>(64-step), remainder<<step, b)
		huge, whole = huge || whole>>(64-step) != 0, whole<<step|digits
	}
	fraction, remainder := bits.Div64(remainder, 0, b)
	u := term{negative, wide{low: fraction | min(remainder, 1), middle: whole}, 64}.scaled(places)
	u.negative, u.huge = negative && a != 0, huge
	return u
}

// scaledRoot returns the square root of a/b·2^places, to 64 fraction bits if it must be fine,
// and otherwise to one.
func scaledRoot(a, b uint64, places int, fine bool) unrounded {
	if square := scaledQuotient(false, a, b, places+2); !fine && !square.huge {
		root := min(uint64(math.Sqrt(float64(square.whole))), math.MaxUint32) // at most one too high
		if root*root > square.whole {
			root--
		}
		return unrounded{whole: root >> 1, rest: root<<63 | min(square.rest|(square.whole-root*root), 1)}
	}
	places += 2 * 64
	square, remainder := new(big.Int).QuoRem(shifted(wide{low: a}.big(), places), shifted(wide{low: b}.big(), -places), new(big.Int))
	root := new(big.Int).Sqrt(square)
	return scaledBig(false, root, remainder.Sign() != 0 || new(big.Int).Mul(root, root).Cmp(square) != 0)
}
