package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/guptarohit/asciigraph"
)

// WriteSketches draws small charts in characters. They have room for two series and a baseline:
// the first, and the one with the lowest values.
func WriteSketches(w io.Writer, charts []Chart, colour bool) error {
	for _, c := range charts {
		if len(c.Series[0].X) < 2 {
			continue
		}
		if _, err := fmt.Fprintf(w, "\n%s\n%s\n", Printable(c.Title), c.sketch(colour)); err != nil {
			return err
		}
	}
	return nil
}

func (c Chart) sketch(colour bool) string {
	const width, height, mostTicks = 60, 10, 13
	xs := c.Series[0].X
	up, down := c.height(), c.height()
	if c.isLog() {
		down = func(y float64) float64 { return math.Pow(10, y) }
	}
	shown := c.sketched(up)
	var rows [][]float64
	legend := c.X + " across;"
	marks := []asciigraph.CharSet{asciigraph.CreateCharSet("·"), asciigraph.CreateCharSet("o"), asciigraph.CreateCharSet("#")}[3-len(shown):]
	for i, s := range shown {
		row := make([]float64, width+1)
		for column := range row {
			x := xs[0] + (xs[len(xs)-1]-xs[0])*float64(column)/width
			next, _ := slices.BinarySearch(s.X, x)
			next = min(max(next, 1), len(s.X)-1)
			row[column] = up(s.Y[next-1]) + (up(s.Y[next])-up(s.Y[next-1]))*(x-s.X[next-1])/(s.X[next]-s.X[next-1])
		}
		rows, legend = append(rows, row), legend+"  "+marks[i].Horizontal+" "+Printable(s.Name)
	}
	options := []asciigraph.Option{
		asciigraph.Height(height), asciigraph.SeriesChars(marks...), asciigraph.Caption(legend),
		asciigraph.XAxisRange(xs[0], xs[len(xs)-1]), asciigraph.XAxisTickCount(tickCount(len(xs), mostTicks)),
		asciigraph.XAxisValueFormatter(func(x float64) string { return fmt.Sprint(math.Round(100*x) / 100) }),
		asciigraph.YAxisValueFormatter(func(y float64) string { return fmt.Sprintf("%9.3g", down(y)) }),
	}
	if colour {
		options = append(options, asciigraph.SeriesColors([]asciigraph.AnsiColor{asciigraph.Default, asciigraph.Orange, asciigraph.DodgerBlue}[3-len(shown):]...))
	}
	return asciigraph.PlotMany(rows, options...)
}

// tickCount returns the most ticks that fall on points.
func tickCount(points, most int) int {
	for ticks := min(points, most); ; ticks-- {
		if (points-1)%(ticks-1) == 0 {
			return ticks
		}
	}
}

// sketched returns the series in the order in which they are drawn, the last on top.
func (c Chart) sketched(up func(float64) float64) (shown []Series) {
	total := func(s Series) (sum float64) {
		for _, y := range s.Y {
			sum += up(y)
		}
		return sum
	}
	others := slices.Clone(c.Series[1:])
	if last := len(others) - 1; last >= 0 && others[last].Style == Baseline {
		shown, others = append(shown, others[last]), others[:last]
	}
	if shown = append(shown, c.Series[0]); len(others) > 0 {
		shown = append(shown, slices.MinFunc(others, func(a, b Series) int { return cmp.Compare(total(a), total(b)) }))
	}
	return shown
}
