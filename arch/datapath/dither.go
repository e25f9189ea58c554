package datapath

// dither is a stage's generator for stochastic rounding: Marsaglia's 32-bit xorshift, which costs
// 32 flip-flops and 61 XOR gates. Its state is never zero.
type dither uint32

func (d dither) next() dither {
	d ^= d << 13
	d ^= d >> 17
	return d ^ d<<5
}

// bits returns a component's 16 random bits, at the top of the word. The low half of the state is
// a start and the high half a stride, so one adder serves all the components.
func (d dither) bits(component int) uint32 {
	return uint32(uint16(d)+uint16(component)*uint16(d>>16)) << 16
}
