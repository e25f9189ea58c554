package fixedpoint

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	ownNotation = regexp.MustCompile(`^([su])(\d{1,6})\.(-?\d{1,6})$`)
	qNotation   = regexp.MustCompile(`^(?:(ti|arm):)?(u?)q(?:(-?\d{1,6})\.)?(-?\d{1,6})$`)
)

// ParseFormat reads sW.F or uW.F, in any letter case: W bits in all, F of them fraction.
//
// It also reads Q notation, wherever that has one meaning. In Qm.n, Texas Instruments leaves the
// sign bit out of m and ARM counts it, so write ti:Q3.12 or arm:Q4.12 for s16.12; a bare Q3.12 is
// an error. UQm.n has no sign, and Q7, Q15, Q31 and Q63 fill a word.
func ParseFormat(text string) (Format, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	if parts := ownNotation.FindStringSubmatch(lower); parts != nil {
		f := Format{Signed: parts[1] == "s", Width: digits(parts[2]), Frac: digits(parts[3])}
		return f, f.Validate()
	}
	parts := qNotation.FindStringSubmatch(lower)
	if parts == nil {
		return Format{}, fmt.Errorf("%.40q is not a format; write it like s16.12 or u8.8: sign, bits in all, fraction bits", text)
	}
	reading, whole, frac := parts[1], parts[3], digits(parts[4])
	f := Format{Signed: parts[2] == "", Width: digits(whole) + frac, Frac: frac}
	if f.Signed && (reading == "ti" || whole == "") {
		f.Width++
	}
	switch {
	case whole == "" && f.Width != 8 && f.Width != 16 && f.Width != 32 && f.Width != 64:
		return Format{}, fmt.Errorf("%s does not say how wide the word is; write it like %v", text, Format{f.Signed, 16, frac})
	case whole != "" && f.Signed && reading == "":
		return Format{}, fmt.Errorf("%s is %v to TI and %v to ARM; write one of those, or ti:%[1]s or arm:%[1]s", text, S(f.Width+1, frac), f)
	}
	return f, f.Validate()
}

// digits reads what a pattern has matched as a short number, or nothing as 0.
func digits(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// MarshalText implements [encoding.TextMarshaler].
func (f Format) MarshalText() ([]byte, error) { return []byte(f.String()), f.Validate() }

// UnmarshalText implements [encoding.TextUnmarshaler], so formats work in JSON and in flags.
func (f *Format) UnmarshalText(text []byte) (err error) {
	*f, err = ParseFormat(string(text))
	return err
}
