package fixedpoint

import (
	"cmp"
	"fmt"
	"unsafe"
)

// Word is an integer type that can hold raw values.
type Word interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Slice is raw values of one format. They must lie in its range: operations do not check each.
type Slice[T Word] struct {
	Format Format
	Raw    []T
}

// SliceOf returns raw values with their format.
func SliceOf[T Word](f Format, raw []T) Slice[T] { return Slice[T]{Format: f, Raw: raw} }

// At returns element i, for a valid format.
func (s *Slice[T]) At(i int) Value { return Value{word: uint64(s.Raw[i]), format: s.Format.pack()} }

// holds reports whether the integers of type T can hold a valid format's raw values.
func holds[T Word](f Format) bool {
	if ^T(0) < 0 {
		return f.signedWidth() <= 8*int(unsafe.Sizeof(T(0)))
	}
	return !f.Signed && f.Width <= 8*int(unsafe.Sizeof(T(0)))
}

// fits reports whether the slice has n values, of a valid format that its type can hold.
func (s *Slice[T]) fits(n int) bool { return len(s.Raw) == n && s.Format.valid() && holds[T](s.Format) }

func (s *Slice[T]) check(n int) error {
	switch {
	case s.fits(n):
		return nil
	case len(s.Raw) != n:
		return fmt.Errorf("the slices differ in length: %d and %d", n, len(s.Raw))
	}
	return cmp.Or(s.Format.Validate(), fmt.Errorf("a %T cannot hold every value of %v", T(0), s.Format))
}

// Cast sets dst[i] to a[i] in the target's format. Like [Add], [Sub] and [Mul], it returns the
// flags of all the elements together, and dst may be the same slice as an operand.
func Cast[D, A Word](to Target, dst []D, a Slice[A]) (Flags, error) {
	return apply(&to, cast, dst, &a, &a)
}

// Add sets dst[i] to a[i] + b[i].
func Add[D, A, B Word](to Target, dst []D, a Slice[A], b Slice[B]) (Flags, error) {
	return apply(&to, add, dst, &a, &b)
}

// Sub sets dst[i] to a[i] − b[i].
func Sub[D, A, B Word](to Target, dst []D, a Slice[A], b Slice[B]) (Flags, error) {
	return apply(&to, subtract, dst, &a, &b)
}

// Mul sets dst[i] to a[i]·b[i].
func Mul[D, A, B Word](to Target, dst []D, a Slice[A], b Slice[B]) (Flags, error) {
	return apply(&to, multiply, dst, &a, &b)
}

// FromFloats sets dst[i] to x[i] in the target's format. It stops at a NaN or an infinity.
func FromFloats[D Word, F ~float32 | ~float64](to Target, dst []D, x []F) (flags Flags, err error) {
	if err := cmp.Or(to.Validate(), new(SliceOf(to.Format, dst)).check(len(x))); err != nil {
		return 0, err
	}
	for i, value := range x {
		v, own, err := to.FromFloat(float64(value))
		if err != nil {
			return flags, fmt.Errorf("element %d: %w", i, err)
		}
		dst[i], flags = D(v.word), flags|own
	}
	return flags, nil
}
