package experiments

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments/data"
	"github.com/olfsim/olfsim/experiments/store"
)

// Run is what one design gave with one seed.
type Run struct {
	Seed   uint64
	Epochs float64 // of training

	TrainMSE, TestMSE         float64 // mean squared distance, in the units of the task's scaling
	TrainEntropy, TestEntropy float64 // of the codes, in bits
	TrainError, TestError     float64 // percent wrongly classified; 0 without labels

	DeadCells int     // that won no training cue in use
	Saturated float64 // percent of the components written to the bulb while learning
	Stalled   float64 // percent of the components of updates
	Falling   float64 // percent by which the training error fell after the schedule's last check
	Brief     bool    // training was set to be shorter than it would be automatically

	WorstRow   int     // of the test set
	WorstShare float64 // of the test error, in the few worst rows
}

// fewRows is how many rows [Run.WorstShare] covers.
const fewRows = 3

// job is a run to make, and the place for its result.
type job struct {
	spec *arch.Spec
	run  *Run
	lot  *lot         // in a study
	keep *model.Model // takes the network and its decoders; may be nil
}

// learnerKey is alike for runs whose learning is the same: analog chips that one host programs,
// and one chip at several ages.
type learnerKey struct {
	design store.Key
	seed   uint64
}

func (j job) learner() learnerKey {
	if j.lot == nil {
		return learnerKey{seed: j.run.Seed}
	}
	return learnerKey{j.lot.learner, j.run.Seed}
}

func (*Task) learnerOf(spec arch.Spec) arch.Spec { return spec.Learner() }

// trial is a job whose learner has been trained.
type trial struct {
	job
	net      *arch.Network
	training arch.Training
	codes    *arch.Encoding // of the training rows
	sampled  float64        // the error on a sample of them, if they are many
}

// runAll makes a study's runs side by side, or any one run.
func (t *Task) runAll(ctx context.Context, engine arch.Engine, jobs []job) (err error) {
	pupils := GroupBy(jobs, job.learner)
	learners := make([]*arch.Network, len(pupils))
	for i, alike := range pupils {
		if learners[i], err = datapath.NewNetwork(alike[0].spec.Learner(), alike[0].run.Seed); err != nil {
			return err
		}
	}
	return t.runLearners(ctx, engine, learners, pupils)
}

// runLearners trains some networks, and tests those of the jobs that each stands in for.
func (t *Task) runLearners(ctx context.Context, engine arch.Engine, learners []*arch.Network, pupils [][]job) error {
	trainings, err := arch.Train(ctx, engine, learners, t.Train.Vectors)
	if err != nil {
		return err
	}
	codes, err := arch.Encode(ctx, engine, learners, t.Train.Vectors, random.TrainNoise)
	sampled := make([]float64, len(learners))
	if err == nil && t.Train.Len() > arch.CheckRows {
		sampled, err = arch.MeasureError(ctx, engine, learners, t.Train.Sample(arch.CheckRows))
	}
	if err != nil {
		return err
	}
	var trials []trial
	for i, alike := range pupils {
		for _, j := range alike {
			trials = append(trials, trial{job: j, net: learners[i], training: trainings[i], codes: codes[i], sampled: sampled[i]})
		}
	}
	for some := range slices.Chunk(trials, datapath.Abreast(*trials[0].spec)) {
		if err := t.test(ctx, engine, some); err != nil {
			return err
		}
	}
	return nil
}

func (t *Task) test(ctx context.Context, engine arch.Engine, trials []trial) (err error) {
	nets := make([]*arch.Network, len(trials))
	for i, j := range trials {
		if nets[i] = j.net; !j.spec.LearnsInPlace() {
			if nets[i], err = datapath.Carry(j.net, *j.spec, j.net.Seed); err != nil {
				return err
			}
		}
	}
	tests, err := arch.Encode(ctx, engine, nets, t.Test.Vectors, random.TestNoise)
	if err != nil {
		return err
	}
	for i, j := range trials {
		final := t.measure(j.job, nets[i], j.codes, tests[i])
		if t.Train.Len() > arch.CheckRows {
			final = j.sampled
		}
		j.run.noteTraining(j.training, final, t.Train.Len())
		j.run.Brief = j.spec.IsBrief(t.Train.Len())
		if total := j.run.TrainMSE + j.run.TestMSE; math.IsNaN(total) || math.IsInf(total, 0) {
			return fmt.Errorf("%v overflowed floating point; use smaller gains, or --scale peak", j.spec.Design)
		}
	}
	return nil
}

// measure fills in a run's errors and entropies. It returns the training error in the cues' units.
func (t *Task) measure(j job, net *arch.Network, train, test *arch.Encoding) float64 {
	r, m := j.run, cmp.Or(j.keep, &model.Model{})
	m.Net, m.Codebook, m.Scaling = net, arch.NewCodebook(net, train), t.Scaling
	trainMSE := m.Codebook.MSE(t.Train.Vectors, train, nil)
	r.TrainMSE, r.TrainEntropy, r.DeadCells = t.Scaling.Error(trainMSE), train.Entropy(), train.DeadCells()
	if t.Train.Labels.Of != nil {
		m.Labels, m.Classifier = t.Train.Labels.Names, arch.NewClassifier(train, t.Train.Labels.Of)
		r.TrainError = m.Classifier.ErrorPercent(train, t.Train.Labels.Of)
	}
	r.noteTest(m, t.Test.Vectors, test, t.testLabels)
	return trainMSE
}

// noteUse is noteTest for a trained network, which also counts what it saturated.
func (r *Run) noteUse(m *model.Model, net *arch.Network, set *data.Set, codes *arch.Encoding, labels []int32) {
	r.Saturated = 100 * float64(net.Path.TakeTally().Saturated) / float64(len(set.Values)*net.Spec.Topology.Stages())
	r.noteTest(m, set.Vectors, codes, labels)
}

// noteTest fills in the figures of the test set. Its labels may be nil.
func (r *Run) noteTest(m *model.Model, cues arch.Vectors, codes *arch.Encoding, labels []int32) {
	each := make([]float64, cues.Len())
	mse := m.Codebook.MSE(cues, codes, each)
	r.TestMSE, r.TestEntropy = m.Scaling.Error(mse), codes.Entropy()
	if labels != nil {
		r.TestError = m.Classifier.ErrorPercent(codes, labels)
	}
	if mse > 0 {
		var worstSum float64
		r.WorstRow, worstSum = worstRows(each)
		r.WorstShare = worstSum / float64(len(each)) / mse
	}
}

// worstRows returns the row with the largest error, and the sum of the few largest. It clears those.
func worstRows(errors []float64) (worst int, sum float64) {
	for rank := range fewRows {
		largest := 0
		for row, e := range errors {
			if e > errors[largest] {
				largest = row
			}
		}
		if rank == 0 {
			worst = largest
		}
		sum, errors[largest] = sum+errors[largest], 0
	}
	return worst, sum
}

func (r *Run) noteTraining(training arch.Training, finalError float64, rows int) {
	r.Epochs = float64(training.Cues) / float64(rows)
	r.Saturated, r.Stalled = 100*training.Saturated, 100*training.Stalled
	if checks := training.Errors; len(checks) > 0 && checks[len(checks)-1] > 0 {
		r.Falling = 100 * (1 - finalError/checks[len(checks)-1])
	}
}
