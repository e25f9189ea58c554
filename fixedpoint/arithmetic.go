package fixedpoint

import "errors"

// The errors of arithmetic. An operation also fails if its target is not valid.
var (
	ErrDivisionByZero = errors.New("division by zero")
	ErrNegativeRoot   = errors.New("square root of a negative number")
	ErrNoValue        = errors.New("an operand is the zero Value, which has no format")
)

// refuses reports whether an operation on a and b must fail before it starts.
func (t *Target) refuses(a, b Value) bool { return !t.valid() || a.format == 0 || b.format == 0 }

func (t Target) refusal() (Value, Flags, error) {
	if err := t.Validate(); err != nil {
		return Value{}, 0, err
	}
	return Value{}, 0, ErrNoValue
}

func done(v Value, flags Flags) (Value, Flags, error) { return v, flags, nil }

// Cast returns a in the target's format.
func (t Target) Cast(a Value) (Value, Flags, error) {
	switch {
	case t.refuses(a, a):
		return t.refusal()
	case a.isNarrow():
		return done(t.roundRaw(a.Raw(), a.format.frac()))
	}
	return done(t.round(a.term().scaled(t.Format.Frac)))
}

// Shift returns a·2^places: a shift to the left, or for negative places to the right.
func (t Target) Shift(a Value, places int) (Value, Flags, error) {
	if t.refuses(a, a) {
		return t.refusal()
	}
	const beyondAnyFormat = 4 * MaxFrac // further shifts change nothing, but could overflow an int
	return done(t.round(a.term().scaled(t.Format.Frac + min(max(places, -beyondAnyFormat), beyondAnyFormat))))
}

// Neg returns −a.
func (t Target) Neg(a Value) (Value, Flags, error) {
	switch {
	case t.refuses(a, a):
		return t.refusal()
	case a.isShort():
		return done(t.roundRaw(-a.Raw(), a.format.frac()))
	}
	return done(t.round(a.term().negated().scaled(t.Format.Frac)))
}

// Abs returns |a|.
func (t Target) Abs(a Value) (Value, Flags, error) {
	if a.isNegative() {
		return t.Neg(a)
	}
	return t.Cast(a)
}

// Add returns a + b.
func (t Target) Add(a, b Value) (Value, Flags, error) {
	if t.refuses(a, b) {
		return t.refusal()
	}
	if x, y, frac, ok := alignShort(a, b); ok {
		return done(t.roundRaw(x+y, frac))
	}
	return done(t.round(scaledSum(a.term(), b.term(), t.Format.Frac)))
}

// Sub returns a − b.
func (t Target) Sub(a, b Value) (Value, Flags, error) {
	if t.refuses(a, b) {
		return t.refusal()
	}
	if x, y, frac, ok := alignShort(a, b); ok {
		return done(t.roundRaw(x-y, frac))
	}
	return done(t.round(scaledSum(a.term(), b.term().negated(), t.Format.Frac)))
}

// alignShort brings two raw values to one binary point, if their sum then surely fits an int64.
func alignShort(a, b Value) (x, y int64, frac int, ok bool) {
	frac = max(a.format.frac(), b.format.frac())
	aPlaces, bPlaces := uint(frac-a.format.frac()), uint(frac-b.format.frac())
	return a.Raw() << aPlaces, b.Raw() << bPlaces, frac, a.isShort() && b.isShort() && aPlaces|bPlaces < 32
}

// Mul returns a·b.
func (t Target) Mul(a, b Value) (Value, Flags, error) {
	switch {
	case t.refuses(a, b):
		return t.refusal()
	case a.isShort() && b.isShort():
		return done(t.roundRaw(a.Raw()*b.Raw(), a.format.frac()+b.format.frac()))
	}
	return done(t.round(productOf(a, b).scaled(t.Format.Frac)))
}

// Div returns a/b.
func (t Target) Div(a, b Value) (Value, Flags, error) {
	switch {
	case t.refuses(a, b):
		return t.refusal()
	case b.word == 0:
		return Value{}, 0, ErrDivisionByZero
	}
	places := t.Format.Frac - a.format.frac() + b.format.frac()
	return done(t.round(scaledQuotient(a.isNegative() != b.isNegative(), a.magnitude(), b.magnitude(), places)))
}

// Recip returns 1/a.
func (t Target) Recip(a Value) (Value, Flags, error) { return t.Div(U(1, 0).Max(), a) }

// Sqrt returns √a.
func (t Target) Sqrt(a Value) (Value, Flags, error) { return t.rootOfRatio(a, U(1, 0).Max()) }

// RecipSqrt returns 1/√a.
func (t Target) RecipSqrt(a Value) (Value, Flags, error) { return t.rootOfRatio(U(1, 0).Max(), a) }

func (t Target) rootOfRatio(a, b Value) (Value, Flags, error) {
	switch {
	case t.refuses(a, b):
		return t.refusal()
	case b.word == 0:
		return Value{}, 0, ErrDivisionByZero
	case a.isNegative() || b.isNegative():
		return Value{}, 0, ErrNegativeRoot
	}
	places := 2*t.Format.Frac - a.format.frac() + b.format.frac()
	return done(t.round(scaledRoot(a.word, b.word, places, t.Rounding == Stochastic)))
}
