// Package rows holds loops over whole sets of float32 rows, each in plain Go and as a SIMD kernel
// that gives the same bits. The assembly comes from cmd/internal/kernelgen, which finds the fields
// below by name.
package rows

import (
	"math"
	"slices"

	"github.com/olfsim/olfsim/fixedpoint/simd"
)

// SumLanes is how many running sums a vector register holds.
const SumLanes = 16

// Padded returns a vector that has zeros beyond its length, up to a multiple of [SumLanes].
func Padded(dim int) []float32 { return make([]float32, dim, (dim+SumLanes-1)/SumLanes*SumLanes) }

// Energy sums the squares of a [Padded] vector in the order that suits vector registers: every
// sixteenth component together, and then the sixteen sums by halves.
func Energy(v []float32) float32 {
	var quarters [4]float32
	for lane := range quarters {
		var a, b, c, d float32
		for rest := v[:cap(v)]; len(rest) >= SumLanes; rest = rest[SumLanes:] {
			a += float32(rest[lane] * rest[lane])
			b += float32(rest[lane+4] * rest[lane+4])
			c += float32(rest[lane+8] * rest[lane+8])
			d += float32(rest[lane+12] * rest[lane+12])
		}
		quarters[lane] = (a + c) + (b + d)
	}
	return (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
}

// Sum sets out to the sum of a row from each table, times its factor.
func Sum(out []float32, tables [][]float32, picks []int32, factors []float32) {
	clear(out)
	for term, pick := range picks {
		factor := factors[term]
		for i, w := range tables[term][int(pick)*len(out):][:len(out)] {
			out[i] += float32(factor * w)
		}
	}
}

// Miss returns the [Energy] of a row less a [Padded] vector, which it overwrites.
func Miss(row, padded []float32) float32 {
	for i, x := range row[:len(padded)] {
		padded[i] = x - padded[i]
	}
	return Energy(padded)
}

// Misses is [Sum] and then [Miss] for each of some rows.
type Misses struct {
	Out     []float32 // one a row
	Rows    []float32
	Dim     int
	Tables  [][]float32
	Picks   []int32 // for each row and table; all must be in range
	Factors []float32

	present []uint32 // for each lane of a row and some more, all ones unless it is padding
}

// Run fills Out.
func (m Misses) Run(level simd.Level) {
	sum, terms := Padded(m.Dim), len(m.Tables)
	const span = 4 * SumLanes // the most that the kernel takes at once
	m.present = make([]uint32, m.Dim+span)
	for i := range sum {
		m.present[i] = math.MaxUint32
	}
	if len(m.Out) > 0 && m.run(level) {
		return
	}
	for row := range m.Out {
		Sum(sum, m.Tables, m.Picks[row*terms:][:terms], m.Factors)
		m.Out[row] = Miss(m.Rows[row*m.Dim:], sum)
	}
}

// centring is the whole registers of [Centre].
type centring struct {
	values          []float32
	means, divisors []float64
	rows, rowBytes  int
}

// Centre sets each value to (value − mean)/divisor of its column, working in float64.
func Centre(level simd.Level, values []float32, means, divisors []float64) {
	const lanes = 8
	dim := len(means)
	job := centring{values: values, means: means[:dim/lanes*lanes], divisors: divisors, rows: len(values) / dim, rowBytes: 4 * dim}
	if len(job.means) == 0 || job.rows == 0 || !job.run(level) {
		job.means = nil
	}
	for ; len(values) > 0; values = values[dim:] {
		for i := len(job.means); i < dim; i++ {
			values[i] = float32((float64(values[i]) - means[i]) / divisors[i])
		}
	}
}

// bounding finds the largest size among whole registers of values, as bits.
type bounding struct {
	values  []float32
	largest [SumLanes]uint32
}

// FirstBeyond returns the place of the first value that is NaN or larger in size than the limit, or −1.
func FirstBeyond(level simd.Level, values []float32, limit float32) int {
	job, within, most := bounding{values: values[:len(values)/SumLanes*SumLanes]}, 0, math.Float32bits(limit)
	if len(job.values) > 0 && job.run(level) && slices.Max(job.largest[:]) <= most {
		within = len(job.values)
	}
	for i := within; i < len(values); i++ {
		if math.Float32bits(values[i])&math.MaxInt32 > most {
			return i
		}
	}
	return -1
}
