package data

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/model"
)

// selection says which columns of a file serve for what. They count from 0.
type selection struct {
	features, labels, groups []int
	notes                    []string
}

func selectColumns(l layout, options Options) (s selection, err error) {
	var labelErr, groupErr error
	s.labels, labelErr = l.labelColumns(options)
	s.groups, groupErr = l.findAll(options.Group)
	if err := cmp.Or(labelErr, groupErr); err != nil {
		return s, err
	}
	taken := slices.Concat(s.labels, s.groups)
	if options.Like != nil {
		s.features, err = l.match(options.Like, taken)
		return s, err
	}
	if options.Among != nil {
		s.features, err = l.among(options.Among)
		return s, err
	}
	ignored, ignoreErr := l.findAll(options.Ignore)
	s.features, err = l.findAll(options.Columns)
	if err := cmp.Or(err, ignoreErr); err != nil {
		return s, err
	}
	if taken = append(taken, ignored...); s.features == nil {
		s.features, s.notes = l.guessReadings(taken)
	}
	switch s.features = slices.DeleteFunc(s.features, func(i int) bool { return slices.Contains(taken, i) }); {
	case len(s.features) == 0:
		return s, errors.New("it has no column of readings")
	case len(s.features) > arch.MaxDim:
		return s, fmt.Errorf("it has %d columns of readings, and the limit is %d", len(s.features), arch.MaxDim)
	}
	return s, nil
}

func (l layout) labelColumns(options Options) ([]int, error) {
	switch {
	case options.LabelByFile:
		return nil, nil
	case options.Label == "" && l.ownLabel:
		return []int{len(l.columns) - 1}, nil
	}
	columns, err := l.findAll(options.Label)
	// In a file of another width, a number no longer points at the label.
	moved := options.Like != nil && len(l.columns) != options.Like.Width && l.named(options.Label) == nil
	if options.LabelOptional && (err != nil || moved) {
		columns, err = nil, nil
	}
	return columns, err
}

func (l layout) among(names []string) (features []int, err error) {
	for _, name := range names {
		features = append(features, l.named(name)...)
	}
	if features == nil {
		features = l.numeric(nil)
	}
	if features == nil {
		return nil, errors.New("it has no column of numbers")
	}
	return features, nil
}

func (l layout) numeric(taken []int) []int {
	return slices.Sorted(slices.Values(slices.Concat(l.holding(readings, taken), l.holding(counter, taken))))
}

func (l layout) guessReadings(taken []int) (features []int, notes []string) {
	features, counters := l.holding(readings, taken), l.holding(counter, taken)
	if len(features) == 0 { // with nothing beside it, a ramp is the signal
		features, counters = counters, nil
	}
	if text := l.holding(words, taken); len(text) > 0 && !l.ownLabel {
		notes = append(notes, "left out as text: "+l.list(text))
	}
	if len(counters) > 0 {
		notes = append(notes, "left out as a counter, id or clock: "+l.list(counters)+"; --columns overrules this")
	}
	if empty := slices.DeleteFunc(l.holding(nothing, taken), func(i int) bool { return l.columns[i].Name == "" }); len(empty) > 0 {
		notes = append(notes, "left out as empty in the first rows: "+l.list(empty))
	}
	return features, notes
}

// holding returns the columns with the given content that are not taken.
func (l layout) holding(content content, taken []int) (columns []int) {
	for i, c := range l.columns {
		if c.content == content && !slices.Contains(taken, i) {
			columns = append(columns, i)
		}
	}
	return columns
}

// match finds the columns of another file in this one: by name where both have names, and
// otherwise by position.
func (l layout) match(like *model.Schema, taken []int) ([]int, error) {
	hasName := func(c model.Column) bool { return c.Name != "" }
	if !slices.ContainsFunc(like.Columns, hasName) || !slices.ContainsFunc(l.columns, func(c columnInfo) bool { return hasName(c.Column) }) {
		return l.matchPositions(like, taken)
	}
	found := make([]int, len(like.Columns))
	for i, want := range like.Columns {
		if at := want.Number - 1; at < len(l.columns) && l.columns[at].Name == want.Name {
			found[i] = at
		} else if candidates := l.named(want.Name); len(candidates) == 1 {
			found[i] = candidates[0]
		} else {
			return nil, fmt.Errorf("it needs exactly one column %v, as the training data has, but it has %d", want, len(candidates))
		}
	}
	return found, nil
}

func (l layout) matchPositions(like *model.Schema, taken []int) ([]int, error) {
	// In files of one width, places are surer than guesses: a few rows may hide a counter, or fake one.
	var same []int
	for _, want := range like.Columns {
		if at := want.Number - 1; len(l.columns) == like.Width && !slices.Contains(taken, at) && l.columns[at].content != words {
			same = append(same, at)
		}
	}
	own := l.holding(readings, taken)
	for _, candidate := range [][]int{same, own, l.numeric(taken)} {
		if len(candidate) == len(like.Columns) {
			return candidate, nil
		}
	}
	return nil, fmt.Errorf("it has %s of readings, but the training data has %d", count(len(own), "column"), len(like.Columns))
}
