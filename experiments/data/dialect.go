package data

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// dialect is how one file of delimited text is written.
type dialect struct {
	layout
	separator  rune
	decimal    Decimal
	header     []string // nil if there is none
	needed     int      // cells that a row must have
	bodyOffset int      // of the first row of data, in bytes
	linesAbove int
}

// record is a row from the head of a file.
type record struct {
	cells  []string
	line   int
	offset int
}

// sniff works out a dialect from the head of a file.
func sniff(head []byte, options Options) (dialect, error) {
	d, records, width := chooseSeparator(head)
	if width == 0 {
		return dialect{}, errors.New("there is no row of numbers in it; give one row a line, in plain numbers without units")
	}
	numeric := numericColumns(records, width)
	first := slices.IndexFunc(records, func(r record) bool { return isData(r.cells, numeric) })
	if first < 0 {
		return dialect{}, errors.New("no column of it holds mostly numbers")
	}
	if first+1 < len(records) && isNumberedHeader(records[:first], records[first].cells, records[first+1:], numeric, options) {
		first++
	}
	above, body := records[:first], records[first:]
	d.header = chooseHeader(above, width)
	if d.separator == ',' && width == 2 && d.header == nil && first > 0 && options.Decimal == "" && isSplitNumber(body) {
		return dialect{}, fmt.Errorf("line %d could be one number or two; say which with --decimal comma or --decimal point", body[0].line)
	}
	var err error
	if d.decimal, err = chooseDecimal(body, numeric, options.Decimal); err != nil {
		return dialect{}, err
	}
	d.bodyOffset = body[0].offset
	d.linesAbove = bytes.Count(head[:d.bodyOffset], []byte{'\n'})
	d.unit, d.rowBytes = "line", (len(head)-d.bodyOffset)/len(body)
	d.describeColumns(body, numeric)
	return d, nil
}

// chooseSeparator takes the separator that makes numbers of the most digits. It also returns the
// rows that are not blank, and the usual number of cells in those with numbers.
func chooseSeparator(head []byte) (d dialect, records []record, width int) {
	most := 0
	for _, separator := range ",;\t| " {
		if separator != ',' && separator != ';' && !bytes.ContainsRune(head, separator) {
			continue
		}
		candidate := splitRecords(head, separator)
		digitsAt := map[int]int{}
		for _, r := range candidate {
			digitsAt[len(r.cells)] += digitsInNumbers(r.cells)
		}
		for _, r := range candidate {
			if digits := digitsAt[len(r.cells)]; digits > most {
				most, d.separator, records, width = digits, separator, candidate, len(r.cells)
			}
		}
	}
	return d, records, width
}

func splitRecords(head []byte, separator rune) []record {
	var records []record
	in := newCSV(bytes.NewReader(head), separator)
	for {
		offset := int(in.InputOffset())
		cells, err := in.Read()
		if errors.Is(err, io.EOF) {
			return records
		}
		if separator == ' ' {
			cells = trimBlanks(cells)
		}
		// A title may be malformed. So may data, which is reported when it is read.
		if len(trimBlanks(cells)) > 0 {
			line, _ := in.FieldPos(0)
			records = append(records, record{cells: cells, line: line, offset: offset})
		} else if err != nil {
			records = append(records, record{cells: []string{"?"}, offset: offset})
		}
	}
}

func digitsInNumbers(cells []string) (digits int) {
	for _, cell := range cells {
		if isNumber(cell) {
			digits += len(keep(cell, '-'))
		}
	}
	return digits
}

// numericColumns reports which columns hold numbers in at least half of their filled cells,
// among the rows that have any number.
func numericColumns(records []record, width int) []bool {
	balance, numeric := make([]int, width), make([]bool, width)
	for _, r := range records {
		if len(r.cells) != width || !slices.ContainsFunc(r.cells, isNumber) {
			continue
		}
		for i, cell := range r.cells {
			if isNumber(cell) {
				balance[i]++
				numeric[i] = true
			} else if !isMissing(cell) {
				balance[i]--
			}
		}
	}
	for i := range numeric {
		numeric[i] = numeric[i] && balance[i] >= 0
	}
	return numeric
}

func isMissing(cell string) bool {
	return slices.Contains([]string{"", "na", "n/a", "#n/a", "null", "none", "-", "?"}, strings.ToLower(strings.TrimSpace(cell)))
}

// isData is generous, so that a flawed first row is reported and not skipped as a title.
func isData(cells []string, numeric []bool) bool {
	numbers, others := 0, 0
	for i, cell := range cells[:min(len(cells), len(numeric))] {
		switch {
		case !numeric[i] || isMissing(cell):
		case isNumber(cell):
			numbers++
		default:
			others++
		}
	}
	if len(trimBlanks(cells)) == len(trimBlanks(cells[:min(len(cells), len(numeric))])) && len(cells) >= len(numeric) {
		return numbers > 0 && numbers >= others && !(numbers == 1 && others == 1 && len(numeric) > 2)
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

// isSplitNumber reports rows that could as well be one number with a decimal comma.
func isSplitNumber(body []record) bool {
	return !slices.ContainsFunc(body, func(r record) bool {
		_, ok := Comma.parse(strings.Join(r.cells, ","))
		return !ok
	})
}

// chooseDecimal goes by the first number that only one mark explains.
func chooseDecimal(body []record, numeric []bool, given Decimal) (Decimal, error) {
	var doubt error
	for _, r := range body {
		for i, cell := range r.cells[:min(len(r.cells), len(numeric))] {
			if given != "" || !numeric[i] || !strings.ContainsAny(cell, ".,") {
				continue
			}
			_, withPoint := Point.parse(cell)
			switch _, withComma := Comma.parse(cell); {
			case withPoint && !withComma:
				return Point, nil
			case withComma && !withPoint:
				return Comma, nil
			case withComma && strings.Contains(cell, ","):
				doubt = cmp.Or(doubt, fmt.Errorf("line %d: the comma in %q could mark decimals or thousands; say which with --decimal comma or --decimal point", r.line, cell))
			}
		}
	}
	return given, doubt
}

func (d *dialect) describeColumns(body []record, numeric []bool) {
	d.columns = make([]columnInfo, len(numeric))
	for i := range d.columns {
		c := &d.columns[i]
		if c.Number = i + 1; i < len(d.header) {
			c.Name = strings.TrimSpace(strings.TrimPrefix(d.header[i], "# "))
		}
		var values []float64
		filled := false
		for _, r := range body {
			if i < len(r.cells) && !isBlank(r.cells[i]) {
				filled = true
				if value, ok := d.decimal.parse(r.cells[i]); ok {
					values = append(values, value)
				}
			}
		}
		switch {
		case !filled:
			c.content = nothing
		case !numeric[i]:
			c.content = words
		case isCounter(c.Name, values):
			c.content = counter
		}
		if filled && numeric[i] {
			d.needed = i + 1
		}
	}
}
