package fixedpoint

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Value is a number in a format. The zero Value has no format, and operations refuse it.
// Two values are == if their formats and bits are; [Value.Cmp] compares the numbers.
type Value struct {
	word   uint64 // the raw value, sign-extended
	format packed
}

// FromRaw returns the value raw·2^−Frac. It is an error if the format cannot hold raw.
func (f Format) FromRaw(raw int64) (Value, error) { return f.fromRaw(uint64(raw), raw < 0) }

// FromBits returns the value whose word is the given Width bits.
func (f Format) FromBits(word uint64) (Value, error) {
	if err := f.Validate(); err != nil {
		return Value{}, err
	}
	if word > U(f.Width, 0).MaxRaw() {
		return Value{}, fmt.Errorf("%#x has more bits than %v", word, f)
	}
	return Value{word: f.wrap(word), format: f.pack()}, nil
}

// ParseRaw reads a raw value in decimal, or a word's bits after 0x or 0b.
func (f Format) ParseRaw(text string) (Value, error) {
	if prefix := strings.ToLower(text[:min(len(text), 2)]); prefix == "0x" || prefix == "0b" {
		word, err := strconv.ParseUint(text, 0, 64)
		if err != nil {
			return Value{}, fmt.Errorf("%.80q is not a word of up to 64 bits", text)
		}
		return f.FromBits(word)
	}
	if raw, err := strconv.ParseInt(text, 10, 64); err == nil {
		return f.FromRaw(raw)
	}
	raw, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return Value{}, fmt.Errorf("%.80q is not a raw value: a whole number of up to 64 bits", text)
	}
	return f.fromRaw(raw, false)
}

func (f Format) fromRaw(word uint64, negative bool) (Value, error) {
	if err := f.Validate(); err != nil {
		return Value{}, err
	}
	if negative && int64(word) < f.MinRaw() || !negative && word > f.MaxRaw() {
		return Value{}, fmt.Errorf("the raw values of %v run from %d to %d, and this one is outside", f, f.MinRaw(), f.MaxRaw())
	}
	return Value{word: word, format: f.pack()}, nil
}

// Format returns the value's format.
func (v Value) Format() Format { return v.format.unpack() }

// Raw returns the raw integer. In the upper half of a 64-bit unsigned format that does not fit an
// int64; use [Value.Bits] there.
func (v Value) Raw() int64 { return int64(v.word) }

// Bits returns the word: the raw integer's low Width bits.
func (v Value) Bits() uint64 { return U(v.Format().Width, 0).wrap(v.word) }

// RawString returns the raw integer in decimal.
func (v Value) RawString() string {
	if v.isNarrow() {
		return strconv.FormatInt(v.Raw(), 10)
	}
	return strconv.FormatUint(v.word, 10)
}

// Binary returns the word's Width binary digits.
func (v Value) Binary() string { return fmt.Sprintf("%0*b", v.Format().Width, v.Bits()) }

// Hex returns the word in as many hexadecimal digits as it takes.
func (v Value) Hex() string { return fmt.Sprintf("%0*x", (v.Format().Width+3)/4, v.Bits()) }

// String returns the exact value in decimal, with no trailing zeros.
func (v Value) String() string {
	exact := v.Rat()
	places, _ := exact.FloatPrec()
	return exact.FloatString(places)
}

// Rat returns the exact value.
func (v Value) Rat() *big.Rat { return v.term().rat() }

// Float64 returns the nearest float64, and whether that is the value exactly.
func (v Value) Float64() (value float64, exact bool) {
	const mantissa, safeFrac = 1 << 53, 900
	if raw, frac := v.Raw(), v.format.frac(); v.isNarrow() && -mantissa <= raw && raw <= mantissa && -safeFrac < frac && frac < safeFrac {
		return math.Ldexp(float64(raw), -frac), true
	}
	return v.Rat().Float64()
}

// Int64 returns the value as an integer, and whether it is exactly one that fits. Otherwise it is
// cut toward zero and saturated; to round another way, cast it to s64.0.
func (v Value) Int64() (value int64, exact bool) {
	whole, flags := (&Target{Format: S(64, 0), Rounding: Trunc}).round(v.term().scaled(0))
	return whole.Raw(), flags == 0
}

// Sign returns −1, 0 or +1.
func (v Value) Sign() int {
	if v.isNegative() {
		return -1
	}
	return int(min(v.word, 1))
}

// Cmp returns −1, 0 or +1 as v is less than, equal to or greater than w, whatever their formats.
func (v Value) Cmp(w Value) int {
	if difference, ok := v.term().plus(w.term().negated()); ok {
		return difference.sign()
	}
	return v.Rat().Cmp(w.Rat())
}

func (v Value) isNegative() bool { return v.format&1 == 1 && v.Raw() < 0 }

// isNarrow reports whether Raw is the raw value.
func (v Value) isNarrow() bool { return v.format&1 == 1 || v.Raw() >= 0 }

// isShort reports whether the raw value fits 32 bits, so that products and sums fit an int64.
func (v Value) isShort() bool { return v.isNarrow() && v.Raw() == int64(int32(v.word)) }

func (v Value) magnitude() uint64 {
	if v.isNegative() {
		return -v.word
	}
	return v.word
}

func (v Value) term() term {
	return term{negative: v.isNegative(), magnitude: wide{low: v.magnitude()}, frac: v.format.frac()}
}
