package fixedpoint_test

import (
	"math/big"

	"github.com/olfsim/olfsim/fixedpoint"
)

// This file is the slow, plain definition that the package is tested against.

type failer interface{ Fatalf(string, ...any) }

func everyMode(format fixedpoint.Format) (targets []fixedpoint.Target) {
	for _, rounding := range fixedpoint.Roundings() {
		for _, overflow := range fixedpoint.Overflows() {
			targets = append(targets, fixedpoint.Target{Format: format, Rounding: rounding, Overflow: overflow})
		}
	}
	return targets
}

func power(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// ratOf returns raw·2^−frac.
func ratOf(raw *big.Int, frac int) *big.Rat {
	return new(big.Rat).SetFrac(new(big.Int).Mul(raw, power(max(-frac, 0))), power(max(frac, 0)))
}

func floor(x *big.Rat) *big.Int { return new(big.Int).Div(x.Num(), x.Denom()) }

func roundRat(x *big.Rat, mode fixedpoint.Rounding, random uint32) *big.Int {
	low := floor(x)
	rest := new(big.Rat).Sub(x, new(big.Rat).SetInt(low))
	inexact, half := rest.Sign() != 0, rest.Cmp(big.NewRat(1, 2))
	negative, odd := x.Sign() < 0, low.Bit(0) == 1
	nearest := func(tieUp bool) bool { return half > 0 || half == 0 && tieUp }
	var up bool
	switch mode {
	case fixedpoint.Floor:
	case fixedpoint.Ceil:
		up = inexact
	case fixedpoint.Trunc:
		up = inexact && negative
	case fixedpoint.Away:
		up = inexact && !negative
	case fixedpoint.HalfUp, fixedpoint.HalfDown:
		up = nearest(mode == fixedpoint.HalfUp)
	case fixedpoint.HalfEven, fixedpoint.HalfOdd:
		up = nearest(odd == (mode == fixedpoint.HalfEven))
	case fixedpoint.HalfAway, fixedpoint.HalfZero:
		up = nearest(negative == (mode == fixedpoint.HalfZero))
	case fixedpoint.JamOdd:
		up = inexact && !odd
	case fixedpoint.Jam:
		up = !odd
	case fixedpoint.Stochastic:
		return floor(rest.Add(x, big.NewRat(int64(random), 1<<32)))
	}
	if up {
		low.Add(low, big.NewInt(1))
	}
	return low
}

func bounds(f fixedpoint.Format) (lowest, highest *big.Int) {
	lowest = new(big.Int)
	if f.Signed {
		lowest.Neg(power(f.Width - 1))
	}
	highest = new(big.Int).Add(lowest, power(f.Width))
	return lowest, highest.Sub(highest, big.NewInt(1))
}

// quantize returns the raw value of x in the target.
func quantize(x *big.Rat, to fixedpoint.Target, random uint32) (raw *big.Int, flags fixedpoint.Flags) {
	scaled := new(big.Rat).Mul(x, ratOf(big.NewInt(1), -to.Format.Frac))
	if raw = roundRat(scaled, to.Rounding, random); scaled.Cmp(new(big.Rat).SetInt(raw)) != 0 {
		flags = fixedpoint.Inexact
	}
	lowest, highest := bounds(to.Format)
	if to.Overflow == fixedpoint.SatSym && to.Format.Signed {
		lowest.Neg(highest)
	}
	switch {
	case raw.Cmp(lowest) >= 0 && raw.Cmp(highest) <= 0:
		return raw, flags
	case to.Overflow == fixedpoint.Wrap:
		raw.Sub(raw, lowest).Mod(raw, power(to.Format.Width)).Add(raw, lowest)
	case to.Overflow == fixedpoint.SatZero:
		raw.SetInt64(0)
	case raw.Sign() < 0:
		raw = lowest
	default:
		raw = highest
	}
	return raw, flags | fixedpoint.Overflowed
}
