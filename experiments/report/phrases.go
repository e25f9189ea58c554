package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments"
)

// View says how results are to be shown.
type View struct {
	Metric  experiments.Metric
	PerSeed bool // a record for each run, not each design

	// What a sweep counts as close to floating point: percent of error, and points of classification error.
	MaxLoss, MaxClassLoss float64
}

// DefaultView shows the mean squared error, and allows 5% of it or 2 points of classification error.
func DefaultView() View { return View{Metric: experiments.MSE, MaxLoss: 5, MaxClassLoss: 2} }

func dataLine(task *experiments.Task) string {
	tested := fmt.Sprintf("%d to test", task.Test.Len())
	if task.Test == task.Train {
		tested = "and the same to test"
	} else if task.HeldOut != "" {
		tested = fmt.Sprintf("%d held out (%s)", task.Test.Len(), task.HeldOut)
	}
	return fmt.Sprintf("Data: %s; %s of %s to train, %s; scale %s.",
		task.Train.Name, count(task.Train.Len(), "row"), count(task.Train.Dim, "value"), tested, task.Scaling.Scale)
}

func title(task *experiments.Task, results []experiments.Result, m experiments.Metric) []string {
	figure := "mean squared error on the test rows" + errorUnit(task.Scaling.Scale)
	if m == experiments.ClassError {
		figure = "percent of the test rows wrongly classified"
	}
	return append([]string{dataLine(task), fmt.Sprintf("Figures: %s; mean of %s.", figure, count(len(results[0].Runs), "seed"))}, chipLines(results...)...)
}

func errorUnit(scale model.Scale) string {
	return map[model.Scale]string{model.Peak: ", in the file's units", model.None: ", in the file's units", model.ZScore: ", in standard deviations"}[scale]
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func archName(r experiments.Result) string { return cmp.Or(r.Arch, r.Topology.String()) }

// rescaling names the settings rescale, eps and gains together.
func rescaling(r experiments.Result) string {
	switch {
	case r.Normalizes():
		return "ε=" + strconv.FormatFloat(r.Eps, 'g', -1, 64)
	case r.Rescale == arch.Norm:
		return "none"
	}
	return "shift " + arch.FormatGains(r.Spec.Gains)
}

func withRescaling(r experiments.Result) string {
	if name := rescaling(r); name != "none" {
		return "with " + name
	}
	return "without rescaling"
}

// aspect is one way in which designs can differ.
type aspect struct {
	name   string
	of     func(experiments.Result) string // its value in words; "" where it does not apply
	always bool                            // whether a heading names it even at its default
}

const bitsAspect, rescalingAspect = "bits", "rescaling"

func aspects() []aspect {
	all := []aspect{
		{"arch", archName, true},
		{"hw", func(r experiments.Result) string { return string(r.Hardware) }, true},
		{bitsAspect, func(r experiments.Result) string {
			if r.Hardware == arch.Ideal {
				return ""
			}
			return count(r.Bits, "bit")
		}, true},
		{rescalingAspect, rescaling, true},
	}
	for _, setting := range arch.Settings() {
		if setting.Name == "set" {
			all = append(all, parameterAspects()...)
		} else if !slices.Contains([]string{"arch", "hw", "bits", "rescale", "eps", "gains"}, setting.Name) {
			all = append(all, aspect{name: setting.Name, always: setting.Name == "device" || setting.Name == "trainer", of: func(r experiments.Result) string {
				if setting.Name == "trainer" && r.Spec.Trainer != "" {
					r.Trainer = r.Spec.Trainer // as it was worked out
				}
				if value := setting.Get(r.Design); value != "" {
					return setting.Name + " " + value
				}
				return ""
			}})
		}
	}
	return all
}

func (a aspect) varies(results []experiments.Result) bool {
	return slices.ContainsFunc(results, func(r experiments.Result) bool { return a.of(r) != a.of(results[0]) })
}

// splitAspects returns those in which results are alike, and those in which they differ.
func splitAspects(results []experiments.Result) (shared, differing []aspect) {
	for _, a := range aspects() {
		if a.varies(results) || len(results) == 1 && a.name == rescalingAspect {
			differing = append(differing, a)
		} else {
			shared = append(shared, a)
		}
	}
	return shared, differing
}

// describe names a design by the chosen aspects.
func describe(r experiments.Result, chosen []aspect) string {
	var words []string
	for _, a := range chosen {
		if value := a.of(r); value != "" {
			words = append(words, value)
		}
	}
	return strings.Join(words, ", ")
}

// nameAmong tells a design from others by the aspects in which they differ.
func nameAmong(r experiments.Result, differing []aspect) string {
	return cmp.Or(describe(r, differing), "default")
}

// heading names a design by the chosen aspects, less those left at their defaults.
func heading(r experiments.Result, chosen []aspect) string {
	usual := experiments.Result{Point: experiments.Point{Design: arch.DefaultDesign()}}
	usual.Hardware = r.Hardware
	return describe(r, slices.DeleteFunc(slices.Clone(chosen), func(a aspect) bool { return !a.always && a.of(r) == a.of(usual) }))
}

// specHeading names one design, with what was worked out for it.
func specHeading(spec arch.Spec) string { return heading(resultOf(spec), aspects()) }

func resultOf(spec arch.Spec) experiments.Result {
	return experiments.Result{Point: experiments.Point{Design: spec.Design}, Spec: spec}
}

// percentage keeps a small share from printing as nothing.
func percentage(percent float64) string {
	if percent >= 10 {
		return fmt.Sprintf("%.0f%%", percent)
	}
	return fmt.Sprintf("%.2g%%", percent)
}

// figure prints a metric to three significant digits, or a percentage to one decimal.
func figure(m experiments.Metric, value float64) string {
	if m == experiments.ClassError {
		return fmt.Sprintf("%.1f", value)
	}
	if value >= 999.5 && value < 1e6 {
		return fmt.Sprintf("%.0f", value)
	}
	return strings.TrimSuffix(fmt.Sprintf("%#.3g", value), ".")
}

// excess prints a difference with its margin, if the seeds give one.
func excess(m experiments.Metric, i experiments.Interval) string {
	text := strings.Replace(fmt.Sprintf("%+.1f", i.Mean), "-0.0", "+0.0", 1)
	if math.IsInf(i.Mean, 0) {
		return "infinitely more"
	}
	if !math.IsInf(i.Margin, 0) {
		text += fmt.Sprintf(" ± %.1f", i.Margin)
	}
	return text + unit(m)
}

func unit(m experiments.Metric) string {
	if m == experiments.ClassError {
		return " points"
	}
	return "%"
}
