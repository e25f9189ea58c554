package speech

import (
	"math"
	"math/bits"
	"slices"

	"github.com/olfsim/olfsim/analogsim/portable"
)

// The front end of the paper's section 3.
const (
	SampleRate = 16000
	Bins       = 32 // 125 Hz apart, from 0 Hz

	windowSamples = SampleRate * 10 / 1000
	stepSamples   = SampleRate * 3 / 1000
	points        = 128 // of the transform, so that 32 bins span 4 kHz

	// The paper gives neither a window nor a scale. Ours are Hamming's, and decibels below the
	// strongest bin, with this many from 1 down to 0.
	rangeDecibels = 60
)

// FrontEnd takes sounds at [SampleRate] to spectra. It is safe for concurrent use.
type FrontEnd struct {
	window   [windowSamples]float64
	sin, cos [points / 2]float64
}

// NewFrontEnd returns a front end.
func NewFrontEnd() *FrontEnd {
	f := &FrontEnd{}
	for i := range f.window {
		_, cos := portable.SinCos(float64(i) / (windowSamples - 1))
		f.window[i] = portable.MulAdd(-0.46, cos, 0.54)
	}
	for i := range f.sin {
		f.sin[i], f.cos[i] = portable.SinCos(-float64(i) / points)
	}
	return f
}

// Spectrum returns the log of the power in each bin, averaged over the windows whose centres lie
// in the middle third of the sound. Values run from 0 to 1; silence gives zeros.
func (f *FrontEnd) Spectrum(sound []float64) [Bins]float32 {
	var power [Bins]float64
	for centre := len(sound) / 3; centre <= 2*len(sound)/3; centre += stepSamples {
		// Folding a window that is longer than the transform samples its spectrum exactly.
		var re, im [points]float64
		for i, weight := range f.window {
			if at := centre - windowSamples/2 + i; 0 <= at && at < len(sound) {
				re[bits.Reverse8(uint8(i%points))>>1] += float64(weight * sound[at])
			}
		}
		f.transform(&re, &im)
		for bin := range power {
			power[bin] += float64(re[bin]*re[bin]) + float64(im[bin]*im[bin])
		}
	}
	var spectrum [Bins]float32
	if strongest := slices.Max(power[:]); strongest > 0 {
		for bin := range spectrum {
			spectrum[bin] = float32(max(0, portable.MulAdd(portable.Log(power[bin]/strongest), 10/math.Ln10/rangeDecibels, 1)))
		}
	}
	return spectrum
}

// transform is a radix-2 FFT of input in bit-reversed order. Library transforms would do, but
// their last bits depend on the processor.
func (f *FrontEnd) transform(re, im *[points]float64) {
	for half := 1; half < points; half *= 2 {
		for k := range half {
			sin, cos := f.sin[k*points/2/half], f.cos[k*points/2/half]
			for a := k; a < points; a += 2 * half {
				b := a + half
				turnedRe, turnedIm := float64(re[b]*cos)-float64(im[b]*sin), float64(re[b]*sin)+float64(im[b]*cos)
				re[a], re[b] = re[a]+turnedRe, re[a]-turnedRe
				im[a], im[b] = im[a]+turnedIm, im[a]-turnedIm
			}
		}
	}
}
