package oracle

import (
	"math"
	"math/big"
)

// control is what the host sets for one cue.
type control struct {
	learn      bool
	alpha      float64
	conscience bool
}

type stage struct {
	formats
	B    int          // cells in a subnet
	U, E *big.Int     // constants of equation 6; nil unless it is used
	v    [][]*big.Int // stored weights, by cell and component
	n    []uint32     // wins, by cell
	t    uint32       // generator of stochastic rounding
}

type circuit struct {
	Design
	stages []*stage

	saturated, stalled int
}

func newCircuit(d Design, seed uint64, train [][]float32) *circuit {
	c := &circuit{Design: d}
	N, R := len(train[0]), rmsNorm(train)
	spread := float64(0.25*R) / math.Sqrt(float64(N))
	cells := 1
	for s, B := range append([]int{1}, d.Subnets...) {
		st := &stage{formats: d.formatsAt(s, N), B: B, t: top(word(seed, 2), s) | 1}
		if d.Gains == nil && !math.IsInf(d.Eps, 1) {
			st.U = clamp(constant(R, st.norm.F), num(1), st.norm.hi())
			U, _ := st.U.Float64()
			st.E = constant(float64(d.Eps*U), 0)
		}

		if d.Tree {
			cells *= B
		} else {
			cells = B
		}
		A := word(word(seed, 0), s)
		half := scale(num(1), st.stored.F-st.weight.F-1)
		for j := range cells {
			v := make([]*big.Int, N)
			for i := range v {
				z := float64(int32(top(A, j*N+i))) / (1 << 31)
				weight := float32(float64(spread * z))
				raw, _ := convert(float64(weight), st.stored)
				v[i] = clamp(add(raw, half), st.stored.lo(), st.stored.hi())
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
		x[i] = c.tally(convert(float64(z), c.stages[0].input))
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

		e, overflows := c.residualOf(st, winner, x)
		c.saturated += overflows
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

// weightOf returns the w of a stored weight, and reports whether it clamped.
func (st *stage) weightOf(v *big.Int) (*big.Int, bool) {
	return fit(scale(v, st.weight.F-st.stored.F), st.weight, "sat")
}

// residualOf returns the e of cell j, and how many components overflowed. It
// leaves the counting to its caller, since only the winner's are faults.
func (c *circuit) residualOf(st *stage, j int, x []*big.Int) (e []*big.Int, overflows int) {
	for i, v := range st.v[j] {
		w, _ := st.weightOf(v)
		y, overflowed := st.difference(x[i], w), false
		if st.residual != st.X { // under sat-sym even a cast to X could change y
			y, overflowed = c.cast(y, st.X.F, st.residual)
		}
		if overflowed {
			overflows++
		}
		e = append(e, y)
	}
	return e, overflows
}

// distanceOf returns the d of a residual. Its overflow is not a counted fault.
func (c *circuit) distanceOf(st *stage, e []*big.Int) *big.Int {
	d := sumSquares(e)
	if st.distance != st.Y {
		d, _ = c.cast(d, 2*st.residual.F, st.distance)
	}
	return d
}

// compete returns the winner of the subnet that starts at cell first.
func (c *circuit) compete(st *stage, first int, x []*big.Int, conscience bool) int {
	var winner int
	var lowest *big.Int
	for j := first; j < first+st.B; j++ {
		e, _ := c.residualOf(st, j, x)
		score := c.distanceOf(st, e)
		if conscience {
			score = mul(score, num(int(st.n[j])))
		}
		if lowest == nil || score.Cmp(lowest) < 0 {
			winner, lowest = j, score
		}
	}
	return winner
}

func (c *circuit) learn(st *stage, winner int, e []*big.Int, alpha float64) {
	a := constant(alpha, st.rate.F)
	stochastic := c.Rounding == "stochastic"
	if stochastic {
		st.t = xorshift(st.t)
	}
	low, high := uint16(st.t), uint16(st.t>>16)

	v := st.v[winner]
	for i := range v {
		delta := round(mul(a, e[i]), st.rate.F+st.residual.F-st.stored.F, c.Rounding, low+uint16(i)*high)
		delta = clamp(delta, neg(pow2(62)), sub(pow2(62), num(1)))
		if !stochastic && e[i].Sign() != 0 && delta.Sign() == 0 {
			c.stalled++
		}
		v[i] = c.tally(fit(add(v[i], delta), st.stored, c.Overflow))
		c.tally(st.weightOf(v[i])) // a fault of its own, apart from the stored weight's
	}
}

func (st *stage) countWin(first, winner int) {
	if int64(st.n[winner]) == st.count.hi().Int64() {
		for j := first; j < first+st.B; j++ {
			st.n[j] = (st.n[j] + 1) / 2
		}
	}
	st.n[winner]++
}

// rescale returns the bulb of the stage after s.
func (c *circuit) rescale(s int, e []*big.Int) []*big.Int {
	st := c.stages[s]
	factor, F := num(1), st.residual.F
	switch {
	case c.Gains != nil:
		factor = num(c.Gains[s])
	case !math.IsInf(c.Eps, 1):
		factor, F = st.gainFor(c.distanceOf(st, e)), F+st.gain.F
	}

	x := make([]*big.Int, len(e))
	for i := range x {
		x[i] = c.tally(c.cast(mul(e[i], factor), F, c.stages[s+1].input))
	}
	return x
}

// gainFor returns r, the gain of equation 6, for the distance d.
func (st *stage) gainFor(d *big.Int) *big.Int {
	// ⌊√⌊z⌋⌋ = ⌊√z⌋, so scale may drop the fraction.
	root := new(big.Int).Sqrt(scale(d, 2*st.norm.F-st.distance.F))
	divisor := add(clamp(root, num(0), st.norm.hi()), st.E)
	if divisor.Sign() == 0 {
		return st.gain.hi()
	}
	r := new(big.Int).Div(shl(add(st.U, st.E), st.gain.F), divisor)
	return clamp(r, pow2(st.gain.F), st.gain.hi())
}

// cast takes y, with F fraction bits, into f, and reports whether it overflowed.
func (d Design) cast(y *big.Int, F int, f format) (*big.Int, bool) {
	mode := d.Rounding
	if mode == "stochastic" {
		mode = "half-up"
	}
	return fit(round(y, F-f.F, mode, 0), f, d.Overflow)
}

// tally passes y on, and counts it if it saturated.
func (c *circuit) tally(y *big.Int, saturated bool) *big.Int {
	if saturated {
		c.saturated++
	}
	return y
}
