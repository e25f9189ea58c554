package speech_test

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"github.com/olfsim/olfsim/experiments/speech"
)

// The paper's description, as a direct transform.
func TestSpectrumEqualsADirectTransform(t *testing.T) {
	sound := speech.Say(3, 1)
	var power [speech.Bins]float64
	for centre := len(sound) / 3; centre <= 2*len(sound)/3; centre += 48 {
		for bin := range power {
			var sum complex128
			for i := range 160 {
				hamming := 0.54 - 0.46*math.Cos(2*math.Pi*float64(i)/159)
				sum += cmplx.Rect(hamming*sound[centre-80+i], 2*math.Pi*125*float64(bin*i)/16000)
			}
			power[bin] += real(sum * cmplx.Conj(sum))
		}
	}
	for bin, got := range speech.NewFrontEnd().Spectrum(sound) {
		if want := max(0, 1+10*math.Log10(power[bin]/slices.Max(power[:]))/60); math.Abs(float64(got)-want) > 1e-6 {
			t.Errorf("bin %d: got %v, want %v", bin, got, want)
		}
	}
}

func TestSilenceGivesZeros(t *testing.T) {
	for _, samples := range []int{0, 1, 1000} {
		if got := speech.NewFrontEnd().Spectrum(make([]float64, samples)); got != [speech.Bins]float32{} {
			t.Errorf("%d samples: %v", samples, got)
		}
	}
}

// Hillenbrand's men have their second formant near 2310 Hz in "heed" and 910 Hz in "hoed".
func TestVowelsPeakAtTheirFormants(t *testing.T) {
	for _, c := range []struct{ letter, from, to, hertz int }{{1, 10, 22, 2310}, {3, 6, 16, 910}} {
		var sum [speech.Bins]float32
		for man := 0; man < 40; man += 2 {
			for bin, value := range speech.NewFrontEnd().Spectrum(speech.Say(man, c.letter)) {
				sum[bin] += value
			}
		}
		if peak := 125 * slices.Index(sum[:], slices.Max(sum[c.from:c.to])); math.Abs(float64(peak-c.hertz)) > 200 {
			t.Errorf("%c peaks at %d Hz, want about %d", speech.Letters[c.letter], peak, c.hertz)
		}
	}
}
