package fixedpoint

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
)

// Each function here returns the narrowest format that holds every result of an operation
// exactly. It is signed if an operand or a result is, and an error if it would pass 64 bits.

// SumFormat returns the format of a + b.
func SumFormat(a, b Format) (Format, error) { return spanOf(a).plus(spanOf(b)).format() }

// DifferenceFormat returns the format of a − b.
func DifferenceFormat(a, b Format) (Format, error) { return spanOf(a).minus(spanOf(b)).format() }

// NegationFormat returns the format of −a, which also holds |a|.
func NegationFormat(a Format) (Format, error) { return spanOf(a).negated().format() }

// ProductFormat returns the format of a·b.
func ProductFormat(a, b Format) (Format, error) { return DotFormat(a, b, 1) }

// TotalFormat returns the format of a sum of n values.
func TotalFormat(a Format, n int) (Format, error) { return spanOf(a).repeated(n).format() }

// DotFormat returns the format of a sum of n products a·b.
func DotFormat(a, b Format, n int) (Format, error) {
	return spanOf(a).times(spanOf(b)).repeated(n).format()
}

// EnergyFormat returns the format of a sum of n squares a², which is unsigned.
func EnergyFormat(a Format, n int) (Format, error) { return spanOf(a).squared().repeated(n).format() }

// DistanceFormat returns the format of a sum of n squares (a − b)², which is unsigned.
func DistanceFormat(a, b Format, n int) (Format, error) {
	return spanOf(a).minus(spanOf(b)).squared().repeated(n).format()
}

// span is the raw values from low to high, or the reason why there are none.
type span struct {
	low, high *big.Int
	frac      int
	signed    bool
	err       error
}

func spanOf(f Format) span {
	if err := f.Validate(); err != nil {
		return span{low: new(big.Int), high: new(big.Int), err: err}
	}
	return span{low: f.Min().term().big(), high: f.Max().term().big(), frac: f.Frac, signed: f.Signed}
}

func (s span) negated() span {
	s.low, s.high = new(big.Int).Neg(s.high), new(big.Int).Neg(s.low)
	return s
}

func (s span) plus(t span) span {
	frac := max(s.frac, t.frac)
	sum := func(a, b *big.Int) *big.Int {
		return new(big.Int).Add(shifted(a, frac-s.frac), shifted(b, frac-t.frac))
	}
	return span{sum(s.low, t.low), sum(s.high, t.high), frac, s.signed || t.signed, cmp.Or(s.err, t.err)}
}

func (s span) minus(t span) span { return s.plus(t.negated()) }

func (s span) times(t span) span {
	var ends []*big.Int
	for _, a := range []*big.Int{s.low, s.high} {
		ends = append(ends, new(big.Int).Mul(a, t.low), new(big.Int).Mul(a, t.high))
	}
	slices.SortFunc(ends, (*big.Int).Cmp)
	return span{ends[0], ends[3], s.frac + t.frac, s.signed || t.signed, cmp.Or(s.err, t.err)}
}

func (s span) squared() span {
	s = s.times(s)
	s.low, s.signed = new(big.Int), false
	return s
}

func (s span) repeated(n int) span {
	count := span{low: big.NewInt(int64(n)), high: big.NewInt(int64(n))}
	if n < 0 {
		count.err = fmt.Errorf("a sum cannot have %d terms", n)
	}
	return s.times(count)
}

func (s span) format() (Format, error) {
	f := Format{Signed: s.signed || s.low.Sign() < 0, Frac: s.frac}
	for _, end := range []*big.Int{s.low, s.high} {
		if end.Sign() < 0 {
			end = new(big.Int).Not(end)
		}
		f.Width = max(f.Width, end.BitLen())
	}
	if f.Signed || f.Width == 0 {
		f.Width++
	}
	switch {
	case s.err != nil:
		return Format{}, s.err
	case !f.valid():
		return Format{}, fmt.Errorf("the exact result would be %v, but a format has at most %d bits and ±%d fraction bits", f, MaxWidth, MaxFrac)
	}
	return f, nil
}
