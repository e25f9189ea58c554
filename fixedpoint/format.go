package fixedpoint

import (
	"fmt"
	"math"
)

// Limits of a [Format].
const (
	MaxWidth = 64
	MaxFrac  = 4096 // in magnitude
)

// Format describes a word of Width bits whose raw integer r stands for r·2^−Frac.
// Frac may be negative or exceed Width. Signed words are two's complement.
type Format struct {
	Signed bool
	Width  int
	Frac   int
}

// S returns the signed format sW.F.
func S(width, frac int) Format { return Format{Signed: true, Width: width, Frac: frac} }

// U returns the unsigned format uW.F.
func U(width, frac int) Format { return Format{Width: width, Frac: frac} }

// String returns the format as sW.F or uW.F.
func (f Format) String() string {
	if f.Signed {
		return fmt.Sprintf("s%d.%d", f.Width, f.Frac)
	}
	return fmt.Sprintf("u%d.%d", f.Width, f.Frac)
}

// Validate reports whether the format is within [MaxWidth] and [MaxFrac].
func (f Format) Validate() error {
	if f.valid() {
		return nil
	}
	return fmt.Errorf("format %v needs 1 to %d bits, and %d to %d fraction bits", f, MaxWidth, -MaxFrac, MaxFrac)
}

func (f Format) valid() bool {
	return 1 <= f.Width && f.Width <= MaxWidth && -MaxFrac <= f.Frac && f.Frac <= MaxFrac
}

// MinRaw returns the lowest raw value.
func (f Format) MinRaw() int64 {
	if f.Signed {
		return ^int64(f.MaxRaw())
	}
	return 0
}

// MaxRaw returns the highest raw value.
func (f Format) MaxRaw() uint64 {
	if f.Signed {
		return math.MaxInt64 >> uint(MaxWidth-f.Width)
	}
	return math.MaxUint64 >> uint(MaxWidth-f.Width)
}

// wrap keeps the low Width bits of word and extends the sign over the rest.
func (f Format) wrap(word uint64) uint64 {
	spare := uint(MaxWidth - f.Width)
	if f.Signed {
		return uint64(int64(word<<spare) >> spare)
	}
	return word << spare >> spare
}
