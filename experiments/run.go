package experiments

import (
	"context"
	"fmt"
	"math"

	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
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

	WorstRow   int     // of the test set
	WorstShare float64 // of the test error, in the few worst rows
}

// fewRows is how many rows [Run.WorstShare] covers.
const fewRows = 3

// job is a run to make, and the place for its result.
type job struct {
	spec *arch.Spec
	run  *Run
}

// trained is networks that have learnt a task, with what they make of its training set.
type trained struct {
	nets      []*arch.Network
	trainings []arch.Training
	encodings []*arch.Encoding
}

func (t *Task) train(ctx context.Context, engine arch.Engine, jobs []job) (result trained, err error) {
	result.nets = make([]*arch.Network, len(jobs))
	for i, j := range jobs {
		if result.nets[i], err = datapath.NewNetwork(*j.spec, j.run.Seed); err != nil {
			return result, err
		}
	}
	if result.trainings, err = arch.Train(ctx, engine, result.nets, t.Train.Vectors); err != nil {
		return result, err
	}
	result.encodings, err = arch.Encode(ctx, engine, result.nets, t.Train.Vectors, random.TrainNoise)
	return result, err
}

// runAll makes several runs side by side.
func (t *Task) runAll(ctx context.Context, engine arch.Engine, jobs []job) error {
	learnt, err := t.train(ctx, engine, jobs)
	if err != nil {
		return err
	}
	tests, err := arch.Encode(ctx, engine, learnt.nets, t.Test.Vectors, random.TestNoise)
	if err != nil {
		return err
	}
	var sampled []float64
	if t.Train.Len() > arch.CheckRows {
		if sampled, err = arch.MeasureError(ctx, engine, learnt.nets, t.Train.Sample(arch.CheckRows)); err != nil {
			return err
		}
	}
	for i, j := range jobs {
		final := t.measure(j.run, learnt.nets[i], learnt.encodings[i], tests[i])
		if sampled != nil {
			final = sampled[i]
		}
		j.run.noteTraining(learnt.trainings[i], final, t.Train.Len())
		if total := j.run.TrainMSE + j.run.TestMSE; math.IsNaN(total) || math.IsInf(total, 0) {
			return fmt.Errorf("%v overflowed floating point; use smaller gains, or --scale peak", j.spec.Design)
		}
	}
	return nil
}

// measure fills in a run's errors and entropies. It returns the training error in the cues' units.
func (t *Task) measure(r *Run, net *arch.Network, train, test *arch.Encoding) float64 {
	codebook := arch.NewCodebook(net, train)
	each := make([]float64, t.Test.Len())
	trainMSE, testMSE := codebook.MSE(t.Train.Vectors, train, nil), codebook.MSE(t.Test.Vectors, test, each)
	r.TrainMSE, r.TestMSE = t.Scaling.Error(trainMSE), t.Scaling.Error(testMSE)
	r.TrainEntropy, r.TestEntropy, r.DeadCells = train.Entropy(), test.Entropy(), train.DeadCells()
	if t.HasLabels() {
		classifier := arch.NewClassifier(train, t.Train.Labels.Of)
		r.TrainError, r.TestError = classifier.ErrorPercent(train, t.Train.Labels.Of), classifier.ErrorPercent(test, t.testLabels)
	}
	if testMSE > 0 {
		var worstSum float64
		r.WorstRow, worstSum = worstRows(each)
		r.WorstShare = worstSum / float64(len(each)) / testMSE
	}
	return trainMSE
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
