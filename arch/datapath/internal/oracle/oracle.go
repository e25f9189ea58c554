// Package oracle is a second implementation of docs/datapath.md, for tests.
//
// It is written from that page alone and shares no code with the simulator, so
// where the two agree the page is enough to get the same bits. It keeps the
// page's names and order, and computes in math/big so that no width can be
// too narrow. It is meant to be obviously right, and is slow.
package oracle

import (
	"math"
	"math/big"
	"math/bits"
)

// A Design holds the page's parameters. Modes go by the page's names.
type Design struct {
	Tree       bool
	Subnets    []int // B1..BD
	Bits       int
	Guard      int // -1 for auto
	Rounding   string
	Overflow   string
	Gains      []int   // non-nil means shift rescaling
	Eps        float64 // used when Gains is nil; +Inf for none
	Alpha      float64
	Schedule   string // "constant" or "decay"
	Conscience string
	Epochs     int
}

// An Outcome is the state of a trained circuit and the codes it gives.
type Outcome struct {
	Stored    [][]int64  // by stage; cell-major raw stored weights after training
	Counts    [][]uint32 // by stage
	Codes     [][]int32  // for each probe row, the winner at each stage 0..D
	Saturated int        // over training only
	Stalled   int        // over training only
}

// Run trains the design on train, which must not be empty, and then encodes
// probes with learning off. It panics on meeting a mode it does not know.
func Run(d Design, seed uint64, train, probes [][]float32) Outcome {
	c := newCircuit(d, seed, train)

	M := len(train)
	T := d.Epochs * M
	for m := range d.Epochs {
		for i, row := range order(seed, m, M) {
			pos := m*M + i
			c.present(train[row], control{
				learn:      true,
				alpha:      d.alphaAt(pos, T),
				conscience: d.conscienceAt(pos, T),
			})
		}
	}

	// The probes saturate too, so the faults are read first.
	out := Outcome{Saturated: c.saturated, Stalled: c.stalled}
	for _, cue := range probes {
		out.Codes = append(out.Codes, c.present(cue, control{conscience: d.Conscience == "always"}))
	}
	for _, st := range c.stages {
		var stored []int64
		for _, cell := range st.v {
			for _, v := range cell {
				stored = append(stored, v.Int64())
			}
		}
		out.Stored = append(out.Stored, stored)
		out.Counts = append(out.Counts, st.n)
	}
	return out
}

// alphaLow is the schedule's lowest rate.
func (d Design) alphaLow() float64 {
	switch d.Schedule {
	case "constant":
		return d.Alpha
	case "decay":
		return d.Alpha / 8
	}
	panic("oracle: unknown schedule " + d.Schedule)
}

// alphaAt is the rate at position pos of T.
func (d Design) alphaAt(pos, T int) float64 {
	switch {
	case d.Schedule == "constant", pos < 5*T/8:
		return d.Alpha
	case pos < 6*T/8:
		return d.Alpha / 2
	case pos < 7*T/8:
		return d.Alpha / 4
	}
	return d.Alpha / 8
}

// conscienceAt reports whether the conscience is on at position pos of T.
func (d Design) conscienceAt(pos, T int) bool {
	switch d.Conscience {
	case "early":
		return pos < 4*T/8
	case "always":
		return true
	case "off":
		return false
	}
	panic("oracle: unknown conscience " + d.Conscience)
}

// control is what the host sets for one cue.
type control struct {
	learn      bool
	alpha      float64
	conscience bool
}

type stage struct {
	B int          // cells in a subnet
	v [][]*big.Int // stored weights, by cell and component
	n []uint32     // wins, by cell
	t uint32       // generator of stochastic rounding
}

type circuit struct {
	Design
	g, Fa, Fg           int
	input, stored, gain format
	U, E                *big.Int // E is nil unless equation 6 is used
	stages              []*stage

	saturated, stalled int
}

func newCircuit(d Design, seed uint64, train [][]float32) *circuit {
	k, N, R := d.Bits, len(train[0]), rmsNorm(train)
	logLow := math.Ilogb(d.alphaLow()) // exact, unlike the floor of math.Log2

	c := &circuit{Design: d, Fa: 6 - logLow, Fg: min(k, 8)}
	switch {
	case d.Guard >= 0:
		c.g = d.Guard
	case d.Rounding != "stochastic":
		c.g = -logLow
	}
	c.input = signed(k, k-1)
	c.stored = signed(k+c.g, k-1+c.g)
	c.gain = unsigned(min(k, 7)+c.Fg, c.Fg)

	Wd := 2*k + bits.Len(uint(N-1))
	norm := unsigned((Wd+1)/2+2, k+1)
	c.U = clamp(constant(R, norm.F), num(1), norm.hi)
	if d.Gains == nil && !math.IsInf(d.Eps, 1) {
		U, _ := c.U.Float64()
		c.E = constant(float64(d.Eps*U), 0)
	}

	spread := float64(0.25*R) / math.Sqrt(float64(N))
	cells := 1
	for s, B := range append([]int{1}, d.Subnets...) {
		if d.Tree {
			cells *= B
		} else {
			cells = B
		}
		st := &stage{B: B, t: top(word(seed, 2), s) | 1}
		A := word(word(seed, 0), s)
		for j := range cells {
			v := make([]*big.Int, N)
			for i := range v {
				z := float64(int32(top(A, j*N+i))) / (1 << 31)
				weight := float32(float64(spread * z))
				raw, _ := convert(float64(weight), c.stored)
				v[i] = clamp(add(raw, shr(pow2(c.g), 1)), c.stored.lo, c.stored.hi)
			}
			st.v = append(st.v, v)
			st.n = append(st.n, 1)
		}
		c.stages = append(c.stages, st)
	}
	return c
}

