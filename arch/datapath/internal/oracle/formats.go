package oracle

import (
	"fmt"
	"math"
	"math/big"
)

// A format is the page's sW.F or uW.F.
type format struct {
	signed bool
	W, F   int
}

func signed(W, F int) format   { return format{true, W, F} }
func unsigned(W, F int) format { return format{false, W, F} }

// lo is the lowest raw value of f.
func (f format) lo() *big.Int {
	if f.signed {
		return neg(pow2(f.W - 1))
	}
	return num(0)
}

// hi is the highest raw value of f, which has 2^W in all.
func (f format) hi() *big.Int { return add(f.lo(), sub(pow2(f.W), num(1))) }

func (f format) holds(y *big.Int) bool { return f.lo().Cmp(y) <= 0 && y.Cmp(f.hi()) <= 0 }

// formats holds the signals of one stage.
type formats struct {
	input, weight, stored, residual, distance, count, rate, norm, gain format

	X, Y format // the residual and the distance that lose nothing
}

// formatsAt goes down the page's table for stage s. An override takes effect
// in its own row, so that the rows below follow from it.
func (d Design) formatsAt(s, N int) formats {
	pick := func(signal string, derived format) format {
		for _, key := range []string{fmt.Sprintf("%s@%d", signal, s), signal} {
			if text, ok := d.Overrides[key]; ok {
				return parseFormat(text)
			}
		}
		return derived
	}
	k, g := d.Bits, d.guard()

	var f formats
	f.input = pick("input", signed(k, k-1))
	f.weight = pick("weight", signed(k, k-1))
	f.stored = pick("stored", format{f.weight.signed, f.weight.W + g, f.weight.F + g})

	// lo and hi are the extremes of x − w, and then of e.
	f.X = signed(1, max(f.input.F, f.weight.F))
	lo := f.difference(f.input.lo(), f.weight.hi())
	hi := f.difference(f.input.hi(), f.weight.lo())
	for !f.X.holds(lo) || !f.X.holds(hi) {
		f.X.W++
	}
	f.residual = pick("residual", f.X)
	if f.residual != f.X {
		lo, hi = f.residual.lo(), f.residual.hi()
	}

	widthFor := func(e *big.Int) int { return mul(num(N), mul(e, e)).BitLen() }
	f.Y = unsigned(max(widthFor(lo), widthFor(hi)), 2*f.residual.F)
	f.distance = pick("distance", f.Y)

	f.count = pick("count", unsigned(12, 0))

	F := 6 - d.logAlphaLow()
	f.rate = pick("rate", unsigned(constant(d.Alpha, F).BitLen(), F))

	F = f.residual.F + 2
	whole := (f.distance.W - f.distance.F + 1) >> 1 // a shift, to round up below 0 too
	f.norm = pick("norm", unsigned(max(F+whole, 1), F))

	F = min(k, 8)
	f.gain = pick("gain", unsigned(F+min(k, 7), F))
	return f
}

// difference returns x − w exactly, with the fraction bits of X.
func (f formats) difference(x, w *big.Int) *big.Int {
	return sub(shl(x, f.X.F-f.input.F), shl(w, f.X.F-f.weight.F))
}

// guard is the page's g.
func (d Design) guard() int {
	switch {
	case d.Guard >= 0:
		return d.Guard
	case d.Rounding == "stochastic":
		return 0
	}
	return -d.logAlphaLow()
}

// logAlphaLow is ⌊log₂ α_low⌋. Ilogb is exact, unlike the floor of Log2.
func (d Design) logAlphaLow() int { return math.Ilogb(d.alphaLow()) }

func parseFormat(text string) format {
	var sign rune
	var W, F int
	if _, err := fmt.Sscanf(text, "%c%d.%d", &sign, &W, &F); err != nil || sign != 's' && sign != 'u' {
		panic("oracle: unknown format " + text)
	}
	return format{sign == 's', W, F}
}
