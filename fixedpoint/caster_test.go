package fixedpoint_test

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/olfsim/olfsim/fixedpoint"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

func checkCast(t failer, raw int64, frac int, to fixedpoint.Target, random uint32) {
	caster, err := fixedpoint.NewCaster(frac, to)
	if err != nil {
		t.Fatalf("%v", err)
	}
	got, flags := caster.Cast(raw, random)
	if want, wantFlags := quantize(ratOf(big.NewInt(raw), frac), to, random); got != want.Int64() || flags != wantFlags {
		t.Fatalf("%d with %d fraction bits to %+v, random %d: got %d (%v), want %d (%v)", raw, frac, to, random, got, flags, want, wantFlags)
	}
}

func TestCasterOnAllSmallValues(t *testing.T) {
	for _, format := range []fixedpoint.Format{fixedpoint.S(1, 0), fixedpoint.U(1, 0), fixedpoint.S(3, 0), fixedpoint.U(3, 0)} {
		for _, to := range everyMode(format) {
			for frac := -2; frac <= 3; frac++ {
				for raw := int64(-40); raw <= 70; raw++ {
					checkCast(t, raw, frac, to, uint32(raw)<<29)
				}
			}
		}
	}
}

func TestCasterOnWideValues(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		raw := rapid.OneOf(rapid.Int64(), rapid.SampledFrom([]int64{math.MinInt64, math.MaxInt64, -1})).Draw(t, "raw")
		format := fixedpoint.S(rapid.IntRange(1, 64).Draw(t, "width"), rapid.IntRange(-140, 140).Draw(t, "frac"))
		format.Signed = format.Width == 64 || rapid.Bool().Draw(t, "signed")
		random := rapid.Uint32().Draw(t, "random")
		for _, to := range everyMode(format) {
			checkCast(t, raw, 0, to, random)
		}
	})
}

func TestCasterRefusesBadTargets(t *testing.T) {
	for _, to := range []fixedpoint.Target{
		{}, {Format: fixedpoint.S(65, 0)}, {Format: fixedpoint.U(64, 0)}, {Format: fixedpoint.S(8, 0), Rounding: 99},
	} {
		if _, err := fixedpoint.NewCaster(0, to); err == nil {
			t.Errorf("%+v was accepted", to)
		}
	}
}
