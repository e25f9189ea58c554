package data

import (
	"sync"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments/speech"
)

// VowelsName is the name of the synthetic sets.
const VowelsName = "synthetic vowels"

// The sizes of the paper's sets.
const (
	trainVowels, testVowels = 449, 150
	trainSpeakers           = 90
)

// Vowels returns synthetic spectra of the vowels in A, E, F, O and R: 449 to train on, and 150
// from other voices. They are the same on every call.
func Vowels() (train, test *Set) {
	return vowels(0, trainVowels), vowels(trainSpeakers, testVowels)
}

func vowels(firstSpeaker, count int) *Set {
	const letters = len(speech.Letters)
	set := &Set{Name: VowelsName, Vectors: arch.Vectors{Dim: speech.Bins, Values: make([]float32, count*speech.Bins)}}
	set.Width = speech.Bins
	for bin := range speech.Bins {
		set.Columns = append(set.Columns, model.Column{Name: binName(bin), Number: bin + 1})
	}
	frontEnd := speech.NewFrontEnd()
	var speaking sync.WaitGroup
	for letter := range letters {
		speaking.Go(func() {
			for row := letter; row < count; row += letters {
				spectrum := frontEnd.Spectrum(speech.Say(firstSpeaker+row/letters, letter))
				copy(set.Row(row), spectrum[:])
			}
		})
	}
	var labels categoryBuilder
	for row := range count {
		labels.add(string(speech.Letters[row%letters]))
	}
	set.Labels = labels.finish()
	speaking.Wait()
	return set
}
