package experiments

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments/data"
)

// Task is data that is ready to run: a training and a test set, scaled.
type Task struct {
	Train, Test *data.Set
	Scaling     model.Scaling
	HeldOut     string   // how the test set was taken from the training data; "" if it was given
	Notes       []string // what a user should know about the data

	unit       float64 // the RMS norm of Train
	testLabels []int32 // numbered as those of Train are
}

// Source says where a task's data comes from.
type Source struct {
	Train   []string // files; none for the synthetic vowels
	Test    []string // files; none to split the training data
	Options data.Options
	Split   data.SplitKind
	Scale   model.Scale // "" for Peak, or with the synthetic vowels Sphere
}

// Load reads, splits and scales the data.
func (s Source) Load(ctx context.Context) (*Task, error) {
	if s.Train == nil {
		train, test := data.Vowels()
		return NewTask(train, test, cmp.Or(s.Scale, model.Sphere))
	}
	train, err := data.Load(ctx, s.Train, s.Options)
	if err != nil {
		return nil, err
	}
	if err := checkLabels(train, s.Options.Label != "" || s.Options.LabelByFile); err != nil {
		return nil, err
	}
	var test *data.Set
	var heldOut string
	if s.Test == nil {
		test, heldOut, err = train.Split(s.Split)
	} else {
		s.Options.Like = &train.Schema
		test, err = data.Load(ctx, s.Test, s.Options)
	}
	if err != nil {
		return nil, err
	}
	task, err := NewTask(train, test, cmp.Or(s.Scale, model.Peak))
	if err != nil {
		return nil, err
	}
	task.HeldOut = heldOut
	return task, nil
}

// NewTask fits a scale to the training set and applies it to both sets, in place.
func NewTask(train, test *data.Set, scale model.Scale) (*Task, error) {
	if train.Len() == 0 || test.Len() == 0 || train.Dim != test.Dim {
		return nil, fmt.Errorf("a task needs rows of one dimension, but there are %d of %d to train on and %d of %d to test on",
			train.Len(), train.Dim, test.Len(), test.Dim)
	}
	t := &Task{Train: train, Test: test, Notes: slices.Clone(train.Notes)}
	var err error
	if t.Scaling, err = model.FitScaling(scale, train.Vectors); err != nil {
		return nil, fmt.Errorf("%s: %w", train.Name, err)
	}
	if err := t.inspectReadings(); err != nil {
		return nil, err
	}
	t.Scaling.Apply(train.Vectors)
	if test != train {
		t.Scaling.Apply(test.Vectors)
		t.Notes = append(t.Notes, test.Notes...)
	}
	t.unit = train.RMSNorm()
	if t.HasLabels() {
		t.testLabels = test.Labels.In(train.Labels.Names)
		t.inspectLabels()
	}
	return t, t.inspectCues()
}

// HasLabels reports whether runs can classify.
func (t *Task) HasLabels() bool { return t.Train.Labels.Of != nil && t.Test.Labels.Of != nil }
