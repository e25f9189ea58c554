package fixedpoint_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/olfsim/olfsim/fixedpoint"
)

type (
	target = fixedpoint.Target
	value  = fixedpoint.Value
	flags  = fixedpoint.Flags
)

// operation pairs a method with its meaning, which is nil where the method must fail.
type operation struct {
	name  string
	do    func(to target, a, b value) (value, flags, error)
	exact func(a, b *big.Rat, frac int) *big.Rat
}

func binary(name string, do func(target, value, value) (value, flags, error), exact func(z, a, b *big.Rat) *big.Rat) operation {
	return operation{name, do, func(a, b *big.Rat, _ int) *big.Rat {
		if name == "div" && b.Sign() == 0 {
			return nil
		}
		return exact(new(big.Rat), a, b)
	}}
}

func unary(name string, do func(target, value) (value, flags, error), exact func(a *big.Rat, frac int) *big.Rat) operation {
	return operation{
		name,
		func(to target, a, _ value) (value, flags, error) { return do(to, a) },
		func(a, _ *big.Rat, frac int) *big.Rat { return exact(a, frac) },
	}
}

func inverse(a *big.Rat, _ int) *big.Rat {
	if a.Sign() == 0 {
		return nil
	}
	return new(big.Rat).Inv(a)
}

func root(a *big.Rat, frac int) *big.Rat {
	if a == nil || a.Sign() < 0 {
		return nil
	}
	return nearRoot(a, frac)
}

func shift(places int) operation {
	return unary(fmt.Sprint("shift ", places), func(to target, a value) (value, flags, error) { return to.Shift(a, places) },
		func(a *big.Rat, _ int) *big.Rat { return new(big.Rat).Mul(a, ratOf(big.NewInt(1), -places)) })
}

var (
	binaries = []operation{
		binary("add", target.Add, (*big.Rat).Add), binary("sub", target.Sub, (*big.Rat).Sub),
		binary("mul", target.Mul, (*big.Rat).Mul), binary("div", target.Div, (*big.Rat).Quo),
	}
	unaries = []operation{
		unary("cast", target.Cast, func(a *big.Rat, _ int) *big.Rat { return a }),
		unary("neg", target.Neg, func(a *big.Rat, _ int) *big.Rat { return new(big.Rat).Neg(a) }),
		unary("abs", target.Abs, func(a *big.Rat, _ int) *big.Rat { return new(big.Rat).Abs(a) }),
		unary("recip", target.Recip, inverse), unary("sqrt", target.Sqrt, root),
		unary("rsqrt", target.RecipSqrt, func(a *big.Rat, frac int) *big.Rat { return root(inverse(a, frac), frac) }),
		shift(1), shift(-3), shift(70),
	}
)

func (op operation) check(t *testing.T, a, b value, targets ...target) {
	what := func() string {
		return fmt.Sprintf("%s %v:%s %v:%s", op.name, a.Format(), a.RawString(), b.Format(), b.RawString())
	}
	exact := op.exact(exactOf(a), exactOf(b), targets[0].Format.Frac)
	for _, to := range targets {
		if got, flags, err := op.do(to, a, b); exact != nil {
			wantRounded(t, what, exact, to, got, flags, err)
		} else if !errors.Is(err, fixedpoint.ErrDivisionByZero) && !errors.Is(err, fixedpoint.ErrNegativeRoot) {
			t.Fatalf("%s: got %v, %v", what(), got, err)
		}
	}
}

// smallFormats has every width up to the given one, signed and not, with each of the fractions.
func smallFormats(width int, fracs ...int) (formats []fixedpoint.Format) {
	for ; width > 0; width-- {
		for _, frac := range fracs {
			formats = append(formats, fixedpoint.S(width, frac), fixedpoint.U(width, frac))
		}
	}
	return formats
}

func TestEverySmallCase(t *testing.T) {
	exhaust := func(op operation, as, bs []value, outs []fixedpoint.Format) {
		t.Run(op.name, func(t *testing.T) {
			t.Parallel()
			for _, out := range outs {
				targets := everyMode(out)
				for _, a := range as {
					for _, b := range bs {
						op.check(t, a, b, targets...)
					}
				}
			}
		})
	}
	for _, op := range unaries {
		values := everyValue(smallFormats(4, -1, 2, 5)...)
		exhaust(op, values, values[:1], smallFormats(3, -1, 0, 3))
	}
	for _, op := range binaries {
		exhaust(op, everyValue(smallFormats(3, 1)...), everyValue(smallFormats(3, 0, 2)...), smallFormats(3, 1))
	}
}

