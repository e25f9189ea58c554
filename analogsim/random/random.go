// Package random is a counter-based generator: a number is a function of seed, purpose and
// position, so it depends on nothing that was drawn before it, nor on the machine.
//
// It is SplitMix64 (Steele, Lea and Flood, 2014) with Stafford's constants, read by position.
package random

// Purpose keeps the streams of one seed apart.
type Purpose uint64

// The purposes. Their values are part of every result, so they never change.
const (
	Start      Purpose = 0 // starting weights
	Order      Purpose = 1 // order of cues
	Dither     Purpose = 2 // starting states of stochastic rounding
	LearnNoise Purpose = 3 // noise while learning
	TrainNoise Purpose = 4 // noise while the training set is encoded
	TestNoise  Purpose = 5 // noise while the test set is encoded
	Split      Purpose = 6 // rows to hold out
	Voices     Purpose = 7 // synthetic speech
	Devices    Purpose = 8 // analog memory cells
)

// Stream is an endless sequence of random words. Its value is the state of a SplitMix64 generator.
type Stream uint64

// New returns the stream of a seed for one purpose.
func New(seed uint64, purpose Purpose) Stream { return Stream(seed).Sub(uint64(purpose)) }

// At returns word n of the stream, counting from 0.
func (s Stream) At(n uint64) uint64 {
	z := uint64(s) + (n+1)*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Sub returns the stream whose state is word n.
func (s Stream) Sub(n uint64) Stream { return Stream(s.At(n)) }

// Uint32 returns the high half of word n.
func (s Stream) Uint32(n uint64) uint32 { return uint32(s.At(n) >> 32) }

// Below returns word n as a number in [0, bound).
func (s Stream) Below(n uint64, bound uint32) uint32 {
	return uint32(uint64(s.Uint32(n)) * uint64(bound) >> 32)
}

// Signed returns word n as a number in [−1, 1).
func (s Stream) Signed(n uint64) float64 { return float64(float64(int32(s.Uint32(n))) * 0x1p-31) }

// Reader returns a function that gives the stream's numbers one after another, as Uint32 does.
func (s Stream) Reader() func() uint32 {
	var n uint64
	return func() uint32 {
		n++
		return s.Uint32(n - 1)
	}
}

// Shuffle fills order with a random permutation of 0 to len(order)−1.
func (s Stream) Shuffle(order []int32) {
	for i := range order {
		j := s.Below(uint64(i), uint32(i)+1)
		order[i] = order[j]
		order[j] = int32(i)
	}
}
