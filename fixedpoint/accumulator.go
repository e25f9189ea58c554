package fixedpoint

// Accumulator is a register that rounds and handles overflow at every step, so that the order of
// its terms matters, as in hardware. A product is not rounded before it is added.
type Accumulator struct {
	to    Target
	sum   Value
	flags Flags
}

// NewAccumulator returns an accumulator that holds zero.
func NewAccumulator(to Target) (*Accumulator, error) {
	if err := to.Validate(); err != nil {
		return nil, err
	}
	return &Accumulator{to: to, sum: Value{format: to.Format.pack()}}, nil
}

// Sum returns the register, and the flags of all the steps since it was made or reset.
func (acc *Accumulator) Sum() (Value, Flags) { return acc.sum, acc.flags }

// Reset clears the register and its flags.
func (acc *Accumulator) Reset() { acc.sum.word, acc.flags = 0, 0 }

// Add adds a.
func (acc *Accumulator) Add(a Value) error { return acc.MulAdd(a, U(1, 0).Max()) }

// MulAdd adds a·b.
func (acc *Accumulator) MulAdd(a, b Value) error {
	if acc.to.refuses(a, b) {
		_, _, err := acc.to.refusal()
		return err
	}
	acc.step(a, b)
	return nil
}

func (acc *Accumulator) step(a, b Value) {
	var flags Flags
	frac := a.format.frac() + b.format.frac()
	if places := uint(frac - acc.to.Format.Frac); a.isShort() && b.isShort() && places < 64 && acc.to.Format.signedWidth()+int(places) < 63 {
		acc.sum, flags = acc.to.roundRaw(acc.sum.Raw()<<places+a.Raw()*b.Raw(), frac)
	} else {
		acc.sum, flags = acc.to.round(scaledSum(acc.sum.term(), productOf(a, b), acc.to.Format.Frac))
	}
	acc.flags |= flags
}

// Accumulate adds each a[i], in order.
func Accumulate[A Word](acc *Accumulator, a Slice[A]) error {
	err := checkPair(&acc.to, &a, &a)
	for i := 0; i < len(a.Raw) && err == nil; i++ {
		acc.step(a.At(i), U(1, 0).Max())
	}
	return err
}

// AccumulateProducts adds each a[i]·b[i], in order.
func AccumulateProducts[A, B Word](acc *Accumulator, a Slice[A], b Slice[B]) error {
	err := checkPair(&acc.to, &a, &b)
	for i := 0; i < len(a.Raw) && err == nil; i++ {
		acc.step(a.At(i), b.At(i))
	}
	return err
}
