package fixedpoint_test

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/olfsim/olfsim/fixedpoint"
	"github.com/olfsim/olfsim/fixedpoint/simd"
)

// atEachLevel runs a test on each set of kernels that the processor has, and on plain Go.
func atEachLevel(t *testing.T, test func(*testing.T)) {
	saved := cpu.X86
	defer func() { cpu.X86 = saved }()
	for level := simd.Best(); ; level = simd.Best() {
		if t.Run(level.String(), test); level == simd.None {
			return
		}
		cpu.X86.HasAVX512F, cpu.X86.HasAVX2 = false, level > simd.AVX2
	}
}

func formatFor[T fixedpoint.Word](d dice) fixedpoint.Format {
	width, signed := 8*int(unsafe.Sizeof(T(0))), ^T(0) < 0
	f := fixedpoint.Format{Signed: signed, Width: oneOf(d, width, width, width/2-d.IntN(2), 1+d.IntN(width)), Frac: d.IntN(oneOf(d, 2, 8, width, 4*width))}
	f.Signed = signed && (f.Width == width || d.IntN(4) > 0)
	return f
}

// sliceFor returns values at any alignment. Some slices have only one that is not zero, so that
// their flags come from a single lane.
func sliceFor[T fixedpoint.Word](d dice, n int) fixedpoint.Slice[T] {
	s := fixedpoint.SliceOf(formatFor[T](d), make([]T, n+3)[d.IntN(4):][:n])
	lone := oneOf(d, -1, -1, d.IntN(n+1))
	for i := range s.Raw {
		if lone < 0 || i == lone {
			s.Raw[i] = T(d.value(s.Format).Raw())
		}
	}
	return s
}

// checkSlices compares with the scalar operations, which are tested against math/big.
func checkSlices[D, A, B fixedpoint.Word](t *testing.T, rounds int) {
	const guard = 85
	d := newDice(1)
	for range rounds {
		n := oneOf(d, d.IntN(8), 64, 128, d.IntN(300))
		a, b, to := sliceFor[A](d, n), sliceFor[B](d, n), d.target(formatFor[D](d))
		ops := []struct {
			operation
			all func(target, []D, fixedpoint.Slice[A], fixedpoint.Slice[B]) (flags, error)
		}{
			{binaries[0], fixedpoint.Add[D, A, B]}, {binaries[1], fixedpoint.Sub[D, A, B]}, {binaries[2], fixedpoint.Mul[D, A, B]},
			{unaries[0], func(to target, dst []D, a fixedpoint.Slice[A], _ fixedpoint.Slice[B]) (flags, error) {
				return fixedpoint.Cast(to, dst, a)
			}},
		}
		for _, op := range ops {
			got, want := slices.Repeat([]D{guard}, n+2), slices.Repeat([]D{guard}, n+2)
			gotFlags, err := op.all(to, got[1:n+1], a, b)
			var wantFlags flags
			for i := range n {
				v, own, _ := op.do(to, a.At(i), b.At(i))
				want[i+1], wantFlags = D(v.Raw()), wantFlags|own
			}
			if err != nil || gotFlags != wantFlags || !slices.Equal(got, want) {
				t.Fatalf("%s of %T %v and %T %v to %T %+v: %v\n got %v %v\nwant %v %v", op.name, A(0), a, B(0), b, D(0), to, err, got, gotFlags, want, wantFlags)
			}
		}
	}
}

func TestSlicesEqualTheScalars(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		checkSlices[int8, int8, int8](t, 3000)
		checkSlices[int16, int16, int16](t, 3000)
		checkSlices[int32, int32, int32](t, 3000)
		checkSlices[int16, int32, uint8](t, 300)
		checkSlices[uint64, int64, uint64](t, 300)
		checkSlices[int64, uint32, int32](t, 300)
	})
}

