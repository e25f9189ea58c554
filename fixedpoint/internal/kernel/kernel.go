// Package kernel holds the SIMD kernels under the slices of package fixedpoint.
//
// The assembly comes from cmd/internal/kernelgen, which finds the fields below by name.
package kernel

import "unsafe"

// ChunkBytes is how much of each slice one step of an [Elementwise] job takes.
const ChunkBytes = 64

// The operations of an [Elementwise] job.
const (
	Cast    = 0 // a
	Linear  = 1 // a·AFactor + b·BFactor
	Product = 2 // a·b
)

// LaneBits returns the width in which an operation works on signed words of 8, 16 or 32 bits.
func LaneBits(operation, wordBits int) int {
	if wordBits == 8 || wordBits == 16 && operation == Cast {
		return 16
	}
	return 32
}

// Variant numbers the loops of the [Elementwise] kernel.
func Variant(wordBits, operation int, twoBiases, wraps bool) int {
	variant := (wordBits/16*3 + operation) * 4
	if twoBiases {
		variant += 2
	}
	if wraps {
		variant++
	}
	return variant
}

// Two more variants are short cuts for the commonest work on int16.
const (
	NearestCast = 36 + iota // a half-up, saturating Cast, with AFactor as 2^(15−Drop)
	FullProduct             // a Product with one bias, saturated to the whole int16
)

// Elementwise is an operation on slices of one type, with its rounding and overflow.
type Elementwise struct {
	Dst, A, B unsafe.Pointer
	Chunks    int // at least 1
	Variant   int

	Drop, ChooserToTop int32 // places
	AFactor, BFactor   int32
	Dropped            int32 // a mask of the bits that are rounded away
	Bias, BiasChange   int32 // where the chooser bit is set, the bias is Bias XOR BiasChange
	Min, Max           int32

	Inexact, Overflowed uint8 // results, as 0 or 1
}

// The sizes of a [Dot] job.
const (
	DotStep     = 32      // elements
	MaxDotSteps = 1 << 14 // before its 32-bit sums could overflow
)

// Dot is a sum of products of signed words, which must fit an int64.
type Dot struct {
	A, B      unsafe.Pointer
	Steps     int // at least 1
	WordBytes int // 1, 2 or 4
	Sum       int64
}
