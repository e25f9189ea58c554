package device

import (
	"fmt"
	"math"

	"github.com/olfsim/olfsim/analogsim/portable"
	"github.com/olfsim/olfsim/analogsim/random"
)

// Response is what many cells with one target read at one time.
type Response struct{ Target, Seconds, Mean, SD float64 }

// Respond reads each of some cells once. One seed gives the same cells at every target and time.
func (d *Device) Respond(target, seconds float64, cells int, seed uint64) (Response, error) {
	r := Response{Target: target, Seconds: seconds}
	switch {
	case !(target >= 0 && target <= d.FullScale):
		return r, fmt.Errorf("%s holds targets from 0 to %g %s, not %g", d.Name, d.FullScale, d.Unit, target)
	case !(seconds >= d.Earliest() && seconds <= maxValue):
		return r, fmt.Errorf("the model of %s holds from %g to %g s, not at %g", d.Name, d.Earliest(), maxValue, seconds)
	case cells < 2:
		return r, fmt.Errorf("a spread needs at least 2 cells, not %d", cells)
	}
	chip, squares := random.New(seed, random.Devices), 0.0
	for i := range cells { // Welford's method
		level := d.Read(chip.Sub(uint64(i)), target, seconds, 0)
		miss := level - r.Mean
		r.Mean += miss / float64(i+1)
		squares = portable.MulAdd(miss, level-r.Mean, squares)
	}
	if r.SD = math.Sqrt(squares / float64(cells-1)); math.IsNaN(r.SD) || math.IsInf(r.SD, 0) {
		return r, fmt.Errorf("the curves of %s overflow near a target of %g; give them a clip", d.Name, target)
	}
	return r, nil
}
