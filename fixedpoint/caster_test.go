package fixedpoint_test

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/olfsim/olfsim/fixedpoint"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

func TestACastersBiasesRoundAsItDoes(t *testing.T) {
	const drop = 3
	for _, rounding := range fixedpoint.Roundings() {
		c, _ := fixedpoint.NewCaster(drop, fixedpoint.Target{Format: fixedpoint.S(8, 0), Rounding: rounding, Random: func() uint32 { return 0 }})
		biases, ok := c.Biases()
		if ok == (rounding == fixedpoint.Jam || rounding == fixedpoint.Stochastic) {
			t.Errorf("%v only adds a bias: %v", rounding, ok)
		}
		for raw := int64(-40); raw <= 40 && ok; raw++ {
			if want, _ := c.Cast(raw); (raw+biases[raw>>62&2|raw>>drop&1])>>drop != want {
				t.Errorf("%v: the biases %v do not take %d to %d", rounding, biases, raw, want)
			}
		}
	}
}

func TestCaster(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		raws := append(rapid.SliceOfN(rapid.Int64(), 1, 5).Draw(t, "raws"), math.MinInt64, math.MaxInt64, -1, 0)
		f := fixedpoint.S(rapid.IntRange(1, 64).Draw(t, "width"), rapid.IntRange(-70, 10).Draw(t, "frac"))
		f.Signed = f.Width == 64 || rapid.Bool().Draw(t, "signed")
		for _, to := range everyMode(f) {
			caster, all := must(fixedpoint.NewCaster(0, to)), append([]int64{}, raws...)
			flags, overflows := caster.CastAll(all)
			var allFlags fixedpoint.Flags
			for i, raw := range raws {
				want, wantFlags := quantize(ratOf(big.NewInt(raw), 0), to)
				if one, oneFlags := caster.Cast(raw); one != want.Int64() || all[i] != one || oneFlags != wantFlags {
					t.Fatalf("%d to %+v: got %d (%v) and %d, want %d (%v)", raw, to, one, oneFlags, all[i], want, wantFlags)
				}
				if allFlags |= wantFlags; wantFlags&fixedpoint.Overflowed != 0 {
					overflows--
				}
			}
			if flags != allFlags || overflows != 0 {
				t.Fatalf("%+v: flags %v, want %v; %d overflows too many", to, flags, allFlags, overflows)
			}
		}
	})
}

func TestCasterRefusesWhatAnInt64CannotHold(t *testing.T) {
	if _, err := fixedpoint.NewCaster(0, fixedpoint.Target{Format: fixedpoint.U(64, 0)}); err == nil {
		t.Error("u64.0 was accepted")
	}
}
