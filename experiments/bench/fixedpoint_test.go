package bench

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/olfsim/olfsim/fixedpoint"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

// operands are those of testdata/peer.h, and the place for the results.
type operands struct {
	a, b fixedpoint.Slice[int16]
	to   fixedpoint.Target
	out  []int16
	sum  int64

	x, y []fixedpoint.Value // the same as scalars, as SystemC holds them
}

func newOperands(from, to fixedpoint.Format, n int) *operands {
	raws := make([]int16, 2*n)
	for i := range raws {
		raws[i] = int16(uint32(i)*2654435761>>16) | 1
	}
	o := &operands{
		a: fixedpoint.SliceOf(from, raws[:n]), b: fixedpoint.SliceOf(from, raws[n:]),
		to: fixedpoint.Target{Format: to}, out: make([]int16, n),
	}
	for i := range n {
		o.x, o.y = append(o.x, o.a.At(i)), append(o.y, o.b.At(i))
	}
	return o
}

// bestNanos times work as testdata/peer.h does.
func (o *operands) bestNanos(work func(*operands)) float64 {
	best, repeats := math.Inf(1), 1+1<<16/len(o.out)
	for end := time.Now().Add(100 * time.Millisecond); time.Now().Before(end); {
		start := time.Now()
		for range repeats {
			work(o)
		}
		best = min(best, float64(time.Since(start))/float64(repeats*len(o.out)))
	}
	return best
}

// A failed operation leaves results that differ from the peers', so errors need no other check.
var fixedpointCases = []struct {
	name, peerCase string
	from, to       fixedpoint.Format
	scalar         bool
	work           func(*operands)
}{
	{"slice/cast", "cast", s16q12, fixedpoint.S(10, 7), false, func(o *operands) { _, _ = fixedpoint.Cast(o.to, o.out, o.a) }},
	{"slice/mul", "mul", s16q12, s16q12, false, mulSlices},
	{"slice/mul-q15", "q15", s16q15, s16q15, false, mulSlices},
	{"slice/dot", "dot", s16q12, fixedpoint.S(53, 24), false, func(o *operands) {
		sum, _, _ := fixedpoint.Dot(o.to, o.a, o.b)
		o.sum = sum.Raw()
	}},
	{"scalar/cast", "cast", s16q12, fixedpoint.S(10, 7), true, func(o *operands) {
		for i := range o.out {
			v, _, _ := o.to.Cast(o.x[i])
			o.out[i] = int16(v.Raw())
		}
	}},
	{"scalar/add", "add", s16q12, s16q12, true, scalars(fixedpoint.Target.Add)},
	{"scalar/mul", "mul", s16q12, s16q12, true, scalars(fixedpoint.Target.Mul)},
	{"scalar/div", "div", s16q12, s16q12, true, scalars(fixedpoint.Target.Div)},
}

var s16q12, s16q15 = fixedpoint.S(16, 12), fixedpoint.S(16, 15)

func mulSlices(o *operands) { _, _ = fixedpoint.Mul(o.to, o.out, o.a, o.b) }

func scalars(op func(fixedpoint.Target, fixedpoint.Value, fixedpoint.Value) (fixedpoint.Value, fixedpoint.Flags, error)) func(*operands) {
	return func(o *operands) {
		for i := range o.out {
			v, _, _ := op(o.to, o.x[i], o.y[i])
			o.out[i] = int16(v.Raw())
		}
	}
}

func BenchmarkFixedpoint(b *testing.B) {
	if _, err := os.Stat("/usr/include/systemc"); err != nil {
		b.Skip("needs SystemC, which Debian has as libsystemc-dev")
	}
	c, systemC := filepath.Join(b.TempDir(), "c"), filepath.Join(b.TempDir(), "systemc")
	testenv.Output(b, nil, testenv.Tool(b, "cc"), "-O3", "-march=native", "testdata/constants.c", "-o", c)
	testenv.Output(b, nil, testenv.Tool(b, "c++"), "-std=c++17", "-O3", "-march=native", "testdata/systemc.cpp", "-lsystemc", "-o", systemC)
	for _, each := range fixedpointCases {
		sizes, peers := []int{100, 4096, 1_000_000}, map[string]string{"SystemC": systemC, "C": c}
		if each.scalar {
			sizes, peers = []int{4096}, map[string]string{"SystemC": systemC}
		}
		for _, n := range sizes {
			b.Run(fmt.Sprint(each.name, "/", n), func(b *testing.B) {
				o := newOperands(each.from, each.to, n)
				ours := o.bestNanos(each.work)
				for _, raw := range o.out {
					o.sum += int64(raw)
				}
				b.ReportMetric(ours, "ns/op")
				for name, peer := range peers {
					var nanos float64
					var sum int64
					if _, err := fmt.Sscan(testenv.Output(b, nil, peer, each.peerCase, strconv.Itoa(n)), &nanos, &sum); err != nil || sum != o.sum {
						b.Fatalf("the results of %s add up to %d, and ours to %d (%v)", name, sum, o.sum, err)
					}
					b.ReportMetric(nanos/ours, "x-"+name)
				}
			})
		}
	}
}
