package calc

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/olfsim/olfsim/fixedpoint"
)

type (
	target = fixedpoint.Target
	value  = fixedpoint.Value
	flags  = fixedpoint.Flags
	format = fixedpoint.Format
)

// operation is a method of [fixedpoint.Target] under its short name.
type operation struct {
	name   string
	binary bool
	do     func(to target, a, b value) (value, flags, error)
	exact  func(z, a, b *big.Rat) *big.Rat   // only for operands that do accepts
	format func(a, b format) (format, error) // that loses nothing; nil if there is none
}

func operations() []operation {
	unary := func(do func(target, value) (value, flags, error)) func(target, value, value) (value, flags, error) {
		return func(to target, a, _ value) (value, flags, error) { return do(to, a) }
	}
	of := func(exact func(z, a *big.Rat) *big.Rat) func(z, a, _ *big.Rat) *big.Rat {
		return func(z, a, _ *big.Rat) *big.Rat { return exact(z, a) }
	}
	negation := func(a, _ format) (format, error) { return fixedpoint.NegationFormat(a) }
	return []operation{
		{"cast", false, unary(target.Cast), of((*big.Rat).Set), nil},
		{"add", true, target.Add, (*big.Rat).Add, fixedpoint.SumFormat},
		{"sub", true, target.Sub, (*big.Rat).Sub, fixedpoint.DifferenceFormat},
		{"mul", true, target.Mul, (*big.Rat).Mul, fixedpoint.ProductFormat},
		{"div", true, target.Div, (*big.Rat).Quo, nil},
		{"neg", false, unary(target.Neg), of((*big.Rat).Neg), negation},
		{"abs", false, unary(target.Abs), of((*big.Rat).Abs), negation},
		{"shift", true, shift, exactShift, nil},
		{
			"cmp", true, func(to target, a, b value) (value, flags, error) { return to.FromInt(int64(a.Cmp(b))) },
			func(z, a, b *big.Rat) *big.Rat { return z.SetInt64(int64(a.Cmp(b))) },
			func(_, _ format) (format, error) { return fixedpoint.S(2, 0), nil },
		},
		{"sqrt", false, unary(target.Sqrt), of(nearRoot), nil},
		{"recip", false, unary(target.Recip), of((*big.Rat).Inv), nil},
		{"rsqrt", false, unary(target.RecipSqrt), of(func(z, a *big.Rat) *big.Rat { return nearRoot(z, z.Inv(a)) }), nil},
	}
}

// Operations lists the names of the operations.
func Operations() []string {
	var names []string
	for _, op := range operations() {
		names = append(names, op.name)
	}
	return names
}

func findOperation(all []operation, name string) (operation, error) {
	for _, op := range all {
		if strings.EqualFold(name, op.name) {
			return op, nil
		}
	}
	return operation{}, fmt.Errorf("unknown operation %.40q; use one of %s", name, strings.Join(Operations(), ", "))
}

func shift(to target, a, b value) (value, flags, error) {
	const most = 4 * fixedpoint.MaxFrac
	places, whole := b.Int64()
	if !whole || places < -most || places > most {
		return value{}, 0, errors.New("b gives the places to shift left, so it must be a whole number within ±16384")
	}
	return to.Shift(a, int(places))
}

func exactShift(z, a, b *big.Rat) *big.Rat {
	places := b.Num().Int64()
	factor := new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), uint(max(places, -places))))
	if places < 0 {
		factor.Inv(factor)
	}
	return z.Mul(a, factor)
}

// nearRoot has far more bits than any result, which is enough to show an error.
func nearRoot(z, a *big.Rat) *big.Rat {
	x := new(big.Float).SetPrec(4 * fixedpoint.MaxWidth).SetRat(a)
	x.Sqrt(x).Rat(z)
	return z
}
