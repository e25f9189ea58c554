package data

import (
	"math"
	"regexp"
	"slices"
)

var (
	idName    = regexp.MustCompile(`(?i)^(.*[ _.-])?(id|timestamp)$|^(index|idx|date|datetime|unnamed: \d+)$`)
	clockName = regexp.MustCompile(`(?i)^(t|n|no|ts|ms|date|time|timestamp|unixtime|epoch|millis|seconds|elapsed|uptime|ticks?|seq|row|sample|frame|count|counter)([^a-z].*)?$`)
)

// isCounter reports a column that numbers or dates the rows. Left in, it would be the widest
// reading of all. The less its name says, the more its first values must look the part.
func isCounter(name string, values []float64) bool {
	const enough = 16 // rising values to rule out chance
	switch {
	case idName.MatchString(name):
		return true
	case len(values) < 3 || !slices.IsSorted(values) || values[0] == values[len(values)-1]:
		return false
	case clockName.MatchString(name):
		return true
	case len(values) < enough:
		return false
	}
	meanStep := (values[len(values)-1] - values[0]) / float64(len(values)-1)
	whole, even := true, true
	for i, value := range values[1:] {
		step := value - values[i]
		whole = whole && step > 0 && value == math.Trunc(value)
		even = even && math.Abs(step-meanStep) < meanStep/2
	}
	return whole || even
}