func TestWideCases(t *testing.T) {
	for i, op := range append(binaries, unaries...) {
		t.Run(op.name, func(t *testing.T) {
			t.Parallel()
			d := newDice(uint64(i))
			for range 20000 {
				a, b, out := d.value(d.format()), d.value(d.format()), d.format()
				// Half of the results should land near the top of the word, where the traps are.
				if exact := op.exact(exactOf(a), exactOf(b), 400); exact != nil && d.IntN(2) == 0 {
					out.Frac = out.Width - exact.Num().BitLen() + exact.Denom().BitLen() - d.IntN(4)
				}
				op.check(t, a, b, d.target(out))
				if want := exactOf(a).Cmp(exactOf(b)); a.Cmp(b) != want || a.Sign() != exactOf(a).Sign() {
					t.Fatalf("%v against %v: got %d, want %d", a, b, a.Cmp(b), want)
				}
			}
		})
	}
}

// These are faults that users of other libraries have reported.
func TestKnownTraps(t *testing.T) {
	raw := func(f string, raw int64) value { return must(format(f).FromRaw(raw)) }
	to := func(f string, rounding fixedpoint.Rounding) target {
		return target{Format: format(f), Rounding: rounding}
	}
	check := func(want string) func(value, flags, error) {
		return func(got value, _ flags, err error) {
			if t.Helper(); err != nil || got.RawString() != want {
				t.Errorf("got raw %s, %v; want %s", got.RawString(), err, want)
			}
		}
	}
	check("-1")(to("s8.0", fixedpoint.Floor).Cast(raw("s8.128", -1)))
	check("0")(to("s8.0", fixedpoint.HalfUp).Cast(raw("s8.128", -1)))
	check("9007199254740993")(to("s64.0", 0).Parse("9007199254740993"))
	check("9007199254740993")(to("s64.0", 0).FromInt(9007199254740993))
	check("18446744073709551615")(target{Format: format("u64.0"), Overflow: fixedpoint.Wrap}.FromInt(-1))
	check("18446744073709551615")(to("u64.0", 0).FromUint(math.MaxUint64))
	check("4")(to("s8.-2", 0).FromInt(16))
	check("-1")(to("s52.0", fixedpoint.Floor).FromFloat(-8.9e-308))
	check("32767")(to("s16.15", 0).FromFloat(1e30))
	check("127")(to("s8.0", 0).Shift(raw("s8.0", 1), math.MaxInt))
	check("-1")(to("s8.0", fixedpoint.Floor).Shift(raw("s8.0", -1), math.MinInt))

	ones := fixedpoint.SliceOf(format("s3.0"), []int8{1, 1, 1, 1, 1, 1, 1, 1, 1, 1})
	acc := must(fixedpoint.NewAccumulator(to("s3.0", 0)))
	err := fixedpoint.AccumulateProducts(acc, ones, ones)
	sum, sumFlags := acc.Sum()
	check("3")(sum, sumFlags, err)

	minusOnes := fixedpoint.SliceOf(format("s1.0"), []int8{-1, -1})
	derived := must(fixedpoint.DotFormat(minusOnes.Format, minusOnes.Format, 2))
	if check("2")(fixedpoint.Dot(target{Format: derived}, minusOnes, minusOnes)); derived != format("s3.0") {
		t.Errorf("the derived format is %v", derived)
	}
}

func TestBadCallsAreErrors(t *testing.T) {
	one, good := format("u2.0").Max(), target{Format: format("s8.0")}
	for _, op := range append(binaries, unaries...) {
		for _, to := range []target{
			{}, {Format: fixedpoint.S(65, 0)}, {Format: fixedpoint.S(8, 1<<16)}, {Format: good.Format, Rounding: 99},
			{Format: good.Format, Overflow: 9}, {Format: good.Format, Rounding: fixedpoint.Stochastic},
		} {
			if _, _, err := op.do(to, one, one); err == nil {
				t.Errorf("%s accepted %+v", op.name, to)
			}
		}
		if _, _, err := op.do(good, value{}, one); !errors.Is(err, fixedpoint.ErrNoValue) {
			t.Errorf("%s of the zero Value: %v", op.name, err)
		}
	}
}

func TestStochasticRoundingIsUnbiased(t *testing.T) {
	const draws = 100_000
	to, sum := target{Format: format("s8.0"), Rounding: fixedpoint.Stochastic, Random: newDice(1).Uint32}, 0.0
	for range draws {
		v, _, _ := to.FromFloat(-2.3)
		sum += float64(v.Raw())
	}
	if math.Abs(sum/draws+2.3) > 4*math.Sqrt(0.3*0.7/draws) {
		t.Errorf("the mean is %v", sum/draws)
	}
}
