package experiments

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments/data"
)

// This file looks for data that would give a table of nonsense.

const (
	// A reading this many times further out than its column's usual range is worth a note, or a stop.
	strayFactor, wildFactor = 16, 1000
	// A column whose spread is under this share of the widest hardly counts.
	faintShare = 0.01
)

func (t *Task) note(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

// checkLabels refuses labels that are no classes or, if nobody asked for them, drops them.
func checkLabels(s *data.Set, asked bool) error {
	const enoughRows = 20
	classes := len(s.Labels.Names)
	if s.Len() < enoughRows || 2*classes <= s.Len() {
		return nil
	}
	finding := fmt.Sprintf("%s: the labels have %d different values in %d rows, so they are no classes", s.Name, classes, s.Len())
	if asked {
		return errors.New(finding + "; choose another column, or pick out a part with --label-pattern")
	}
	s.Labels, s.Notes = data.Categories{}, append(s.Notes, finding)
	return nil
}

// inspectReadings looks at a training set before it is scaled.
func inspectReadings(train *data.Set, scale model.Scale) (notes []string, err error) {
	if scale != model.Peak && scale != model.ZScore {
		return nil, nil
	}
	if row, column, factor := farthestReading(train, scale == model.ZScore); factor > strayFactor {
		where := fmt.Sprintf("%s, column %v: %g lies %.3g times further out than the usual range of the readings",
			train.Place(row), train.Columns[column], train.Row(row)[column], factor)
		if factor > wildFactor {
			return nil, fmt.Errorf("%s, which would leave the others no resolution; correct it, or leave its row out with --missing", where)
		}
		notes = append(notes, fmt.Sprintf("%s, which costs the others about %.0f bits", where, math.Log2(factor)))
	}
	if scale == model.Peak {
		_, spreads := model.Moments(train.Vectors)
		limit := faintShare * slices.Max(spreads)
		if faint := slices.DeleteFunc(spreads, func(s float64) bool { return s == 0 || s >= limit }); len(faint) > 0 {
			notes = append(notes, fmt.Sprintf("%d of %d columns hardly count, with under 1%% of the widest one's spread; "+
				"--scale zscore weighs all alike", len(faint), train.Dim))
		}
	}
	return notes, nil
}

// farthestReading finds the reading that lies furthest beyond the middle 98% of its column,
// in units of that column's middle range or of the widest column's.
func farthestReading(s *data.Set, ownRange bool) (row, column int, factor float64) {
	const sampleRows, enoughRows = 512, 10
	sample := s.Sample(sampleRows)
	if sample.Len() < enoughRows {
		return 0, 0, 0
	}
	lows, highs, ranges := make([]float64, s.Dim), make([]float64, s.Dim), make([]float64, s.Dim)
	values, trim := make([]float32, sample.Len()), 1+sample.Len()/100
	for i := range s.Dim {
		for r := range values {
			values[r] = sample.Row(r)[i]
		}
		slices.Sort(values)
		lows[i], highs[i] = float64(values[trim]), float64(values[len(values)-1-trim])
		ranges[i] = highs[i] - lows[i]
	}
	if !ownRange {
		ranges = slices.Repeat([]float64{slices.Max(ranges)}, s.Dim)
	}
	for r := range s.Len() {
		for i, value := range s.Row(r) {
			reach := float64(factor * ranges[i])
			if v := float64(value); ranges[i] > 0 && (v > highs[i]+reach || v < lows[i]-reach) {
				row, column, factor = r, i, max(v-highs[i], lows[i]-v)/ranges[i]
			}
		}
	}
	return row, column, factor
}

// inspectCues looks at both sets once they are scaled.
func (t *Task) inspectCues() error {
	if t.unit < 1/cueRange {
		return fmt.Errorf("%s: the readings are all zero or too small to work with; check the file, or use --scale peak", t.Train.Name)
	}
	outside := 0
	for i := 0; i < len(t.Train.Values) && t.Scaling.Scale == model.None; i++ {
		if math.Abs(float64(t.Train.Values[i])) > 1 {
			outside++
		}
	}
	if share := 100 * float64(outside) / float64(len(t.Train.Values)); outside > 0 {
		t.note("%.3g%% of the readings lie outside [-1, 1), where fixed point clips them; --scale peak brings them in", share)
	}
	return nil
}

// inspectLabels points out labels that may be slips of the pen.
func (t *Task) inspectLabels() {
	rows := make([]int, len(t.Train.Labels.Names))
	for _, label := range t.Train.Labels.Of {
		rows[label]++
	}
	if lone := slices.Index(rows, 1); lone >= 0 {
		t.note("%s is the only training row with the label %q; check its spelling",
			t.Train.Place(slices.Index(t.Train.Labels.Of, int32(lone))), t.Train.Labels.Names[lone])
	}
	if unseen := slices.Index(t.testLabels, -1); unseen >= 0 {
		t.note("%s has the label %q, which no training row has; such rows count as errors",
			t.Test.Place(unseen), t.Test.Labels.Names[t.Test.Labels.Of[unseen]])
	}
}
