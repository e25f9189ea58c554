// Package oracle is a second implementation of docs/datapath.md, for tests.
//
// It is written from that page alone and shares no code with the simulator, so
// where the two agree the page is enough to get the same bits. It keeps the
// page's names and order, and computes in math/big so that no width can be
// too narrow. It is meant to be obviously right, and is slow.
package oracle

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
	Overrides  map[string]string // "weight" or "weight@2" to a format such as "s6.5" or "u8.-2"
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
// probes with learning off. It takes the design to be valid, and panics on
// meeting a mode or format it does not know.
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
