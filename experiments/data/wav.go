package data

import (
	"errors"
	"fmt"
	"io"

	"github.com/olfsim/olfsim/experiments/speech"
)

// newWav makes one row of a recording, as the synthetic vowels are made.
func newWav(in io.Reader) (source, error) {
	sound, err := speech.ReadWav(in)
	if err != nil {
		return nil, err
	}
	vowel := speech.TrimSilence(sound.Mono())
	if len(vowel) == 0 {
		return nil, errors.New("it is silent; remove it")
	}
	spectrum, done := speech.NewFrontEnd().Spectrum(vowel), false
	rows := newBinaryRows("", speech.Bins, 2*len(sound.Samples), func(row []float64) error {
		if done {
			return io.EOF
		}
		for bin, value := range spectrum {
			row[bin], done = float64(value), true
		}
		return nil
	})
	for bin := range rows.columns {
		rows.columns[bin].Name = binName(bin)
	}
	return rows, nil
}

func binName(bin int) string { return fmt.Sprintf("dft%02d", bin) }
