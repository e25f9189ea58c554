// Package kernel holds the SIMD kernels under package datapath, and the memory they work on.
//
// One cue through one stage is a long chain of dependent instructions, so a kernel takes a block of
// cues through one stage of several networks, and the processor overlaps the networks. A stage never
// depends on a later one, so this gives the same bits as the loop of package arch.
//
// The assembly comes from cmd/internal/kernelgen, which finds the fields below by name.
package kernel

import (
	"math"
	"math/bits"
	"slices"

	"github.com/olfsim/olfsim/analogsim"
)

// Block is the most cues that one call takes.
const Block = 32

// Numbers is the arithmetic of a set of kernels.
type Numbers uint8

// The kinds of arithmetic.
const (
	Ideal  Numbers = iota // float32
	Noisy                 // float32 with uniform noise
	Short                 // int16, with distances of up to 32 bits
	Long                  // int16, with longer distances
	Wide                  // int32
	Analog                // float32 through the circuits of a [Chip]
)

// Set is the kernels for one kind of arithmetic on one instruction set.
type Set struct {
	Sense   func(*Stage) // Bulb ← the Rows of Cues
	Convert func(*Stage) // Analog and Wide, after Sense: Bulb ← what the converters make of it
	Gain    func(*Stage) // Gains ← equation 6 of Bulb; nil for Wide
	Rescale func(*Stage) // Bulb ← Gains × Bulb

	CountStalls func(*Stage) // in fixed point, after Sample

	Direct      Method
	Tabled      Method // Short and Ideal, after [Stage.SetTables]
	TabledBytes Method // the same for Short of up to 8 bits, under AVX-512
	TiledBytes  Method // as that, but fills the table a cue at a time, so that learning leaves nothing to mend
	TabledSmall Method // for frozen Short of up to 8 bits, under AVX2, after [Stage.SetSmallTables]
}

// Method is one way to take a block through a stage. All give the same bits.
type Method struct {
	Start   func(*Stage) // Tiles ← Weights, before the first block; may be nil
	Prepare func(*Stage) // what is done for the whole block first: the table, or analog noise; may be nil
	Sample  func(*Stage) // Cells ← the winners; they learn; Bulb ← the residuals
}

// The values of Stage.Learning.
const (
	Frozen     = 0
	Plain      = 1
	Bounded    = 2 // as Plain, for a stage that is Bounded
	Stochastic = 3 // rounds at random: to a last place, or to whole pulses
)

// The values of Job.Products.
const (
	LongProducts  = 0
	ShortProducts = 1 // they fit an int16, and round to nearest
	WholeProducts = 2 // they fit an int16, and the gain is always the first of Wholes
)

// Stage is one stage of several networks that have the same shape.
type Stage struct {
	Jobs     []Job
	Numbers  Numbers
	Cues     int // in this block
	Learning int

	Chunks   int // in a row
	RowBytes int // of a cue
	Stride   int // bytes from a chunk of a weight to its next
	BandGap  int // Noisy: more bytes to skip for each band of cells before a weight

	Subnet     int // cells that compete
	Cells      int // in all the subnets
	IndexMask  uint32
	IndexSpan  uint64 // IndexMask + 1
	NoKey      uint64 // above every key
	Tags       []uint64
	IndexBits  uint32
	ShortTags  []uint32 // with tables: each cell's index, and all ones for padding
	Conscience bool     // of some job

	Bounded  bool // Short and Long: some job's weights can overflow
	Narrows  bool // Short: some job rounds its distances
	WordBits int  // Short and Long: the most of any job
	Span     int  // Long: chunks whose squares fit in 32-bit sums

	TileChunks            int     // in a row of a tile
	TileBytes, TableBytes int     // from a tile to the next, and from a row of a table to the next; 0 without tables
	Doubt                 float32 // in a table of floats, as a share of ‖x‖² + ‖w‖²

	Present     []uint32           // for each lane of a row, all ones unless it is padding
	Lanes       []Chunk            // each lane's number; with noise, times the hash's step
	Multipliers []uint32           // with noise: of each draw
	CounterStep uint32             // with noise: from cue to cue
	Normal      *analogsim.Octaves // Analog

	Sources []Source // Noisy
}

