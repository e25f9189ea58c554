package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
)

// wholeTicks marks each of a few whole numbers, such as word lengths, and never a fraction of one.
func wholeTicks(series []Series) plot.Ticker {
	return plot.TickerFunc(func(low, high float64) (ticks []plot.Tick) {
		fractional := func(s Series) bool {
			return slices.ContainsFunc(s.X, func(x float64) bool { return x != math.Trunc(x) })
		}
		if high-low > 24 || slices.ContainsFunc(series, fractional) {
			return plot.DefaultTicks{}.Ticks(low, high)
		}
		for x := math.Ceil(low); x <= high; x++ {
			ticks = append(ticks, plot.Tick{Value: x, Label: fmt.Sprint(x)})
		}
		return ticks
	})
}

// logTicks marks an axis of logarithms, with as many of 1, 2 and 5 as there is room for.
func logTicks(low, high float64) (ticks []plot.Tick) {
	if high-low < 0.6 {
		ticks = plot.DefaultTicks{}.Ticks(math.Pow(10, low), math.Pow(10, high))
	}
	for power := int(math.Floor(low)); float64(power) <= high && high-low >= 0.6; power++ {
		for _, digit := range []float64{1, 2, 5} {
			tick := plot.Tick{Value: float64(digit * math.Pow10(power))}
			if digit == 1 || high-low < 3 {
				tick.Label = strconv.FormatFloat(tick.Value, 'g', 4, 64)
			}
			ticks = append(ticks, tick)
		}
	}
	for i := range ticks {
		ticks[i].Value = math.Log10(ticks[i].Value)
	}
	return slices.DeleteFunc(ticks, func(tick plot.Tick) bool { return !(low <= tick.Value && tick.Value <= high) })
}
