package data

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// This file finds the columns that a user names.

const absent = -1

func sameName(a, b string) bool { return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b)) }

// findAll returns the columns in a list of names, numbers and ranges; nil for no list.
func (l layout) findAll(list string) (columns []int, err error) {
	if list == "" {
		return nil, nil
	}
	items := []string{list}
	if l.named(list) == nil { // a name may hold a comma
		items = strings.Split(list, ",")
	}
	for _, item := range items {
		first, last, err := l.findRange(strings.TrimSpace(item))
		if err != nil {
			return nil, err
		}
		for column := first; column <= last; column++ {
			if !slices.Contains(columns, column) {
				columns = append(columns, column)
			}
		}
	}
	return columns, nil
}

func (l layout) findRange(item string) (first, last int, err error) {
	if first, err = l.find(item); err == nil {
		return first, first, nil
	}
	for _, mark := range []string{"..", "-"} {
		from, to, isRange := strings.Cut(item, mark)
		first, firstErr := l.find(from)
		last, lastErr := l.find(to)
		switch {
		case !isRange:
		case firstErr == nil && lastErr == nil && first > last:
			return 0, 0, fmt.Errorf("the range %q runs backwards; turn it round", item)
		case firstErr == nil || mark == "..":
			return first, last, cmp.Or(firstErr, lastErr)
		}
	}
	return 0, 0, err
}

// find returns the column with a name or, failing that, a number.
func (l layout) find(reference string) (int, error) {
	number, err := strconv.Atoi(reference)
	switch found := l.named(reference); {
	case reference == "":
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return absent, fmt.Errorf("%d columns are called %q; give the number of one", len(found), reference)
	case err == nil && 1 <= number && number <= len(l.columns):
		return number - 1, nil
	case sameName(reference, "last"):
		return len(l.columns) - 1, nil
	}
	if text := l.holding(words, nil); len(text) > 0 && err != nil {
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
