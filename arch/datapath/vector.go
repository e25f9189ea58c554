package datapath

// This file holds the plain loops over one vector.

func subtract(out, a, b []float32) {
	a, b = a[:len(out)], b[:len(out)]
	for i := range out {
		out[i] = a[i] - b[i]
	}
}

func squaredDistance(a, b []int64) (sum int64) {
	for i, w := range b[:len(a)] {
		sum += (a[i] - w) * (a[i] - w)
	}
	return sum
}

func scale[T float32 | int64](out, v []T, factor T) {
	for i, value := range v[:len(out)] {
		out[i] = value * factor
	}
}

func converted[To, From float32 | float64 | int32 | int64](values []From) []To {
	out := make([]To, len(values))
	for i, value := range values {
		out[i] = To(value)
	}
	return out
}
