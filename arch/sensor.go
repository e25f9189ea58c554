package arch

import (
	"fmt"
	"math"
	"slices"

	"github.com/olfsim/olfsim/fixedpoint"
)

// The sizes of a [Sensor].
const (
	FactorBits     = 16
	maxReadingBits = 32
	leastExtraBits = 4
	maxExtraBits   = 12
	maxPlaces      = 63 // which leaves nothing of any product
)

// Sensor is the part of a circuit that scales raw readings, in integers. The raw reading r of
// component i becomes ((r << Extra) − Means[i])·Factors[i] >> Places[i], to nearest and saturated.
type Sensor struct {
	Extra          int
	Means, Factors []int64
	Places         []int

	// A simulation holds cues, not readings: a reading is cue·Divisors[i] + Offsets[i].
	Offsets, Divisors []float64
}

// HasSensor reports whether the design takes raw readings.
func (d Design) HasSensor() bool { return d.Hardware == Fixed && d.Input != fixedpoint.Format{} }

// Reading returns the format of what a fixed design's circuit is sent.
func (s Spec) Reading() fixedpoint.Format {
	if s.Sensor != nil {
		return s.Input
	}
	return s.Formats[0][Input]
}

// WithSensor returns the spec with the sensor that stands for the scaling (x − offsets[i])/divisors[i].
func (s Spec) WithSensor(offsets, divisors []float64) (Spec, error) {
	sensor := &Sensor{Offsets: offsets, Divisors: divisors}
	for _, divisor := range divisors {
		// One raw step of the reading is this many of the input word.
		steps := math.Ldexp(1/divisor, s.Formats[0][Input].Frac-s.Input.Frac)
		places := FactorBits - 1 - floorLog2(steps)
		sensor.Factors = append(sensor.Factors, min(RawConstant(steps, places), 1<<FactorBits-1))
		sensor.Places = append(sensor.Places, places)
	}
	if sensor.Extra = max(leastExtraBits, -slices.Min(sensor.Places)); sensor.Extra > maxExtraBits {
		return s, fmt.Errorf("one step of the readings' format, %v, is far more than they vary; give it more fraction bits", s.Input)
	}
	for i, offset := range offsets {
		raw := math.Ldexp(offset, s.Input.Frac)
		if raw < float64(s.Input.MinRaw()) || raw > float64(s.Input.MaxRaw()) {
			return s, fmt.Errorf("the readings' format, %v, cannot hold even their mean, %.6g; give it more whole bits", s.Input, offset)
		}
		sensor.Means = append(sensor.Means, int64(math.Round(math.Ldexp(raw, sensor.Extra))))
		sensor.Places[i] = min(sensor.Places[i]+sensor.Extra, maxPlaces)
	}
	s.Sensor = sensor
	return s, nil
}
