package speech

import (
	"math"

	"github.com/olfsim/olfsim/analogsim/portable"
	"github.com/olfsim/olfsim/analogsim/random"
)

// Letters names the vowels that [Say] knows.
const Letters = "AEFOR"

const formants = 5

// glide is a vowel's first three formants, in Hz, at its start and its end.
type glide struct{ from, to [3]float64 }

// glides holds the means for men at 20% and 80% of each vowel, from the data of Hillenbrand, Getty,
// Clark and Wheeler (1995): hayed, heed, head, hoed, and for R hod gliding into heard.
var glides = [len(Letters)]glide{
	{[3]float64{479, 2089, 2699}, [3]float64{400, 2229, 2742}},
	{[3]float64{346, 2312, 3010}, [3]float64{343, 2317, 2947}},
	{[3]float64{584, 1817, 2603}, [3]float64{561, 1745, 2645}},
	{[3]float64{511, 936, 2455}, [3]float64{435, 898, 2448}},
	{[3]float64{754, 1304, 2528}, [3]float64{442, 1484, 1752}},
}

// dice draws a stream's numbers one after another.
type dice struct {
	stream random.Stream
	drawn  uint64
}

func (d *dice) uniform() float64 {
	d.drawn++
	return d.stream.Signed(d.drawn)
}

// about returns a roughly log-normal number with the given median and relative spread.
func (d *dice) about(median, spread float64) float64 {
	return float64(median * portable.Exp(float64(spread*(d.uniform()+d.uniform()+d.uniform()))))
}

// voice is what stays the same through one speaker's vowels.
type voice struct {
	pitch     float64 // Hz
	tract     float64 // formants over those of the average man
	damping   float64 // bandwidths over the usual ones
	open      float64 // share of a pitch period for which the glottis is open
	softness  float64 // pole of the low-pass filter that tilts the source
	breath    float64 // noise at the glottis
	roomNoise float64
}

// newVoice makes even-numbered speakers men and odd-numbered ones women.
func newVoice(d *dice, speaker int) voice {
	pitch, tract := 130.0, 1.0
	if speaker%2 == 1 {
		pitch, tract = 218, 1.16
	}
	return voice{
		pitch: d.about(pitch, 0.13), tract: d.about(tract, 0.05), damping: d.about(1, 0.25),
		open: d.about(0.55, 0.15), softness: d.about(0.3, 0.35), breath: d.about(0.05, 0.6), roomNoise: d.about(0.004, 0.5),
	}
}

// Say returns the vowel of Letters[letter] as the given speaker says it, at [SampleRate].
// A glottal pulse train with breath noise drives a cascade of five formant resonators.
func Say(speaker, letter int) []float64 {
	speakerStream := random.New(uint64(speaker), random.Voices)
	v := newVoice(&dice{stream: speakerStream.Sub(0)}, speaker)
	d := &dice{stream: speakerStream.Sub(uint64(1 + letter))}

	sound := make([]float64, int(d.about(0.25*SampleRate, 0.15)))
	v.excite(sound, d)
	for formant, bandwidth := range [formants]float64{70, 100, 150, 220, 280} {
		from, to := 3650.0, 3650.0
		switch {
		case formant < 3:
			from, to = glides[letter].from[formant], glides[letter].to[formant]
		case formant == 4:
			from, to = 4500, 4500
		}
		scale := d.about(v.tract, 0.05)
		resonate(sound, float64(from*scale), float64(to*scale), d.about(bandwidth*v.damping, 0.15))
	}
	for i := range sound {
		sound[i] += float64(v.roomNoise * d.uniform())
	}
	return sound
}

// excite writes the slope of the glottal flow t² − t³, since the lips radiate a flow's derivative.
func (v voice) excite(sound []float64, d *dice) {
	step := d.about(v.pitch, 0.05) / SampleRate
	phase, softened := 0.0, 0.0
	for i := range sound {
		pulse := 0.0
		if t := phase / v.open; t < 1 {
			pulse = float64(t * portable.MulAdd(-3, t, 2))
		}
		softened = portable.MulAdd(v.softness, softened-pulse, pulse)
		sound[i] = portable.MulAdd(v.breath, d.uniform(), softened)
		if phase += step; phase >= 1 {
			phase--
		}
	}
}

// resonate filters sound through two poles, with unit gain at 0 Hz, whose frequency glides.
func resonate(sound []float64, from, to, bandwidth float64) {
	const tuneEvery = SampleRate / 100
	radius := portable.Exp(-math.Pi * bandwidth / SampleRate)
	var last, before float64
	for start := 0; start < len(sound); start += tuneEvery {
		_, cos := portable.SinCos(portable.MulAdd(to-from, float64(start)/float64(len(sound)), from) / SampleRate)
		b, c := float64(2*radius*cos), float64(-radius*radius)
		for i := start; i < min(start+tuneEvery, len(sound)); i++ {
			last, before = portable.MulAdd(b, last, portable.MulAdd(c, before, float64((1-b-c)*sound[i]))), last
			sound[i] = last
		}
	}
}