// Job is one network's part in a [Stage].
type Job struct {
	Keys *Chunk // the least in each lane, of the cells before the last group

	Bulb, Weights []Chunk
	Guards        []Chunk // the guard bits, at the top of each lane, with GuardBias beneath; Wide: the stored weights
	States        []Chunk // scratch for the noise; Noisy: that of its Source
	Wins          []uint64
	Cues          []float32
	Rows          *[Block]int32
	Chip          *Chip

	Tiles        []Chunk  // Weights again, for TileCells cells at a time
	Bytes        []Chunk  // Bulb again, for tiles of bytes
	Packed       []Chunk  // the winner again, in the lanes of a tile
	Norms, Table []uint32 // the weights' squared norms; and for each cue, the distances
	SmallTiles   []Chunk  // Tiles again, in bytes
	LaneEnergy   uint64   // the most of the weights that one 16-bit sum takes from those

	WinStep, WinFull   uint64 // one win and a full counter, as Wins holds them
	Saturated, Stalled uint64
	Clipped            uint64    // in fixed point: what Rescale saturated, which is not in Saturated
	Products           uint64    // how the bulb is multiplied by its gain
	GuardShift         [2]uint64 // a shift count, as wide as the instruction reads it

	GainUnit                            float32 // what a raw gain of 1 is worth; 0 where Gains are floats
	Alpha, NoiseUnit, InputScale        float32
	Numerator, Offset, MinGain, MaxGain float32 // equation 6 for floats

	RootScale, RawNumerator, RawOffset, MinRawGain, MaxRawGain float64 // and for integers

	Rate, GuardMask, GuardBias              Pair
	MinWord, MaxWord, MinWeight, MaxWeight  Pair
	GainBias, GainFrac, Dither, Counter     uint32
	DistanceBias, DistanceDrop, MaxDistance uint32

	MinWide, MaxWide, WrapMask, WideRate, StepDrop int32
	StepBiases, GainBiases                         Biases

	MinStall, MaxStall int32 // the residuals whose steps round to 0

	Normalizes, Rescales, MayStall bool // whether Gain, Rescale and CountStalls have anything to do

	Energies [Block]uint32 // of the bulb
	Firsts   [Block]uint32 // where the subnet that competes begins
	Cells    [Block]uint32 // its winner
	Gains    [Block]uint32 // float32 bits, or for integers the raw gain

	Wholes, Fractions [Block]Pair    // the parts of Gains, unless there are LongProducts
	TrueGains         [Block]float32 // Analog: what the amplifier makes of Gains
	TooLarge          [Block]bool    // at the first of each group of cues: whether it needs the tiles of words
	Distances         [Block]int64   // Wide: of the winners
}

// Gain returns the value of a cue's gain.
func (j *Job) Gain(cue int) float32 {
	if j.GainUnit == 0 {
		return math.Float32frombits(j.Gains[cue])
	}
	return float32(j.Gains[cue]) * j.GainUnit
}

// Biases is what rounding adds to a value whose kept part is even, if it is not negative and if it is;
// and then the same for an odd one.
type Biases [4]int32

// Pair is an int16 constant twice over, since a 32-bit broadcast costs only a load.
type Pair [2]int16

// PairOf returns the low 16 bits of value as a Pair.
func PairOf(value int64) Pair { return Pair{int16(value), int16(value)} }

// A cell's key is its score, shifted over its index, under a tag; so the least key is the winner's.
// Tags make keys normal float64 numbers, since AVX2 has no minimum of 64-bit integers.
const (
	KeyBits    = 60
	presentTag = 1 << 62
	absentTag  = 3 << 61
	// Overread is how many entries of Wins and Tags a kernel may read past a subnet.
	Overread = 8
)

// IndexBits returns the bits that an index in a subnet takes in a key.
func IndexBits(subnet int) int { return bits.Len(uint(subnet - 1)) }

// SetSubnet sets the fields, of the jobs too, that follow from the number of cells that compete.
func (s *Stage) SetSubnet(cells int) {
	s.Subnet, s.NoKey = cells, absentTag
	s.IndexBits = uint32(IndexBits(cells))
	s.IndexSpan = 1 << s.IndexBits
	s.IndexMask = uint32(s.IndexSpan - 1)
	s.Tags = slices.Repeat([]uint64{absentTag}, cells+Overread)
	for i := range cells {
		s.Tags[i] = presentTag | uint64(i)
	}
	for i := range s.Jobs {
		s.Jobs[i].Keys = new(Chunk)
	}
}
