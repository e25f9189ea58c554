package data

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Decimal is the mark between a number's whole part and its fraction.
type Decimal string

// The marks. With the zero value, the first rows of a file decide.
const (
	Point Decimal = "point"
	Comma Decimal = "comma"
)

// ParseDecimal reads "point", "comma" or "auto".
func ParseDecimal(name string) (Decimal, error) {
	switch mark := Decimal(strings.ToLower(name)); mark {
	case Point, Comma:
		return mark, nil
	case "auto":
		return "", nil
	default:
		return "", fmt.Errorf("unknown decimal mark %q; use point, comma or auto", name)
	}
}

var (
	groupedWithPoint = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([,'’ \x{a0}\x{202f}]\d{3})+(\.\d*)?$`)
	groupedWithComma = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([.'’ \x{a0}\x{202f}]\d{3})+(,\d*)?$`)
)

// parse reads a number. Thousands may be grouped only once the mark is known, since 1,234 is
// otherwise ambiguous. It accepts NaN and infinities, for the caller to refuse by name.
func (mark Decimal) parse(text string) (float64, bool) {
	if mark != Comma {
		if value, ok := parsePlain(text); ok {
			return value, true
		}
	}
	text = strings.ReplaceAll(strings.TrimSpace(text), "−", "-")
	switch {
	case mark == Comma && !strings.Contains(text, "."):
		if value, ok := parsePlain(strings.Replace(text, ",", ".", 1)); ok {
			return value, true
		}
	case mark != Comma:
		if value, ok := parsePlain(text); ok {
			return value, true
		}
	}
	if mark == Point && groupedWithPoint.MatchString(text) {
		return parsePlain(keep(text, '.'))
	}
	if mark == Comma && groupedWithComma.MatchString(text) {
		return parsePlain(strings.Replace(keep(text, ','), ",", ".", 1))
	}
	return 0, false
}

// parsePlain lets a number too large for a float64 through as an infinity.
func parsePlain(text string) (float64, bool) {
	value, err := strconv.ParseFloat(text, 64)
	// Go's own syntax allows 1_000, which in a file is more likely a name.
	return value, (err == nil || math.IsInf(value, 0)) && strings.IndexByte(text, '_') < 0
}

// keep drops all but the digits, the sign and the decimal mark.
func keep(text string, mark rune) string {
	return strings.Map(func(r rune) rune {
		if r == mark || r == '-' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, text)
}

// isNumber reports whether text is a number with either mark.
func isNumber(text string) bool {
	_, withPoint := Point.parse(text)
	if withPoint {
		return true
	}
	_, withComma := Comma.parse(text)
	return withComma
}

func isFinite(value float32) bool { return value-value == 0 }

func notFinite(column int, text string) error {
	return &cellError{column, fmt.Sprintf("%s is not a finite 32-bit number; correct it or remove the row", text)}
}

// formatLabel makes 1, 1.0 and +1 one label.
func formatLabel(value float64) string { return strconv.FormatFloat(value+0, 'f', -1, 64) }
