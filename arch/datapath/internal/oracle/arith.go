package oracle

import "math/big"

// round returns y/2^d rounded by mode. Only stochastic rounding reads u.
func round(y *big.Int, d int, mode string, u uint16) *big.Int {
	if d <= 0 {
		return shl(y, -d) // no bit is dropped, so not even jam changes it
	}

	// Every mode gives either ⌊q⌋ or the integer above it.
	floor := shr(y, d)
	rem := sub(y, shl(floor, d))
	inexact, negative, odd := rem.Sign() != 0, y.Sign() < 0, floor.Bit(0) == 1
	half := shl(rem, 1).Cmp(pow2(d))
	above, tie := half > 0, half == 0

	var up bool
	switch mode {
	case "half-up", "nearest":
		up = above || tie
	case "half-down":
		up = above
	case "half-even":
		up = above || tie && odd
	case "half-odd":
		up = above || tie && !odd
	case "half-away":
		up = above || tie && !negative
	case "half-zero":
		up = above || tie && negative
	case "floor":
		up = false
	case "ceil":
		up = inexact
	case "trunc":
		up = inexact && negative
	case "away":
		up = inexact && !negative
	case "jam-odd":
		up = inexact && !odd
	case "jam":
		up = !odd
	case "stochastic":
		// rem/2^d + u/2^16 ≥ 1, over a common denominator.
		up = add(shl(rem, 16), shl(num(int(u)), d)).Cmp(pow2(d+16)) >= 0
	default:
		panic("oracle: unknown rounding " + mode)
	}
	if up {
		return add(floor, num(1))
	}
	return floor
}

// fit brings y into the range of f by mode, and reports whether it overflowed.
func fit(y *big.Int, f format, mode string) (*big.Int, bool) {
	lo, hi := f.lo(), f.hi()
	if mode == "sat-sym" && f.signed { // an unsigned word cannot hold −max
		lo = neg(hi)
	}
	if lo.Cmp(y) <= 0 && y.Cmp(hi) <= 0 {
		return y, false
	}
	switch mode {
	case "sat", "sat-sym":
		return clamp(y, lo, hi), true
	case "sat-zero":
		return num(0), true
	case "wrap":
		span := add(sub(hi, lo), num(1))
		return add(lo, new(big.Int).Mod(sub(y, lo), span)), true
	}
	panic("oracle: unknown overflow " + mode)
}

// convert takes the real z to a raw value of f, and reports whether it clamped.
func convert(z float64, f format) (*big.Int, bool) {
	return fit(roundReal(z, f.F, "half-even"), f, "sat")
}

// constant is the page's const.
func constant(z float64, F int) *big.Int { return roundReal(z, F, "half-up") }

// roundReal returns z·2^F rounded by mode, for a finite z.
func roundReal(z float64, F int, mode string) *big.Int {
	q := new(big.Rat).SetFloat64(z)
	d := q.Denom().BitLen() - 1 // a float's denominator is a power of two
	return round(q.Num(), d-F, mode, 0)
}

// scale returns ⌊y·2^n⌋, for n of either sign.
func scale(y *big.Int, n int) *big.Int { return round(y, -n, "floor", 0) }

func clamp(y, lo, hi *big.Int) *big.Int {
	switch {
	case y.Cmp(lo) < 0:
		return lo
	case y.Cmp(hi) > 0:
		return hi
	}
	return y
}

func sumSquares(e []*big.Int) *big.Int {
	sum := num(0)
	for _, y := range e {
		sum = add(sum, mul(y, y))
	}
	return sum
}

// These never change an operand, so values can be shared freely.

func num(n int) *big.Int             { return big.NewInt(int64(n)) }
func pow2(n int) *big.Int            { return shl(num(1), n) }
func neg(a *big.Int) *big.Int        { return new(big.Int).Neg(a) }
func add(a, b *big.Int) *big.Int     { return new(big.Int).Add(a, b) }
func sub(a, b *big.Int) *big.Int     { return new(big.Int).Sub(a, b) }
func mul(a, b *big.Int) *big.Int     { return new(big.Int).Mul(a, b) }
func shl(a *big.Int, n int) *big.Int { return new(big.Int).Lsh(a, uint(n)) }
func shr(a *big.Int, n int) *big.Int { return new(big.Int).Rsh(a, uint(n)) } // ⌊a/2^n⌋
