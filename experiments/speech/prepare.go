package speech

import (
	"math"
	"slices"

	"github.com/olfsim/olfsim/analogsim/portable"
)

// Mono returns the mean of the channels, at [SampleRate].
func (r Recording) Mono() []float64 {
	mono := make([]float64, len(r.Samples)/r.Channels)
	for i, sample := range r.Samples {
		mono[i/r.Channels] += sample / float64(r.Channels)
	}
	if r.Rate == SampleRate {
		return mono
	}
	return resample(mono, r.Rate)
}

// resample filters with a sinc under a Blackman window, which cuts off at half the lower rate.
func resample(sound []float64, rate int) []float64 {
	const lobes, steps = 24, 256 // of the sinc on each side, and of its table in each lobe
	filter := make([]float64, lobes*steps+2)
	filter[0] = 1
	for i := 1; i < lobes*steps; i++ {
		x := float64(i) / steps
		sin, _ := portable.SinCos(x / 2)
		_, cos := portable.SinCos(x / (2 * lobes))
		filter[i] = sin / (math.Pi * x) * portable.MulAdd(portable.MulAdd(0.16, cos, 0.5), cos, 0.34)
	}
	lobe := max(1, float64(rate)/SampleRate) // in samples of the sound
	out := make([]float64, len(sound)*SampleRate/rate)
	for i := range out {
		centre, reach := float64(i*rate)/SampleRate, float64(lobes*lobe)
		for j := max(int(math.Ceil(centre-reach)), 0); j <= min(int(centre+reach), len(sound)-1); j++ {
			at, part := math.Modf(float64(math.Abs(float64(j)-centre) / lobe * steps))
			weight := portable.MulAdd(filter[int(at)+1]-filter[int(at)], part, filter[int(at)])
			out[i] = portable.MulAdd(weight/lobe, sound[j], out[i])
		}
	}
	return out
}

// TrimSilence drops the windows at each end that are over 30 dB below the loudest, so that the
// middle third is that of the sound and not of the file. Nothing is left of silence.
func TrimSilence(sound []float64) []float64 {
	var energies []float64
	for window := range slices.Chunk(sound, windowSamples) {
		energy := 0.0
		for _, sample := range window {
			energy = portable.MulAdd(sample, sample, energy)
		}
		energies = append(energies, energy)
	}
	quiet := slices.Max(append(energies, 0)) / 1000
	first, end := 0, len(energies)
	for first < end && energies[first] <= quiet {
		first++
	}
	for end > first && energies[end-1] <= quiet {
		end--
	}
	return sound[min(first*windowSamples, len(sound)):min(end*windowSamples, len(sound))]
}
