package kernel

import "github.com/olfsim/olfsim/analogsim"

// The draws of noise in one sample of an analog chip.
const (
	HoldDraw = iota
	JitterDraw
	ReadDraw
	PulseDraw
	CycleDraw
	FirstColumnDraw // and one more for each further cell of the subnet
)

// An analog cell has a row of Job.Weights for each of these.
const (
	WeightPlane = iota
	SpreadPlane
	LeakPlane // this and the rest are read only while learning
	DownPlane
	UpPlane
	DownSlopePlane
	UpSlopePlane
	LowPlane
	HighPlane
	Planes
)

// A cue has a row of an analog Job.States for each of these.
const (
	StateNoise = iota // the generator's
	ReadNoise
	PulseNoise
	CycleNoise
	Noises
)

// The rows of Chip.Lines. A line takes two: its gains, and then its offsets.
const (
	InputRow  = 0
	ReaderRow = 2
	HoldRow   = 4 // the spread of the held noise, which like the rest is 0 in the padding
	LineRows  = 5
)

// Chip is what an analog [Job] has besides.
type Chip struct {
	Lines                                          []Chunk
	GainErrors, Offsets, BiasErrors, BiasVariances []float32 // of each column, and Overread more
	Scores, Noises                                 []Chunk   // scratch: a 64-bit lane for each cell of a subnet
	Spreads                                        *analogsim.Octaves

	DAC, ADC   analogsim.Converter
	Amplifier  analogsim.Amplifier
	CycleNoise analogsim.CycleNoise

	ADCRange, OverADCRange, Floor float32 // no distance is below the floor
	JitterUnit, OverStep          float32
	LeastWeight, MostWeight       float32

	// Whether it uses its ADCs and they are nonlinear, and whether it has uniform noise and read noise.
	Converts, Bends, Jitters, Noisy bool
}

// SetDraws makes room for the noises of a block.
func (s *Stage) SetDraws() {
	for i := range s.Jobs {
		s.Jobs[i].States = make([]Chunk, s.Chunks*BulbRows*Noises)
	}
}
