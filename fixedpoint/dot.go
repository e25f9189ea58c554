package fixedpoint

import (
	"cmp"
	"math/big"
	"math/bits"
)

// Dot returns the sum of a[i]·b[i]. The sum is exact, whatever the widths, and is rounded once.
// [DotFormat] gives a target that loses nothing.
func Dot[A, B Word](to Target, a Slice[A], b Slice[B]) (Value, Flags, error) {
	if err := checkPair(&to, &a, &b); err != nil {
		return Value{}, 0, err
	}
	if sum, ok := shortDot(&a, &b); ok {
		return done(to.roundRaw(sum, a.Format.Frac+b.Format.Frac))
	}
	return done(to.round(dot(a, b).scaled(to.Format.Frac)))
}

// SquaredDistance returns the sum of (a[i] − b[i])², as [Dot] does.
// [DistanceFormat] gives a target that loses nothing.
func SquaredDistance[A, B Word](to Target, a Slice[A], b Slice[B]) (Value, Flags, error) {
	if err := checkPair(&to, &a, &b); err != nil {
		return Value{}, 0, err
	}
	// a² + b² − 2ab, since a difference may not fit the operands' type.
	aa, bb, cross := dot(a, a), dot(b, b), dot(a, b).negated()
	cross.frac--
	if squares, ok := aa.plus(bb); ok {
		return done(to.round(scaledSum(squares, cross, to.Format.Frac)))
	}
	sum := new(big.Rat).Add(aa.rat(), bb.rat())
	return to.FromRat(sum.Add(sum, cross.rat()))
}

func checkPair[A, B Word](to *Target, a *Slice[A], b *Slice[B]) error {
	if n := len(a.Raw); !to.valid() || !a.fits(n) || !b.fits(n) {
		return cmp.Or(to.Validate(), a.check(n), b.check(n))
	}
	return nil
}

// shortDot reports false if the sum might not fit an int64.
func shortDot[A, B Word](a *Slice[A], b *Slice[B]) (sum int64, ok bool) {
	if a.Format.signedWidth()+b.Format.signedWidth()+bits.Len(uint(len(a.Raw))) > 64 {
		return 0, false
	}
	done, sum := dotKernel(a.Raw, b.Raw)
	y := b.Raw[done:len(a.Raw)]
	for i, x := range a.Raw[done:] {
		sum += int64(x) * int64(y[i])
	}
	return sum, true
}

func dot[A, B Word](a Slice[A], b Slice[B]) term {
	frac := a.Format.Frac + b.Format.Frac
	if sum, ok := shortDot(&a, &b); ok {
		return termOf(sum, frac)
	}
	var positive, negative wide
	for i := range a.Raw {
		if p := productOf(a.At(i), b.At(i)); p.negative {
			negative = negative.add(p.magnitude)
		} else {
			positive = positive.add(p.magnitude)
		}
	}
	sum, _ := term{false, positive, frac}.plus(term{true, negative, frac}) // no slice is long enough to fail
	return sum
}
