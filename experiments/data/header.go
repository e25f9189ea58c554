package data

import (
	"slices"
	"strings"
	"unicode"
)

// This file finds where the titles and headers end and the data begins.

// isData is generous, so that a flawed first row is reported and not skipped as a title.
func isData(cells []string, numeric []bool) bool {
	numbers, others := 0, 0
	for i, cell := range cells[:min(len(cells), len(numeric))] {
		switch {
		case !numeric[i] || isMissing(cell):
		case isNumber(cell) || !strings.ContainsFunc(cell, unicode.IsLetter) && strings.ContainsFunc(cell, unicode.IsDigit):
			numbers++
		default:
			others++
		}
	}
	if len(cells) >= len(numeric) && len(trimBlanks(cells)) <= len(numeric) {
		paddedTitle := numbers == 1 && others == 1 && len(numeric) > 2 // as in "Run,7,,"
		return numbers > 0 && numbers >= others && !paddedTitle
	}
	return numbers > 1 && others == 0
}

// isNumberedHeader reports a first row of numbers that names the columns: it holds the label's
// name, or it counts 0, 1, 2 or 1, 2, 3 above rows of another sort.
func isNumberedHeader(above []record, cells []string, below []record, numeric []bool, options Options) bool {
	if len(cells) != len(numeric) {
		return false
	}
	names := func(cell string) bool { return options.Label != "" && !isNumber(cell) && sameName(cell, options.Label) }
	if slices.ContainsFunc(cells, names) {
		return true
	}
	var counted []float64
	unlike := false
	for i, cell := range cells {
		if value, ok := Point.parse(cell); ok {
			counted = append(counted, value)
			unlike = unlike || !numeric[i] || slices.ContainsFunc(below, func(r record) bool {
				return i < len(r.cells) && strings.ContainsAny(r.cells[i], ".,") && !strings.ContainsAny(cell, ".,")
			})
		}
	}
	for i, value := range counted {
		if value != counted[0]+float64(i) {
			return false
		}
	}
	return unlike && len(counted) >= 3 && (counted[0] == 0 || counted[0] == 1) && chooseHeader(above[max(len(above)-1, 0):], len(cells)) == nil
}

// chooseHeader takes, of the rows above the data, the first with the most distinct names.
// Titles have few, and so has a row of units.
func chooseHeader(above []record, width int) (header []string) {
	most := 0
	for _, r := range above {
		cells := r.cells
		if len(cells) == width+1 && cells[0] == "#" {
			cells = cells[1:]
		}
		names := slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(cells), isBlank))))
		fits := len(trimBlanks(cells)) <= width && (len(cells) >= width || width > 2 && len(cells) == width-1)
		if fits && len(names) > most {
			most, header = len(names), cells
		}
	}
	return header
}
