package speech

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tphakala/go-wav/pcm"
)

// Limits of a [Recording].
const (
	MaxSamples       = 1 << 26 // of all channels, and also once resampled
	minRate, maxRate = 1000, 768_000
)

// Recording is a sound as a file holds it.
type Recording struct {
	Rate, Channels int
	Samples        []float64 // interleaved, in [−1, 1)
}

// ReadWav reads a WAV file of integers, floats or G.711 codes.
func ReadWav(r io.Reader) (Recording, error) {
	const sampleBytes = 4
	samples, info, err := pcm.DecodeInterleavedLimit(r, sampleBytes*MaxSamples, pcm.WithConvertTo(8*sampleBytes))
	frames := len(samples) / sampleBytes / max(info.Channels, 1)
	switch {
	case err != nil:
		parts := strings.Split(err.Error(), "go-wav: ")
		return Recording{}, fmt.Errorf("it cannot be read as WAV: %s; save it as 16-bit little-endian PCM", parts[len(parts)-1])
	case uint64(frames) < info.TotalFrames:
		return Recording{}, errors.New("the file ends too soon; copy it again")
	case info.SampleRate < minRate || info.SampleRate > maxRate:
		return Recording{}, fmt.Errorf("its rate is %d Hz, and %d to %d can be read", info.SampleRate, minRate, maxRate)
	case frames*SampleRate/info.SampleRate > MaxSamples:
		return Recording{}, errors.New("it is over an hour long; cut it into sounds")
	}
	recording := Recording{Rate: info.SampleRate, Channels: info.Channels, Samples: make([]float64, frames*info.Channels)}
	for i := range recording.Samples {
		recording.Samples[i] = float64(int32(binary.LittleEndian.Uint32(samples[sampleBytes*i:]))) / (1 << 31)
	}
	return recording, nil
}
