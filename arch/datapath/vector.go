package datapath

// This file holds the plain loops over one vector.

func subtract(out, a, b []float32) {
	a, b = a[:len(out)], b[:len(out)]
	for i := range out {
		out[i] = a[i] - b[i]
	}
}

func scale[T float32 | int64](out, v []T, factor T) {
	for i, value := range v[:len(out)] {
		out[i] = value * factor
	}
}

// sumLanes is how many running sums a vector register holds.
const sumLanes = 16

// newPadded returns a vector that has zeros beyond its length, up to a multiple of sumLanes.
func newPadded(dim int) []float32 { return make([]float32, dim, (dim+sumLanes-1)/sumLanes*sumLanes) }

// energy sums the squares of a padded vector in the order that suits vector registers: every
// sixteenth component together, and then the sixteen sums by halves.
func energy(v []float32) float32 {
	var quarters [4]float32
	for lane := range quarters {
		var a, b, c, d float32
		for rest := v[:cap(v)]; len(rest) >= sumLanes; rest = rest[sumLanes:] {
			a += float32(rest[lane] * rest[lane])
			b += float32(rest[lane+4] * rest[lane+4])
			c += float32(rest[lane+8] * rest[lane+8])
			d += float32(rest[lane+12] * rest[lane+12])
		}
		quarters[lane] = (a + c) + (b + d)
	}
	return (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
}

func converted[To, From float32 | float64 | int64](values []From) []To {
	out := make([]To, len(values))
	for i, value := range values {
		out[i] = To(value)
	}
	return out
}
