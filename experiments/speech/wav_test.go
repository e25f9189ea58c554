package speech_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/experiments/speech"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

func rms(sound []float64) float64 {
	sum := 0.0
	for _, sample := range sound {
		sum += sample * sample
	}
	return math.Sqrt(sum / float64(len(sound)))
}

// The files and their values are SciPy's.
func TestSciPysFiles(t *testing.T) {
	folder := testenv.Shared(t, "formats/wav")
	var expected struct {
		Files map[string]struct {
			Container            string
			Tag                  int `json:"format_tag"`
			Bits, Rate, Channels int
			First                [][]float64 `json:"first_frames_unit_scale"`
			RMS                  float64     `json:"rms_unit_scale"`
		}
	}
	content, _ := os.ReadFile(filepath.Join(folder, "expected.json"))
	if err := json.Unmarshal(content, &expected); err != nil || len(expected.Files) < 15 {
		t.Fatal(err)
	}
	for name, want := range expected.Files {
		file, _ := os.ReadFile(filepath.Join(folder, name))
		got, err := speech.ReadWav(bytes.NewReader(file))
		if exotic := want.Container == "RIFX" || want.Bits%8 != 0 || want.Tag == 1 && want.Bits == 64; exotic {
			if err == nil || !strings.Contains(err.Error(), "save it as") {
				t.Errorf("%s: %v", name, err)
			}
			continue
		}
		first, near := slices.Concat(want.First...), func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }
		if err != nil || got.Rate != want.Rate || got.Channels != want.Channels ||
			!slices.EqualFunc(got.Samples[:len(first)], first, near) || want.RMS > 0 && !near(rms(got.Samples), want.RMS) {
			t.Errorf("%s: %v", name, err)
		}
		if _, err := speech.ReadWav(bytes.NewReader(file[:len(file)-8])); err == nil {
			t.Errorf("%s was read although it was cut", name)
		}
	}
}

func TestResamplingKeepsTonesAndStopsAliases(t *testing.T) {
	for _, c := range []struct {
		rate        int
		hertz, gain float64
	}{{8000, 3000, 1}, {11025, 440, 1}, {44100, 3900, 1}, {48000, 13000, 0}} {
		recording := speech.Recording{Rate: c.rate, Channels: 2}
		for i := range c.rate / 10 {
			recording.Samples = append(recording.Samples, 2*math.Sin(2*math.Pi*c.hertz*float64(i)/float64(c.rate)), 0)
		}
		for i, got := range recording.Mono()[200:1400] {
			if want := c.gain * math.Sin(2*math.Pi*c.hertz*float64(200+i)/speech.SampleRate); math.Abs(got-want) > 1e-3 {
				t.Fatalf("%+v: sample %d is %v, want %v", c, 200+i, got, want)
			}
		}
	}
}

func TestSilenceAroundAVowelIsDropped(t *testing.T) {
	vowel := speech.Say(0, 0)[:3200]
	if got := speech.TrimSilence(slices.Concat(make([]float64, 16000), vowel, make([]float64, 500))); !slices.Equal(got, vowel) {
		t.Errorf("%d samples are left of %d", len(got), len(vowel))
	}
}
