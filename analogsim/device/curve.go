package device

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/olfsim/olfsim/analogsim/portable"
)

// leastShare stands in for a level of 0, which has no logarithm.
const leastShare = 1e-9

// Curve is a function of a device's level x, or of u, its share of the full scale. It has one form.
type Curve struct {
	Polynomial numbers `json:"polynomial,omitempty"` // Σ cᵢ·uⁱ
	Log        numbers `json:"log,omitempty"`        // a + b·ln u
	Power      numbers `json:"power,omitempty"`      // a·uᵇ
	Saturating numbers `json:"saturating,omitempty"` // a·(1 − e^(−x/b))
	Clip       numbers `json:"clip,omitempty"`       // its lowest and highest values, if it has such
}

// numbers refuses a null among them, which would otherwise be read as 0.
type numbers []float64

func (n *numbers) UnmarshalJSON(text []byte) error {
	if bytes.Contains(text, []byte("null")) {
		return errors.New("a curve has null in place of a number")
	}
	if json.Unmarshal(text, (*[]float64)(n)) != nil {
		return fmt.Errorf("a curve takes a list of numbers, not %.60s", text)
	}
	return nil
}

// Times returns the curve multiplied by a factor that is not negative.
func (c Curve) Times(factor float64) Curve {
	scaled := func(n numbers, count int) numbers {
		n = slices.Clone(n)
		for i := range min(count, len(n)) {
			n[i] *= factor
		}
		return n
	}
	return Curve{scaled(c.Polynomial, len(c.Polynomial)), scaled(c.Log, 2), scaled(c.Power, 1), scaled(c.Saturating, 1), scaled(c.Clip, 2)}
}

func (c Curve) at(level, fullScale float64) (y float64) {
	logShare := func() float64 { return portable.Log(max(level/fullScale, leastShare)) }
	switch {
	case c.Log != nil:
		y = portable.MulAdd(c.Log[1], logShare(), c.Log[0])
	case c.Power != nil:
		y = float64(c.Power[0] * portable.Exp(float64(c.Power[1]*logShare())))
	case c.Saturating != nil:
		y = float64(c.Saturating[0] * (1 - portable.Exp(-level/c.Saturating[1])))
	}
	for _, coefficient := range slices.Backward(c.Polynomial) {
		y = portable.MulAdd(y, level/fullScale, coefficient)
	}
	if c.Clip != nil {
		return min(max(y, c.Clip[0]), c.Clip[1])
	}
	return y
}

// validate also makes sure that the curve, which is a spread or an exponent, is nowhere negative.
func (c Curve) validate(fullScale float64) error {
	forms := slices.DeleteFunc([]numbers{c.Polynomial, c.Log, c.Power, c.Saturating}, func(form numbers) bool { return form == nil })
	switch {
	case len(forms) != 1 || len(forms[0]) == 0 || c.Polynomial == nil && len(forms[0]) != 2:
		return errors.New("give one of polynomial, with its coefficients, or log, power or saturating, with two numbers")
	case c.Clip != nil && (len(c.Clip) != 2 || c.Clip[0] > c.Clip[1]):
		return errors.New("clip needs a lowest and a highest value")
	case c.Saturating != nil && c.Saturating[1] <= 0:
		return errors.New("the second number of saturating must be above 0")
	}
	const points = 100
	for i := range points + 1 {
		if y := c.at(float64(i)*fullScale/points, fullScale); !(y >= 0 && y <= maxValue) {
			return errors.New("it is negative or huge somewhere between 0 and full_scale; mend it, or give it a clip")
		}
	}
	return nil
}
