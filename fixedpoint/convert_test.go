package fixedpoint_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/fixedpoint"
)

func TestParseFormat(t *testing.T) {
	for text, want := range map[string]string{
		"s16.12": "s16.12", "U8.-2": "u8.-2", "s8.128": "s8.128", "s010.08": "s10.8",
		"ti:Q3.12": "s16.12", "ARM:q4.12": "s16.12", "UQ8.8": "u16.8", "Q15": "s16.15", "q31": "s32.31", "UQ16": "u16.16",
		"ti:Q-2.9": "s8.9",
		"Q3.12":    "Q3.12 is s16.12 to TI and s15.12 to ARM", "Q12": "does not say how wide",
		"s0.0": "needs 1 to 64 bits", "u65.0": "needs 1 to 64 bits", "s8.5000": "4096 fraction bits", "8.4": "is not a format",
	} {
		f, err := fixedpoint.ParseFormat(text)
		if err == nil && f.String() != want || err != nil && (len(want) < 10 || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: got %v, %v; want %s", text, f, err, want)
		}
	}
	var back fixedpoint.Format
	if err := json.Unmarshal(must(json.Marshal(format("u8.-2"))), &back); err != nil || back != format("u8.-2") {
		t.Errorf("through JSON: %v, %v", back, err)
	}
}

func TestText(t *testing.T) {
	for _, c := range []struct{ format, raw, want string }{
		{"s8.7", "-3", "-0.0234375 11111101 fd"},
		{"s5.-2", "0x10", "-64 10000 10"},
		{"u3.5", "0b101", "0.15625 101 5"},
		{"u64.0", "18446744073709551615", "18446744073709551615 " + strings.Repeat("1", 64) + " ffffffffffffffff"},
	} {
		v := must(format(c.format).ParseRaw(c.raw))
		if got := fmt.Sprint(v, " ", v.Binary(), " ", v.Hex()); got != c.want {
			t.Errorf("%s %s: got %s, want %s", c.format, c.raw, got, c.want)
		}
	}
	for _, raw := range []string{"128", "-129", "0x100", "1.5", "", "0x", "99999999999999999999"} {
		if v, err := format("s8.0").ParseRaw(raw); err == nil {
			t.Errorf("%q was read as %v", raw, v)
		}
	}
	for _, text := range []string{"", ".", "nan", "inf", "1/0", "010/3", "0x10", "1e99999", "1_0", strings.Repeat("9", 9000)} {
		if x, err := fixedpoint.ParseExact(text); err == nil {
			t.Errorf("%.20q was read as %v", text, x)
		}
	}
}

func TestConversionsAreExact(t *testing.T) {
	d := newDice(1)
	for i := range 5000 {
		f := d.format()
		if i%100 == 0 {
			f.Frac = oneOf(d, fixedpoint.MaxFrac, -fixedpoint.MaxFrac, 1070, -1000)
		}
		v := d.value(f)
		parsed, lost, err := target{Format: f}.Parse(v.String())
		if err != nil || parsed != v || lost != 0 || v.Rat().Cmp(exactOf(v)) != 0 {
			t.Fatalf("%v %v came back as %v (%v, %v)", f, v, parsed, lost, err)
		}
		for _, text := range []string{v.RawString(), "0x" + v.Hex(), "0b" + v.Binary()} {
			if must(f.ParseRaw(text)) != v {
				t.Fatalf("%v: %s is not %v", f, text, v)
			}
		}
		wantFloat, wantExact := exactOf(v).Float64()
		if got, exact := v.Float64(); got != wantFloat || exact != wantExact {
			t.Fatalf("%v as a float: %v, %v", v, got, exact)
		}
		whole, wholeFlags := quantize(exactOf(v), target{Format: format("s64.0"), Rounding: fixedpoint.Trunc})
		if got, exact := v.Int64(); got != whole.Int64() || exact != (wholeFlags == 0) {
			t.Fatalf("%v as an integer: %v, %v", v, got, exact)
		}

		x, to := oneOf(d, math.Ldexp(d.NormFloat64(), f.Width-min(max(f.Frac, -900), 1100)-d.IntN(70)), 5e-324, -math.MaxFloat64, 0), d.target(f)
		got, gotFlags, err := to.FromFloat(x)
		wantRounded(t, func() string { return fmt.Sprint(x) }, new(big.Rat).SetFloat64(x), to, got, gotFlags, err)
	}
	for _, x := range []float64{math.NaN(), math.Inf(-1)} {
		if _, err := fixedpoint.FromFloats(target{Format: format("s8.0")}, make([]int8, 2), []float64{1, x}); err == nil {
			t.Errorf("%v was accepted", x)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("s16.12", "-0.1")
	f.Add("ti:Q3.12", "0x7fff")
	f.Add("u64.-3", "1e20")
	f.Fuzz(func(t *testing.T, formatText, number string) {
		f, err := fixedpoint.ParseFormat(formatText)
		if err != nil {
			return
		}
		if format(f.String()) != f {
			t.Errorf("%v does not read back", f)
		}
		if v, err := f.ParseRaw(number); err == nil && must(f.ParseRaw(v.RawString())) != v {
			t.Errorf("raw %s does not read back", number)
		}
		to := target{Format: f}
		if got, gotFlags, err := to.Parse(number); err == nil {
			exact, _ := new(big.Rat).SetString(number)
			wantRounded(t, func() string { return number }, exact, to, got, gotFlags, nil)
		}
	})
}
