package fixedpoint_test

import (
	"math/big"
	"math/rand/v2"

	"github.com/olfsim/olfsim/fixedpoint"
)

// This file is the slow, plain definition that the package is tested against.

type failer interface{ Fatalf(string, ...any) }

// always returns a source of random bits that the oracle can read as often as it likes.
func always(bits uint32) func() uint32 { return func() uint32 { return bits } }

func everyMode(format fixedpoint.Format) (targets []fixedpoint.Target) {
	for _, rounding := range fixedpoint.Roundings() {
		for _, overflow := range fixedpoint.Overflows() {
			targets = append(targets, fixedpoint.Target{Format: format, Rounding: rounding, Overflow: overflow, Random: always(0x6000_0001)})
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

func roundRat(x *big.Rat, mode fixedpoint.Rounding, random func() uint32) *big.Int {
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
		return floor(rest.Add(x, big.NewRat(int64(random()), 1<<32)))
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
func quantize(x *big.Rat, to fixedpoint.Target) (raw *big.Int, flags fixedpoint.Flags) {
	scaled := new(big.Rat).Mul(x, ratOf(big.NewInt(1), -to.Format.Frac))
	if raw = roundRat(scaled, to.Rounding, to.Random); scaled.Cmp(new(big.Rat).SetInt(raw)) != 0 {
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

// rawOf and exactOf read a value from its bits alone.
func rawOf(v fixedpoint.Value) *big.Int {
	raw, f := new(big.Int).SetUint64(v.Bits()), v.Format()
	if f.Signed && raw.Bit(f.Width-1) == 1 {
		raw.Sub(raw, power(f.Width))
	}
	return raw
}

func exactOf(v fixedpoint.Value) *big.Rat { return ratOf(rawOf(v), v.Format().Frac) }

// nearRoot returns √x, or if that has more than frac+40 fraction bits, a number so near it that
// it rounds alike.
func nearRoot(x *big.Rat, frac int) *big.Rat {
	frac += 40
	root := new(big.Int).Sqrt(floor(new(big.Rat).Mul(x, ratOf(big.NewInt(1), -2*frac))))
	near := ratOf(root, frac)
	if new(big.Rat).Mul(near, near).Cmp(x) != 0 {
		near.Add(near, ratOf(big.NewInt(1), frac+1))
	}
	return near
}

func wantRounded(t failer, what func() string, exact *big.Rat, to fixedpoint.Target, got fixedpoint.Value, flags fixedpoint.Flags, err error) {
	want, wantFlags := quantize(exact, to)
	if err != nil || got.Format() != to.Format || rawOf(got).Cmp(want) != 0 || flags != wantFlags || got.RawString() != want.String() {
		t.Fatalf("%s to %v %v %v: got raw %s (%v, %v), want %d (%v)", what(), to.Format, to.Rounding, to.Overflow, got.RawString(), flags, err, want, wantFlags)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func format(text string) fixedpoint.Format { return must(fixedpoint.ParseFormat(text)) }

// everyValue lists all the values of some small formats.
func everyValue(formats ...fixedpoint.Format) (values []fixedpoint.Value) {
	for _, f := range formats {
		for word := range uint64(1) << f.Width {
			values = append(values, must(f.FromBits(word)))
		}
	}
	return values
}

// dice makes formats and values that crowd the edges, which plain random ones would miss.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1))} }

func oneOf[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) format() fixedpoint.Format {
	reach := oneOf(d, 3, 20, 70, 70, 300)
	return fixedpoint.Format{Signed: d.IntN(2) == 0, Width: oneOf(d, 1+d.IntN(64), 1+d.IntN(32), 32, 63, 64), Frac: d.IntN(2*reach) - reach}
}

func (d dice) value(f fixedpoint.Format) fixedpoint.Value {
	edge := oneOf(d, 0, uint64(1)<<(f.Width-1), uint64(1)<<d.IntN(f.Width), -(uint64(1) << d.IntN(f.Width)))
	word := oneOf(d, d.Uint64(), d.Uint64()>>d.IntN(64), d.Uint64()<<d.IntN(64), edge, edge-1, edge+1)
	return must(f.FromBits(word & (1<<f.Width - 1)))
}

func (d dice) target(f fixedpoint.Format) fixedpoint.Target {
	return fixedpoint.Target{
		Format: f, Rounding: oneOf(d, fixedpoint.Roundings()...), Overflow: oneOf(d, fixedpoint.Overflows()...),
		Random: always(oneOf(d, d.Uint32(), 0, 1<<31, 1<<32-1)),
	}
}
