package fixedpoint

import (
	"math"
	"unsafe"

	"github.com/olfsim/olfsim/fixedpoint/internal/kernel"
	"github.com/olfsim/olfsim/fixedpoint/simd"
)

// This file hands a slice to a SIMD kernel, where one covers it.

func address[T Word](raw []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(raw)) }

func bytesOf[T Word](raw []T) []byte {
	return unsafe.Slice((*byte)(address(raw)), len(raw)*int(unsafe.Sizeof(T(0))))
}

// kernelBytes returns the size of a word that kernels take, and 0 for any other.
func kernelBytes[T Word]() int {
	if size := int(unsafe.Sizeof(T(0))); ^T(0) < 0 && size <= 4 {
		return size
	}
	return 0
}

// applyKernel reports false, and does nothing, unless a kernel covers the operation.
func applyKernel[D, A, B Word](to *Target, p *plan, dst []D, a []A, b []B) (flags Flags, ok bool) {
	size, level := kernelBytes[D](), simd.Best()
	var job kernel.Elementwise
	if level == simd.None || size == 0 || kernelBytes[A]() != size || kernelBytes[B]() != size || !p.describe(to, 8*size, &job) {
		return 0, false
	}
	run := func(dst, a, b unsafe.Pointer, chunks int) {
		job.Dst, job.A, job.B, job.Chunks = dst, a, b, chunks
		job.Run(level)
		flags |= Flags(job.Inexact)*Inexact | Flags(job.Overflowed)*Overflowed
	}
	chunks := len(dst) * size / kernel.ChunkBytes
	if chunks > 0 {
		run(address(dst), address(a), address(b), chunks)
	}
	if done := chunks * kernel.ChunkBytes / size; done < len(dst) {
		var x, y [kernel.ChunkBytes]byte // padded with zeros, which raise no flag
		copy(x[:], bytesOf(a[done:]))
		copy(y[:], bytesOf(b[done:]))
		run(address(x[:]), address(x[:]), address(y[:]), 1)
		copy(bytesOf(dst[done:]), x[:])
	}
	return flags, true
}

// describe fills in a job, and reports whether the kernels cover it.
func (p *plan) describe(to *Target, wordBits int, job *kernel.Elementwise) bool {
	op, drop := kernel.Linear, p.frac-to.Format.Frac
	switch {
	case p.operation == multiply:
		op = kernel.Product
	case p.operation == cast && p.aFactor == 1:
		op = kernel.Cast
	}
	lane := kernel.LaneBits(op, wordBits)
	// A lane must hold an exact result and, unless that is a cast's, its bias too.
	roomy := p.bits < lane || op == kernel.Cast || op == kernel.Product && wordBits < lane
	if !roomy || drop < 0 || drop > lane-2 || to.Rounding == Jam || to.Rounding == Stochastic || to.Overflow == SatZero ||
		op == kernel.Linear && max(p.aFactor, p.bFactor, -p.bFactor) > 1<<14 {
		return false
	}
	// A mode's bias goes by the sign or by the last bit that is kept, never by both.
	bias, other, chooser := to.Rounding.bias(0, 0), to.Rounding.bias(1, 0), drop
	if other == bias {
		other, chooser = to.Rounding.bias(0, 1), lane-1
	}
	job.Variant = kernel.Variant(wordBits, op, bias != other, to.Overflow == Wrap)
	job.Drop, job.ChooserToTop = int32(drop), int32(lane-1-chooser)
	job.AFactor, job.BFactor, job.Dropped = int32(p.aFactor), int32(p.bFactor), 1<<drop-1
	job.Bias, job.BiasChange = int32(bias>>(64-drop)), int32((bias^other)>>(64-drop))
	ends := to.Overflow.bounds(to.Format)
	job.Min, job.Max = int32(ends.lowest), int32(ends.highest)
	switch job.Variant {
	case kernel.Variant(16, kernel.Cast, false, false):
		if to.Rounding == HalfUp && drop > 0 {
			job.Variant, job.AFactor = kernel.NearestCast, 1<<(15-drop)
		}
	case kernel.Variant(16, kernel.Product, false, false):
		if job.Min == math.MinInt16 {
			job.Variant = kernel.FullProduct
		}
	}
	return true
}

// dotKernel returns how many elements it did, and their sum.
func dotKernel[A, B Word](a []A, b []B) (done int, sum int64) {
	size := kernelBytes[A]()
	if size == 0 || kernelBytes[B]() != size {
		return 0, 0
	}
	for len(a)-done >= kernel.DotStep {
		steps := min((len(a)-done)/kernel.DotStep, kernel.MaxDotSteps)
		job := kernel.Dot{A: address(a[done:]), B: address(b[done:]), Steps: steps, WordBytes: size}
		if !job.Run(simd.Best()) {
			break
		}
		done, sum = done+steps*kernel.DotStep, sum+job.Sum
	}
	return done, sum
}
