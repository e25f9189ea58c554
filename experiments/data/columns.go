package data

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/olfsim/olfsim/arch"
)

const absent = -1

// selection says which columns of a file serve for what. They count from 0.
type selection struct {
	features     []int
	label, group int
	notes        []string
}

func sameName(a, b string) bool { return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b)) }

func selectColumns(l layout, options Options) (s selection, err error) {
	if s.label, err = l.find(options.Label); err != nil {
		return s, err
	}
	if s.group, err = l.find(options.Group); err != nil {
		return s, err
	}
	if options.Like != nil {
		s.features, err = l.match(options.Like, s)
		return s, err
	}
	s.features = l.holding(readings, s)
	counters := l.holding(counter, s)
	if len(s.features) == 0 { // with nothing beside it, a ramp is the signal
		s.features, counters = counters, nil
	}
	switch {
	case len(s.features) == 0:
		return s, errors.New("it has no column of readings")
	case len(s.features) > arch.MaxDim:
		return s, fmt.Errorf("it has %d columns of readings, and the limit is %d", len(s.features), arch.MaxDim)
	}
	if text := l.holding(words, s); len(text) > 0 {
		s.notes = append(s.notes, "left out as text: "+l.list(text))
	}
	if len(counters) > 0 {
		s.notes = append(s.notes, "left out as a counter, id or clock: "+l.list(counters))
	}
	if empty := slices.DeleteFunc(l.holding(nothing, s), func(i int) bool { return l.columns[i].Name == "" }); len(empty) > 0 {
		s.notes = append(s.notes, "left out as empty in the first rows: "+l.list(empty))
	}
	return s, nil
}

// holding returns the columns with the given content that have no other use.
func (l layout) holding(content content, s selection) (columns []int) {
	for i, c := range l.columns {
		if c.content == content && i != s.label && i != s.group {
			columns = append(columns, i)
		}
	}
	return columns
}

// find returns the column with a name or, failing that, a number. No reference finds none.
func (l layout) find(reference string) (int, error) {
	if reference == "" {
		return absent, nil
	}
	switch found := l.named(reference); {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return absent, fmt.Errorf("%d columns are called %q; give the number of one", len(found), reference)
	}
	if number, err := strconv.Atoi(reference); err == nil && 1 <= number && number <= len(l.columns) {
		return number - 1, nil
	}
	if text := l.holding(words, selection{label: absent, group: absent}); len(text) > 0 {
		return absent, fmt.Errorf("it has no column %q; its text is in %s", reference, l.list(text))
	}
	return absent, fmt.Errorf("it has no column %q; give a name from its header, or a number from 1 to %d", reference, len(l.columns))
}

// named prefers the columns that match in letter case too.
func (l layout) named(name string) []int {
	var exact, loose []int
	for i, c := range l.columns {
		if c.Name == name {
			exact = append(exact, i)
		} else if sameName(c.Name, name) {
			loose = append(loose, i)
		}
	}
	if exact != nil {
		return exact
	}
	return loose
}

// match finds the columns of another file in this one: by name where both have names, and
// otherwise by position.
func (l layout) match(like *Schema, s selection) ([]int, error) {
	wanted := like.Columns
	hasName := func(c Column) bool { return c.Name != "" }
	if !slices.ContainsFunc(wanted, hasName) || !slices.ContainsFunc(l.columns, func(c columnInfo) bool { return hasName(c.Column) }) {
		return l.matchPositions(like, s)
	}
	found := make([]int, len(wanted))
	for i, want := range wanted {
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

func (l layout) matchPositions(like *Schema, s selection) ([]int, error) {
	// In files of one width, places are surer than guesses: a few rows may hide a counter, or fake one.
	var same []int
	for _, want := range like.Columns {
		if at := want.Number - 1; len(l.columns) == like.Width && at != s.label && l.columns[at].content != words {
			same = append(same, at)
		}
	}
	own := l.holding(readings, s)
	switch len(like.Columns) {
	case len(same):
		return same, nil
	case len(own):
		return own, nil
	}
	return nil, fmt.Errorf("it has %s of readings, but the training data has %d", count(len(own), "column"), len(like.Columns))
}

// list names the first few of some columns.
func (l layout) list(columns []int) string {
	const most = 6
	var names []string
	for _, i := range columns[:min(len(columns), most)] {
		names = append(names, l.columns[i].String())
	}
	switch {
	case len(columns) == 1:
		return "column " + names[0]
	case len(columns) > most:
		names = append(names, fmt.Sprintf("and %d more", len(columns)-most))
	}
	return "columns " + strings.Join(names, ", ")
}