func rmsNorm(rows [][]float32) float64 {
	S := 0.0
	for _, row := range rows {
		for _, z := range row {
			S += float64(float64(z) * float64(z)) // the outer conversion forbids fusing
		}
	}
	return math.Sqrt(S / float64(len(rows)))
}

// present takes one cue through every stage and returns its code.
func (c *circuit) present(cue []float32, ctl control) []int32 {
	x := make([]*big.Int, len(cue))
	for i, z := range cue {
		var clamped bool
		if x[i], clamped = convert(float64(z), c.input); clamped {
			c.saturated++
		}
	}

	var code []int32
	winner := 0
	for s, st := range c.stages {
		first := 0
		if c.Tree {
			first = winner * st.B
		}
		winner = c.compete(st, first, x, ctl.conscience)
		code = append(code, int32(winner))

		e := c.residual(x, st.v[winner])
		if ctl.learn {
			c.learn(st, winner, e, ctl.alpha)
			if ctl.conscience {
				st.countWin(first, winner)
			}
		}
		if s < len(c.Subnets) {
			x = c.rescale(s, e)
		}
	}
	return code
}

// compete returns the winner of the subnet that starts at cell first.
func (c *circuit) compete(st *stage, first int, x []*big.Int, conscience bool) int {
	var winner int
	var lowest *big.Int
	for j := first; j < first+st.B; j++ {
		score := sumSquares(c.residual(x, st.v[j]))
		if conscience {
			score = mul(score, num(int(st.n[j])))
		}
		if lowest == nil || score.Cmp(lowest) < 0 {
			winner, lowest = j, score
		}
	}
	return winner
}

// residual returns x − w for the cell whose stored weights are v.
func (c *circuit) residual(x, v []*big.Int) []*big.Int {
	e := make([]*big.Int, len(x))
	for i := range e {
		e[i] = sub(x[i], shr(v[i], c.g))
	}
	return e
}

func (c *circuit) learn(st *stage, winner int, e []*big.Int, alpha float64) {
	a := constant(alpha, c.Fa)
	stochastic := c.Rounding == "stochastic"
	if stochastic {
		st.t = xorshift(st.t)
	}
	low, high := uint16(st.t), uint16(st.t>>16)

	v := st.v[winner]
	for i := range v {
		delta := round(mul(a, e[i]), c.Fa-c.g, c.Rounding, low+uint16(i)*high)
		if !stochastic && e[i].Sign() != 0 && delta.Sign() == 0 {
			c.stalled++
		}
		v[i] = c.fit(add(v[i], delta), c.stored)
	}
}

func (st *stage) countWin(first, winner int) {
	if st.n[winner] == 4095 {
		for j := first; j < first+st.B; j++ {
			st.n[j] = (st.n[j] + 1) / 2
		}
	}
	st.n[winner]++
}

// rescale returns the bulb of the stage after s.
func (c *circuit) rescale(s int, e []*big.Int) []*big.Int {
	var scale func(*big.Int) *big.Int
	switch {
	case c.Gains != nil:
		scale = func(y *big.Int) *big.Int { return mul(y, num(c.Gains[s])) }
	case math.IsInf(c.Eps, 1):
		scale = func(y *big.Int) *big.Int { return y }
	default:
		r, mode := c.gainFor(e), c.Rounding
		if mode == "stochastic" {
			mode = "half-up"
		}
		scale = func(y *big.Int) *big.Int { return round(mul(y, r), c.Fg, mode, 0) }
	}

	x := make([]*big.Int, len(e))
	for i := range x {
		x[i] = c.fit(scale(e[i]), c.input)
	}
	return x
}

// gainFor returns r, the gain of equation 6.
func (c *circuit) gainFor(e []*big.Int) *big.Int {
	root := new(big.Int).Sqrt(mul(num(16), sumSquares(e)))
	divisor := add(root, c.E)
	if divisor.Sign() == 0 {
		return c.gain.hi
	}
	r := new(big.Int).Div(shl(add(c.U, c.E), c.Fg), divisor)
	return clamp(r, pow2(c.Fg), c.gain.hi)
}

// fit is the page's fit in the design's mode, with overflows counted.
func (c *circuit) fit(y *big.Int, f format) *big.Int {
	y, overflowed := fit(y, f, c.Overflow)
	if overflowed {
		c.saturated++
	}
	return y
}
