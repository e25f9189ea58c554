package paper

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/olfsim/olfsim/experiments"
)

// The tolerances of the tables.
const (
	entropyBits   = 0.15
	errorShare    = 0.15
	percentPoints = 5
)

type seedRun = experiments.Run

// quantity is a pair of columns in one of the paper's tables.
type quantity struct {
	name        string
	printed     func(network) pair
	train, test func(seedRun) float64
}

var (
	mse = quantity{
		"mse", func(n network) pair { return n.mse },
		func(r seedRun) float64 { return r.TrainMSE }, func(r seedRun) float64 { return r.TestMSE },
	}
	entropy = quantity{
		"entropy", func(n network) pair { return n.entropy },
		func(r seedRun) float64 { return r.TrainEntropy }, func(r seedRun) float64 { return r.TestEntropy },
	}
	classError = quantity{
		"% wrong", func(n network) pair { return n.classError },
		func(r seedRun) float64 { return r.TrainError }, func(r seedRun) float64 { return r.TestError },
	}
)

// outcomes holds the result of each topology.
type outcomes map[string]experiments.Result

func (r *Reproduction) addTables(ctx context.Context, study experiments.Study) error {
	var topologies []string
	for _, n := range slices.Concat(equalPoints, equalWeights) {
		topologies = append(topologies, n.arch)
	}
	results, err := run(ctx, study, r.Plain, experiments.Grid{"arch": strings.Join(topologies, ","), "hw": "ideal", "rescale": "none", "schedule": "paper"})
	if err != nil {
		return err
	}
	ours := outcomes{}
	for _, result := range results {
		ours[result.Arch] = result
	}

	factor := ours.errorFactor()
	inProportion := func(f Finding) bool { return math.Abs(f.Ours/f.Paper/factor-1) <= errorShare }
	proportion := fmt.Sprintf("ours over the paper's is within %.0f%% of %.3g, its median in Table 1; the data's units differ", 100*errorShare, factor)
	within := func(most float64) func(Finding) bool {
		return func(f Finding) bool { return math.Abs(f.Ours-f.Paper) <= most }
	}
	points := fmt.Sprintf("within %d points", percentPoints)
	r.Tables = []Table{
		ours.table("Table 1: mean squared error", equalPoints, mse, proportion, inProportion),
		ours.table("Table 1: entropy, in bits", equalPoints, entropy, fmt.Sprintf("within %v bit", entropyBits), within(entropyBits)),
		ours.table("Table 2: classification", equalPoints, classError, points, within(percentPoints)),
		ours.weights(),
		ours.table("Table 3: mean squared error at equal weights", equalWeights, mse, proportion, inProportion),
		ours.table("Table 3: classification at equal weights", equalWeights, classError, points, within(percentPoints)),
	}
	r.claimOrders(ours)
	return r.claimPerceptrons(ctx, study)
}

func (ours outcomes) errorFactor() float64 {
	var ratios []float64
	for _, row := range ours.table("", equalPoints, mse, "", func(Finding) bool { return true }).Rows {
		ratios = append(ratios, row[0].Ours/row[0].Paper, row[1].Ours/row[1].Paper)
	}
	slices.Sort(ratios)
	return (ratios[len(ratios)/2-1] + ratios[len(ratios)/2]) / 2
}

func (ours outcomes) table(title string, networks []network, q quantity, rule string, holds func(Finding) bool) Table {
	t := Table{Title: title}
	for _, n := range networks {
		finding := func(set string, figure func(seedRun) float64, paper, spread float64) Finding {
			f := measured(n.arch, set+" "+q.name, experiments.Collect(ours[n.arch].Runs, figure))
			if f.Rule, f.Paper = rule, paper; spread > 0 {
				f.PaperSpread = spread
			}
			f.Holds = holds(f)
			return f
		}
		p := q.printed(n)
		t.Rows = append(t.Rows, []Finding{finding("training", q.train, p.train, p.trainSpread), finding("test", q.test, p.test, p.testSpread)})
	}
	return t
}

func (ours outcomes) weights() Table {
	t := Table{Title: "Table 3: weights"}
	for _, n := range equalWeights {
		f := measured(n.arch, "weights", experiments.Sample{float64(ours[n.arch].Topology.Weights())})
		f.Rule, f.Paper, f.Holds = "equal", float64(n.weights), f.Ours == float64(n.weights)
		t.Rows = append(t.Rows, []Finding{f})
	}
	return t
}

// claimOrders judges how the topologies rank, by the size at which each claim is weakest.
func (r *Reproduction) claimOrders(ours outcomes) {
	const flat, tree, multistage, kinds = 0, 1, 2, 3
	leastRatio := func(networks []network, figure func(seedRun) float64, worse, better int) experiments.Sample {
		var ratios []experiments.Sample
		for size := range slices.Chunk(networks, kinds) {
			ratios = append(ratios, ratio(experiments.Collect(ours[size[worse].arch].Runs, figure), experiments.Collect(ours[size[better].arch].Runs, figure)))
		}
		return perSeed(slices.Min, ratios...)
	}
	above := func(subject, figure string, sample experiments.Sample) {
		r.claim(subject, figure, sample, unstated, "above 1", math.Nextafter(1, 2), unbounded)
	}
	above("3.1 Trees beat multistage networks", "least ratio of training errors", leastRatio(equalPoints, mse.train, multistage, tree))
	above("3.1 Flat networks beat trees", "least ratio of training errors", leastRatio(equalPoints, mse.train, tree, flat))
	above("3.1 Multistage codes have less entropy", "least ratio to the tree's", leastRatio(equalPoints, entropy.train, tree, multistage))
	above("3.2 Flat classifies better than multistage", "least ratio of test % wrong", leastRatio(equalPoints, classError.test, multistage, flat))
	above("3.3 At equal weights, multistage wins", "least ratio of test errors",
		perSeed(slices.Min, leastRatio(equalWeights, mse.test, flat, multistage), leastRatio(equalWeights, mse.test, tree, multistage)))
}

func (r *Reproduction) claimPerceptrons(ctx context.Context, study experiments.Study) error {
	const hiddenUnits, slack = 16, 3
	for i, name := range []string{"3.2 A one-layer perceptron errs on 3%", "3.2 So does one with a hidden layer"} {
		wrong := make(experiments.Sample, study.Seeds)
		for seed := range wrong {
			var err error
			if wrong[seed], err = perceptronTestError(ctx, r.Plain, i*hiddenUnits, study.FirstSeed+uint64(seed)); err != nil {
				return err
			}
		}
		r.claim(name, "test % wrong", wrong, perceptronError, fmt.Sprintf("within %d points", slack), perceptronError-slack, perceptronError+slack)
	}
	return nil
}
