package paper

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/olfsim/olfsim/analogsim/portable"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/experiments"
)

// The precisions of section 3.4.
const fewestBits, mostBits = 3, 12

// The paper's drop to α = 0.001 would leave weights wandering ten times further under noise, and
// its test for having settled would never pass. So this section keeps α = 0.01 for the paper's 100 epochs.
var noiseGrid = experiments.Grid{"hw": "noise,fixed", "bits": "3..12", "epochs": "100"}

// shifted stands for shift rescaling where an ε is expected.
const shifted = -1

func (r *Reproduction) at(hardware arch.Hardware, bits int, eps float64) experiments.Result {
	return r.Precision[slices.IndexFunc(r.Precision, func(result experiments.Result) bool {
		return result.Hardware == hardware && result.Bits == bits &&
			(result.Rescale == arch.Shift && eps == shifted || result.Rescale == arch.Norm && result.Eps == eps)
	})]
}

func (r *Reproduction) addNoise(ctx context.Context, study experiments.Study) (err error) {
	if r.Precision, err = run(ctx, study, r.Sphere, noiseGrid); err != nil {
		return err
	}
	none := math.Inf(1)
	errors := func(hardware arch.Hardware, bits int, eps float64) experiments.Sample {
		return experiments.MSE.Of(r.at(hardware, bits, eps).Runs)
	}
	noisy := func(bits int, eps float64) experiments.Sample { return errors(arch.Noise, bits, eps) }

	var curve []experiments.Sample
	for bits := fewestBits; bits <= mostBits; bits++ {
		curve = append(curve, noisy(bits, none))
	}
	r.claim("3.4 The error has a knee at 4 to 5 bits", "bits at which it passes the cue's energy", perSeed(knee, curve...), 4.5, "3.5 to 5.5", 3.5, 5.5)
	r.claim("3.4 The rise there is abrupt", "growth from 5 to 4 bits, over 7 to 6",
		ratio(ratio(noisy(4, none), noisy(5, none)), ratio(noisy(6, none), noisy(7, none))), unstated, "2 or more", 2, unbounded)
	r.claim("3.4 At 6 bits, ε=0 halves the error", "error without, over with", ratio(noisy(6, none), noisy(6, 0)), 2, "1.5 to 3", 1.5, 3)
	r.claim("3.4 Other ε lie in between", "how far ε=1 is from none to ε=0", perSeed(func(e []float64) float64 { return (e[0] - e[1]) / (e[0] - e[2]) },
		noisy(6, none), noisy(6, 1), noisy(6, 0)), unstated, "0 to 1, and ε=0.1, 1, 10 in order", 0, 1)
	if last := &r.Claims[len(r.Claims)-1]; !slices.IsSorted([]float64{noisy(6, 0.1).Mean(), noisy(6, 1).Mean(), noisy(6, 10).Mean()}) {
		last.Holds = false
	}
	gain := ratio(noisy(4, none), noisy(4, 0))
	r.claim("3.4 At 4 bits, rescaling still helps", "error without, over with ε=0", gain, unstated, "above 1 by its 95% margin", 1+gain.Interval().Margin, unbounded)
	r.claim("3.4 But 4 bits stay crippled", "error with ε=0, over ideal",
		ratio(noisy(4, 0), experiments.MSE.Of(r.at(arch.Noise, 4, 0).Ideal)), unstated, "10 or more", 10, unbounded)

	r.Beyond = []Finding{
		measured("Shifts under noise, at 6 bits", "error without, over with", ratio(noisy(6, none), noisy(6, shifted))),
		measured("Shifts under noise, at 4 bits", "error without, over with", ratio(noisy(4, none), noisy(4, shifted))),
		measured("Noise in place of fixed point, at 6 bits", "its error, over fixed point's", ratio(noisy(6, none), errors(arch.Fixed, 6, none))),
		measured("ε=0 in fixed point, at 6 bits", "error without, over with", ratio(errors(arch.Fixed, 6, none), errors(arch.Fixed, 6, 0))),
		measured("Shifts in fixed point, at 6 bits", "error without, over with", ratio(errors(arch.Fixed, 6, none), errors(arch.Fixed, 6, shifted))),
		measured("ε=0 in fixed point, at 12 bits", "error without, over with", ratio(errors(arch.Fixed, 12, none), errors(arch.Fixed, 12, 0))),
	}
	return r.claimConvergence(ctx, study)
}

// knee returns the bits at which errors, from fewestBits on, fall below 1. On the sphere that is
// the error of giving no answer at all.
func knee(errors []float64) float64 {
	for i := len(errors) - 1; i > 0; i-- {
		if errors[i-1] >= 1 {
			return float64(fewestBits+i-1) + portable.Log(errors[i-1])/portable.Log(errors[i-1]/errors[i])
		}
	}
	return fewestBits
}

// claimConvergence uses the most bits, since under more noise the error never comes to rest.
func (r *Reproduction) claimConvergence(ctx context.Context, study experiments.Study) error {
	const points, near = 200, 1.1
	var times []experiments.Sample
	for _, eps := range []float64{math.Inf(1), 1, 0} {
		epochs := make(experiments.Sample, study.Seeds)
		for seed := range epochs {
			curve, err := r.Sphere.LearningCurve(ctx, r.at(arch.Noise, mostBits, eps).Spec, study.FirstSeed+uint64(seed), points)
			if err != nil {
				return err
			}
			final := experiments.Sample(curve.Errors[len(curve.Errors)*3/4:]).Mean()
			epochs[seed] = curve.Epochs[slices.IndexFunc(curve.Errors, func(e float64) bool { return e <= near*final })]
		}
		times = append(times, epochs)
	}
	slices.SortFunc(times, func(a, b experiments.Sample) int { return cmp.Compare(a.Mean(), b.Mean()) })
	r.claim("3.4 Rescaling leaves convergence time alone", "epochs to within 10%: slowest of ε=0, 1, none, over fastest",
		ratio(times[2], times[0]), 1, "up to 1.5", 0, 1.5)
	return nil
}
