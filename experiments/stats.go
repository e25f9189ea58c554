package experiments

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Sample is one figure from each seed.
type Sample []float64

// Collect returns a figure of each run.
func Collect(runs []Run, figure func(Run) float64) Sample {
	sample := make(Sample, len(runs))
	for i, run := range runs {
		sample[i] = figure(run)
	}
	return sample
}

// Mean returns the arithmetic mean.
func (s Sample) Mean() float64 {
	sum := 0.0
	for _, value := range s {
		sum += value
	}
	return sum / float64(len(s))
}

// SD returns the sample standard deviation; NaN for a single seed.
func (s Sample) SD() float64 {
	mean, sum := s.Mean(), 0.0
	for _, value := range s {
		sum += float64((value - mean) * (value - mean))
	}
	return math.Sqrt(sum / float64(len(s)-1))
}

// Minus returns the differences from another sample, seed by seed.
func (s Sample) Minus(other Sample) Sample {
	differences := make(Sample, len(s))
	for i := range s {
		differences[i] = s[i] - other[i]
	}
	return differences
}

// Interval is a mean with the half-width of its 95% confidence interval.
type Interval struct{ Mean, Margin float64 }

// Interval returns Student's interval for the mean. With a single seed its margin is infinite.
func (s Sample) Interval() Interval {
	if len(s) < 2 {
		return Interval{Mean: s.Mean(), Margin: math.Inf(1)}
	}
	return Interval{Mean: s.Mean(), Margin: student95(len(s)-1) * s.SD() / math.Sqrt(float64(len(s)))}
}

// Low returns the interval's lower end.
func (i Interval) Low() float64 { return i.Mean - i.Margin }

// High returns the interval's upper end.
func (i Interval) High() float64 { return i.Mean + i.Margin }

// percentOf returns the interval in percent of a base. Nothing is 0% even of nothing.
func (i Interval) percentOf(base float64) Interval {
	percent := func(x float64) float64 {
		if x == 0 {
			return 0
		}
		return 100 * x / base
	}
	return Interval{Mean: percent(i.Mean), Margin: percent(i.Margin)}
}

// student95 returns the two-sided 95% point of Student's t. It is rounded as tables are, because
// the last bits of the library's answer depend on the processor.
func student95(freedom int) float64 {
	x := mathext.InvRegIncBeta(float64(freedom)/2, 0.5, 0.05)
	return math.Round(1000*math.Sqrt(float64(freedom)*(1-x)/x)) / 1000
}
