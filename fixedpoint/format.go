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
	return uint(f.Width-1) < MaxWidth && uint(f.Frac+MaxFrac) <= 2*MaxFrac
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
		return math.MaxInt64 >> f.spare()
	}
	return math.MaxUint64 >> f.spare()
}

// spare returns the bits of a uint64 that the format leaves unused.
func (f Format) spare() uint { return uint(-f.Width) % MaxWidth }

// wrap keeps the low Width bits of word and extends the sign over the rest.
func (f Format) wrap(word uint64) uint64 {
	spare := f.spare()
	if f.Signed {
		return uint64(int64(word<<spare) >> spare)
	}
	return word << spare >> spare
}

// Min returns the lowest value of a valid format.
func (f Format) Min() Value { return Value{word: uint64(f.MinRaw()), format: f.pack()} }

// Max returns the highest value of a valid format.
func (f Format) Max() Value { return Value{word: f.MaxRaw(), format: f.pack()} }

// signedWidth returns the bits that the format's raw values take in two's complement.
func (f Format) signedWidth() int {
	if f.Signed {
		return f.Width
	}
	return f.Width + 1
}

// packed is a valid format in one register, which keeps a [Value] in two. Zero is no format.
type packed uint32

func (f Format) pack() packed {
	p := packed(f.Frac)<<16 | packed(uint8(f.Width))<<8
	if f.Signed {
		p++
	}
	return p
}

func (p packed) unpack() Format {
	return Format{Signed: p&1 == 1, Width: int(uint8(p >> 8)), Frac: p.frac()}
}
func (p packed) frac() int { return int(int16(p >> 16)) }
