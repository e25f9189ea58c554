package main

// The operations of kernel.Elementwise.
const (
	castOperation = iota
	linearOperation
	productOperation
	operations
)

// elementwise emits one variant of the kernel of that name.
type elementwise struct {
	*emitter
	lanes
	job                scalar
	wordBits           int
	operation          int
	twoBiases, wraps   bool
	nearest, fillsWord bool // the short cuts
}

func emitElementwise(e *emitter) {
	e.function("elementwise", "Elementwise", `for each i:
	exact := A[i], or A[i]*AFactor + B[i]*BFactor, or A[i]*B[i]
	Dst[i] = (exact + bias) >> Drop, saturated or wrapped to [Min, Max]`, func(job scalar) {
		variants := elementwiseVariants()
		e.choose(symbol("Elementwise_Variant", job), 0, len(variants)-1, func(variant int) {
			k := variants[variant]
			k.emitter, k.job, k.lanes = e, job, e.lanes(32)
			if k.wordBits == 8 || k.wordBits == 16 && k.operation == castOperation { // as kernel.LaneBits says
				k.lanes = e.lanes(16)
			}
			k.emit()
		})
	})
}

// elementwiseVariants is in the order of kernel.Variant.
func elementwiseVariants() (variants []elementwise) {
	for _, wordBits := range []int{8, 16, 32} {
		for i := range 4 * operations {
			variants = append(variants, elementwise{wordBits: wordBits, operation: i / 4, twoBiases: i&2 != 0, wraps: i&1 != 0})
		}
	}
	return append(variants,
		elementwise{wordBits: 16, operation: castOperation, nearest: true},
		elementwise{wordBits: 16, operation: productOperation, fillsWord: true})
}

func (k elementwise) field(name string) mem       { return symbol("Elementwise_"+name, k.job) }
func (k elementwise) constant(name string) vector { return k.do(k.broadcast, k.field(name)) }

func (k elementwise) emit() {
	lost := k.zeroVector()
	exact, round := k.exact(), k.rounder()
	fit, overflows := k.fitter()
	dst, a, b, offset := k.load(k.field("Dst")), k.load(k.field("A")), k.load(k.field("B")), k.zeroScalar()
	k.repeat("chunk", k.field("Chunks"), func() {
		for part := 0; part < chunkBytes; part += k.bytes {
			in := func(slice scalar) mem { return at(slice).Idx(offset, 1).Offset(part) }
			halves := exact(in(a), in(b))
			k.orInto(lost, halves...)
			for i, half := range halves {
				halves[i] = round(half)
			}
			fit(halves)
			if len(halves) == 2 {
				halves[0] = k.do(k.narrow, halves[1], halves[0])
			}
			k.VMOVUPS(halves[0], in(dst))
		}
		k.ADDQ(imm8(chunkBytes), offset)
	})
	k.setIfAny(k.and(k.constant("Dropped"), lost), k.field("Inexact"))
	k.setIfAny(overflows(), k.field("Overflowed"))
}

// exact returns a function that gives the exact results for a register of each operand: in one
// register, or if the lanes are wider than the words, in the two that narrow puts back in order.
func (k elementwise) exact() func(a, b mem) []vector {
	switch {
	case k.wordBits == 16 && k.operation == productOperation:
		return func(a, b mem) []vector {
			x, y := k.loadVector(a), k.loadVector(b)
			low, high := k.do(k.VPMULLW, x, y), k.do(k.VPMULHW, x, y)
			return []vector{k.do(k.VPUNPCKLWD, high, low), k.do(k.VPUNPCKHWD, high, low)}
		}
	case k.wordBits == 16 && k.operation == linearOperation:
		factors := k.do(k.VPUNPCKLWD, k.constant("BFactor"), k.constant("AFactor"))
		k.VPSHUFD(imm8(0), factors, factors)
		return func(a, b mem) []vector {
			x, y := k.loadVector(a), k.loadVector(b)
			return []vector{k.do(k.VPMADDWD, factors, k.do(k.VPUNPCKLWD, y, x)), k.do(k.VPMADDWD, factors, k.do(k.VPUNPCKHWD, y, x))}
		}
	}
	return func(a, b mem) []vector {
		halves := k.widen(a)
		if k.operation == castOperation {
			return halves
		}
		for i, y := range k.widen(b) {
			if x := halves[i]; k.operation == productOperation {
				halves[i] = k.do(k.mul, x, y)
			} else {
				halves[i] = k.do(k.add, k.do(k.mul, k.constant("AFactor"), x), k.do(k.mul, k.constant("BFactor"), y))
			}
		}
		return halves
	}
}

func (k elementwise) widen(words mem) []vector {
	v := k.loadVector(words)
	if k.wordBits == k.bits {
		return []vector{v}
	}
	return []vector{k.do(k.signs, imm8(8), k.do(k.VPUNPCKLBW, v, v)), k.do(k.signs, imm8(8), k.do(k.VPUNPCKHBW, v, v))}
}

func (k elementwise) rounder() func(vector) vector {
	if k.nearest {
		factor := k.constant("AFactor")
		return func(v vector) vector { return k.do(k.VPMULHRSW, factor, v) }
	}
	drop, bias := k.places(k.field("Drop")), k.constant("Bias")
	biasOf := func(vector) vector { return bias }
	if k.twoBiases {
		toTop, change := k.places(k.field("ChooserToTop")), k.constant("BiasChange")
		biasOf = func(v vector) vector {
			return k.xor(bias, k.and(change, k.do(k.signs, imm8(k.bits-1), k.do(k.left, toTop, v))))
		}
	}
	if k.operation != castOperation {
		return func(v vector) vector { return k.do(k.rightSigned, drop, k.do(k.add, biasOf(v), v)) }
	}
	// A cast's operand may fill its lane, so the bias goes to the dropped bits alone.
	dropped := k.constant("Dropped")
	return func(v vector) vector {
		carry := k.do(k.right, drop, k.do(k.add, biasOf(v), k.and(dropped, v)))
		return k.do(k.add, carry, k.do(k.rightSigned, drop, v))
	}
}

// fitter returns a function that brings results into range, and one that gives a register which
// has bits set if any was outside.
func (k elementwise) fitter() (fit func([]vector), overflows func() vector) {
	seen, lowest, highest := k.zeroVector(), k.constant("Min"), k.constant("Max")
	if k.fillsWord { // narrowing saturates
		return func(halves []vector) { k.orInto(seen, k.do(k.sub, lowest, halves[0]), k.do(k.sub, lowest, halves[1])) },
			func() vector { return k.do(k.signs, imm8(k.wordBits), seen) }
	}
	one := func(v vector) vector { return k.do(k.min, highest, k.do(k.max, lowest, v)) }
	if k.wraps {
		mask := k.do(k.sub, lowest, highest)
		one = func(v vector) vector { return k.do(k.add, lowest, k.and(mask, k.do(k.sub, lowest, v))) }
	}
	return func(halves []vector) {
		for i, half := range halves {
			halves[i] = one(half)
			k.orDifferenceInto(seen, half, halves[i])
		}
	}, func() vector { return seen }
}
