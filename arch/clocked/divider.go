package clocked

import "github.com/olfsim/olfsim/arch"

// Divider is the registers that find the gain of equation 6, one bit a clock.
type Divider struct {
	Step      int
	Operand   uint64 // the root, and then the divisor
	Remainder uint64
	Quotient  uint64
	TooLarge  bool
	Gain      int64 // once the last step is done

	distance uint64
}

// step reports whether it was the last.
func (d *Divider) step(c *Circuit) bool {
	roots, gainBits, numerator := c.RootSteps(), c.Formats[arch.Gain].Width, uint64(c.Gain.Numerator)
	switch {
	case d.Step < roots:
		place, shift := 2*(roots-1-d.Step), c.Gain.RootShift
		pair := d.distance << max(shift-place, 0) >> max(place-shift, 0) & 3
		d.Operand = d.Operand<<1 | d.subtract(d.Remainder<<2|pair, d.Operand<<2|1)
	case d.Step == roots:
		d.Operand = min(d.Operand, uint64(c.Gain.MaxNorm)) + uint64(c.Gain.Offset)
		d.Remainder, d.TooLarge = numerator>>gainBits, d.Operand <= numerator>>gainBits
	default:
		d.Quotient = d.Quotient<<1 | d.subtract(d.Remainder<<1|numerator>>(roots+gainBits-d.Step)&1, d.Operand)
	}
	if d.Step++; d.Step <= roots+gainBits {
		return false
	}
	if d.Gain = max(int64(d.Quotient), 1<<c.Formats[arch.Gain].Frac); d.TooLarge {
		d.Gain = c.Gain.MaxGain
	}
	return true
}

// subtract leaves the remainder, and returns 1 if the trial went into it.
func (d *Divider) subtract(partial, trial uint64) uint64 {
	if d.Remainder = partial; partial < trial {
		return 0
	}
	d.Remainder -= trial
	return 1
}
