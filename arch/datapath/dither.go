package datapath

// dither is a stage's generator for stochastic rounding: Marsaglia's 32-bit xorshift, which costs
// 32 flip-flops and 61 XOR gates. Its state is never zero.
type dither struct {
	state uint32
	next  uint16 // the bits of the next component
}

// step begins an update.
func (d *dither) step() {
	d.state ^= d.state << 13
	d.state ^= d.state >> 17
	d.state ^= d.state << 5
	d.next = uint16(d.state)
}

// draw returns a component's 16 random bits, at the top of the word. The low half of the state is
// a start and the high half a stride, so one adder serves all the components.
func (d *dither) draw() uint32 {
	bits := uint32(d.next) << 16
	d.next += uint16(d.state >> 16)
	return bits
}
