package fixedpoint_test

import (
	"math/big"
	"testing"

	"github.com/olfsim/olfsim/fixedpoint"
)

// A derived format must hold every result, and one bit less must not.
func TestDerivedFormatsAreJustWideEnough(t *testing.T) {
	const n = 3
	type formatOf = func(a, b fixedpoint.Format) (fixedpoint.Format, error)
	repeated := func(derive func(a, b fixedpoint.Format, n int) (fixedpoint.Format, error)) formatOf {
		return func(a, b fixedpoint.Format) (fixedpoint.Format, error) { return derive(a, b, n) }
	}
	thrice := func(z *big.Rat) *big.Rat { return z.Mul(z, big.NewRat(n, 1)) }
	for name, c := range map[string]struct {
		derive formatOf
		exact  func(z, a, b *big.Rat) *big.Rat
	}{
		"sum":        {fixedpoint.SumFormat, (*big.Rat).Add},
		"difference": {fixedpoint.DifferenceFormat, (*big.Rat).Sub},
		"product":    {fixedpoint.ProductFormat, (*big.Rat).Mul},
		"dot":        {repeated(fixedpoint.DotFormat), func(z, a, b *big.Rat) *big.Rat { return thrice(z.Mul(a, b)) }},
		"distance":   {repeated(fixedpoint.DistanceFormat), func(z, a, b *big.Rat) *big.Rat { return thrice(z.Mul(z.Sub(a, b), z)) }},
		"negation": {
			func(a, _ fixedpoint.Format) (fixedpoint.Format, error) { return fixedpoint.NegationFormat(a) },
			func(z, a, _ *big.Rat) *big.Rat { return z.Neg(a) },
		},
		"total": {
			func(a, _ fixedpoint.Format) (fixedpoint.Format, error) { return fixedpoint.TotalFormat(a, n) },
			func(z, a, _ *big.Rat) *big.Rat { return thrice(z.Set(a)) },
		},
		"energy": {
			func(a, _ fixedpoint.Format) (fixedpoint.Format, error) { return fixedpoint.EnergyFormat(a, n) },
			func(z, a, _ *big.Rat) *big.Rat { return thrice(z.Mul(a, a)) },
		},
	} {
		for _, a := range smallFormats(3, -1, 2) {
			for _, b := range smallFormats(3, 0) {
				derived := must(c.derive(a, b))
				narrower := derived
				narrower.Width--
				var lost, lostIfNarrower flags
				for _, x := range everyValue(a) {
					for _, y := range everyValue(b) {
						exact := c.exact(new(big.Rat), exactOf(x), exactOf(y))
						_, own := quantize(exact, target{Format: derived})
						if lost |= own; narrower.Width > 0 {
							_, own = quantize(exact, target{Format: narrower})
							lostIfNarrower |= own
						}
					}
				}
				if lost != 0 || narrower.Width > 0 && lostIfNarrower == 0 {
					t.Errorf("%s of %v and %v is %v: %v, and a bit narrower %v", name, a, b, derived, lost, lostIfNarrower)
				}
			}
		}
	}
}

func TestDerivedFormatsStopAt64Bits(t *testing.T) {
	s32 := format("s32.0")
	if f, err := fixedpoint.DotFormat(s32, s32, 1); err != nil || f != format("s64.0") {
		t.Errorf("got %v, %v", f, err)
	}
	_, tooLong := fixedpoint.DotFormat(s32, s32, 2)
	_, tooFarApart := fixedpoint.SumFormat(s32, format("s8.40"))
	_, negative := fixedpoint.TotalFormat(s32, -1)
	_, invalid := fixedpoint.SumFormat(s32, fixedpoint.Format{})
	if tooLong == nil || tooFarApart == nil || negative == nil || invalid == nil {
		t.Error(tooLong, tooFarApart, negative, invalid)
	}
}
