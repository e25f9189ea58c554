package fixedpoint

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
)

// FromInt returns a whole number in the target's format.
func (t Target) FromInt(n int64) (Value, Flags, error) {
	return t.Cast(Value{word: uint64(n), format: S(64, 0).pack()})
}

// FromUint returns a whole number in the target's format.
func (t Target) FromUint(n uint64) (Value, Flags, error) {
	return t.Cast(Value{word: n, format: U(64, 0).pack()})
}

// FromFloat rounds the exact value of x. NaN and the infinities are errors.
func (t Target) FromFloat(x float64) (Value, Flags, error) {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return Value{}, 0, fmt.Errorf("%v has no fixed-point value", x)
	}
	const mantissaBits = 53
	fraction, exponent := math.Frexp(x)
	return t.Cast(Value{word: uint64(int64(fraction * (1 << mantissaBits))), format: S(64, mantissaBits-exponent).pack()})
}

// FromRat rounds an exact fraction.
func (t Target) FromRat(x *big.Rat) (Value, Flags, error) {
	if !t.valid() {
		return t.refusal()
	}
	return done(t.round(scaledRat(x, t.Format.Frac)))
}

// Parse rounds a number that [ParseExact] reads. It never passes through a float.
func (t Target) Parse(text string) (Value, Flags, error) {
	x, err := ParseExact(text)
	if err != nil {
		return Value{}, 0, err
	}
	return t.FromRat(x)
}

// maxDigits is twice what the exact text of any value takes.
const maxDigits = 2 * (MaxFrac + MaxWidth)

// This is narrower than what math/big reads, which would take 010/3 for 8/3.
var exactNumber = regexp.MustCompile(`^[-+]?((\d+\.?\d*|\.\d+)([eE][-+]?0*\d{1,4})?|(0|[1-9]\d*)/[1-9]\d*)$`)

// ParseExact reads a decimal such as -0.1 or 2.5e-3, or a fraction such as 1/3.
// It takes up to 8,320 characters, and exponents up to ±9999.
func ParseExact(text string) (*big.Rat, error) {
	if len(text) <= maxDigits && exactNumber.MatchString(text) {
		if x, ok := new(big.Rat).SetString(text); ok {
			return x, nil
		}
	}
	return nil, fmt.Errorf("%.40q is not a number such as -0.1, 2.5e-3 or 1/3", text)
}
