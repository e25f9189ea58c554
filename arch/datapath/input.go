package datapath

import (
	"fmt"
	"math"
	"slices"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/fixedpoint"
)

// convert is the converter in front of the circuit: to nearest, ties to even, saturating.
// It returns how many values it clamped.
func convert[F float32 | float64](out []int64, values []F, f fixedpoint.Format) (clamps int) {
	scale, lowest, highest := math.Ldexp(1, f.Frac), float64(f.MinRaw()), float64(f.MaxRaw())
	for i, value := range values[:len(out)] {
		rounded := math.RoundToEven(float64(float64(value) * scale))
		if rounded < lowest || rounded > highest {
			rounded, clamps = min(max(rounded, lowest), highest), clamps+1
		}
		out[i] = int64(rounded)
	}
	return clamps
}

// Readings fills out with what a circuit is sent for a cue: raw readings if it has a sensor, and
// otherwise input words. It returns how many did not fit their format.
func Readings(spec arch.Spec, out []int64, cue []float32) (clamps int) {
	if spec.Sensor == nil {
		return convert(out, cue, spec.Formats[0][arch.Input])
	}
	var room [64]float64
	readings := slices.Grow(room[:0], len(cue))
	for i, value := range cue {
		readings = append(readings, float64(float64(value)*spec.Sensor.Divisors[i])+spec.Sensor.Offsets[i])
	}
	return convert(out[:len(cue)], readings, spec.Input)
}

// ScaleReadings turns raw readings into input words, in place, from the given component on.
// It returns how many it clamped. Without a sensor they are input words already.
func ScaleReadings(spec arch.Spec, raws []int64, first int) (clamps int) {
	s := spec.Sensor
	if s == nil {
		return 0
	}
	word := spec.Formats[0][arch.Input]
	for i, raw := range raws {
		halves := (raw<<s.Extra - s.Means[first+i]) * s.Factors[first+i] << 1 >> s.Places[first+i]
		rounded := (halves + 1) >> 1
		if raws[i] = min(max(rounded, word.MinRaw()), int64(word.MaxRaw())); raws[i] != rounded {
			clamps++
		}
	}
	return clamps
}

// CheckReadings fails if the cues have a reading that the design's sensor could not have sent.
func CheckReadings(spec arch.Spec, cues arch.Vectors) error {
	raws := make([]int64, cues.Dim)
	for row := 0; spec.Sensor != nil && row < cues.Len(); row++ {
		if Readings(spec, raws, cues.Row(row)) > 0 {
			return fmt.Errorf("some readings do not fit the format %v; give --input a sign or more whole bits", spec.Input)
		}
	}
	return nil
}