func checkSums[A, B fixedpoint.Word](t *testing.T) {
	d := newDice(2)
	for range 100 {
		n := d.IntN(100)
		a, b := sliceFor[A](d, n), sliceFor[B](d, n)
		exactish := fixedpoint.S(64, a.Format.Frac+b.Format.Frac)
		to := d.target(oneOf(d, d.format(), exactish, fixedpoint.S(20, exactish.Frac-4)))
		acc, dot, distance, stepped := must(fixedpoint.NewAccumulator(to)), new(big.Rat), new(big.Rat), new(big.Rat)
		var steppedFlags flags
		for i := range n {
			x, y := exactOf(a.At(i)), exactOf(b.At(i))
			product, difference := new(big.Rat).Mul(x, y), new(big.Rat).Sub(x, y)
			dot.Add(dot, product)
			distance.Add(distance, difference.Mul(difference, difference))
			raw, own := quantize(stepped.Add(stepped, product), to)
			stepped, steppedFlags = ratOf(raw, to.Format.Frac), steppedFlags|own
		}
		what := func() string { return fmt.Sprint(a, b) }
		got, gotFlags, err := fixedpoint.Dot(to, a, b)
		wantRounded(t, what, dot, to, got, gotFlags, err)
		got, gotFlags, err = fixedpoint.SquaredDistance(to, a, b)
		wantRounded(t, what, distance, to, got, gotFlags, err)
		err = fixedpoint.AccumulateProducts(acc, a, b)
		if got, gotFlags = acc.Sum(); err != nil || got.Rat().Cmp(stepped) != 0 || gotFlags != steppedFlags {
			t.Fatalf("%s to %+v accumulated to %v (%v, %v), want %v (%v)", what(), to, got, gotFlags, err, stepped, steppedFlags)
		}
	}
}

// checkLongSum fills long slices with the ends of the range, where partial sums are likeliest to wrap.
func checkLongSum[T fixedpoint.Word](t *testing.T, f fixedpoint.Format, ends ...T) {
	const n = 1<<20 + 37
	for _, end := range ends {
		a, b := slices.Repeat(ends[:1], n), slices.Repeat([]T{end}, n)
		got, _, err := fixedpoint.Dot(target{Format: format("s64.0")}, fixedpoint.SliceOf(f, a), fixedpoint.SliceOf(f, b))
		if want := n * int64(ends[0]) * int64(end); err != nil || got.Raw() != want {
			t.Errorf("%v times %v: got %v, %v; want %d", ends[0], end, got, err, want)
		}
	}
}

func TestSums(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		checkSums[int8, int8](t)
		checkSums[int16, int16](t)
		checkSums[int32, int32](t)
		checkSums[uint64, int64](t)
		checkLongSum[int8](t, format("s8.0"), math.MinInt8, math.MaxInt8)
		checkLongSum[int16](t, format("s16.0"), math.MinInt16, math.MaxInt16)
		checkLongSum[int32](t, format("s21.0"), -1<<20, 1<<20-1)
	})
}

func TestSlicesDoNotAllocate(t *testing.T) {
	short, long := fixedpoint.SliceOf(format("s16.12"), make([]int16, 1000)), fixedpoint.SliceOf(format("s64.60"), make([]int64, 1000))
	to := target{Format: short.Format}
	acc := must(fixedpoint.NewAccumulator(to))
	allocations := testing.AllocsPerRun(10, func() {
		must(fixedpoint.Cast(to, short.Raw, long))
		must(fixedpoint.Add(to, short.Raw, short, long))
		must(fixedpoint.Mul(to, short.Raw, short, short))
		must(fixedpoint.Mul(to, short.Raw, long, long))
		_, _, dotErr := fixedpoint.Dot(to, short, short)
		_, _, distanceErr := fixedpoint.SquaredDistance(to, short, long)
		if err := cmp.Or(dotErr, distanceErr, fixedpoint.Accumulate(acc, long), fixedpoint.AccumulateProducts(acc, short, short)); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestSlicesMustFit(t *testing.T) {
	a := fixedpoint.SliceOf(format("s8.0"), make([]int8, 3))
	_, short := fixedpoint.Cast(target{Format: a.Format}, make([]int8, 2), a)
	_, narrow := fixedpoint.Cast(target{Format: format("u8.0")}, a.Raw, a)
	_, unsigned := fixedpoint.Cast(target{Format: a.Format}, make([]uint16, 3), a)
	_, _, wide := fixedpoint.Dot(target{Format: a.Format}, a, fixedpoint.SliceOf(format("s9.0"), a.Raw))
	if short == nil || narrow == nil || unsigned == nil || wide == nil {
		t.Error(short, narrow, unsigned, wide)
	}
}
