package data

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Table reads delimited text whose header is known, as text.
type Table struct {
	Header []string
	Places []int // of the columns that were asked for

	in         *csv.Reader
	linesAbove int
}

// NewTable skips to the first row that names all the columns, in any order and letter case.
func NewTable(r io.Reader, columns []string) (*Table, error) {
	head, rest, err := openText(r)
	if err != nil {
		return nil, err
	}
	for _, separator := range separators {
		for _, candidate := range splitRecords(head, separator) {
			t := &Table{Header: trimCells(trimBlanks(candidate.cells))}
			for _, column := range columns {
				t.Places = append(t.Places, slices.IndexFunc(t.Header, func(cell string) bool { return sameName(cell, column) }))
			}
			if !slices.Contains(t.Places, absent) {
				t.in = newCSV(io.MultiReader(bytes.NewReader(head[candidate.offset:]), rest), separator)
				t.linesAbove = bytes.Count(head[:candidate.offset], []byte{'\n'})
				_, err := t.in.Read()
				return t, err
			}
		}
	}
	return nil, fmt.Errorf("it has no header with the columns %s", strings.Join(columns, ", "))
}

// Next returns the next row, as long as the header, and its line. It returns io.EOF after the last.
func (t *Table) Next() (cells []string, line int, err error) {
	for {
		if cells, line, err = readRecord(t.in); err != nil {
			return nil, t.linesAbove + line, err
		}
		switch cells = trimCells(trimBlanks(cells)); {
		case len(cells) == 0 || isComment(cells) || slices.Equal(cells, t.Header):
		case len(cells) > len(t.Header):
			return nil, t.linesAbove + line, fmt.Errorf("it has %d cells, but the header has %d; correct it or remove it", len(cells), len(t.Header))
		default:
			return append(cells, make([]string, len(t.Header)-len(cells))...), t.linesAbove + line, nil
		}
	}
}

func trimCells(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

// readRecord also returns the line on which the row begins.
func readRecord(in *csv.Reader) (cells []string, line int, err error) {
	cells, err = in.Read()
	if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
		return nil, malformed.StartLine, errors.New(`a quotation mark is out of place; write a cell that holds one as "a ""b"" c"`)
	} else if err != nil {
		return nil, 0, err
	}
	line, _ = in.FieldPos(0)
	return cells, line, nil
}

// QuoteCell returns text as a cell of delimited output. Text that a spreadsheet would take for a
// formula gets a leading apostrophe.
func QuoteCell(text string, separator rune) string {
	if len(text) > 1 && strings.ContainsRune("=+-@\t\r", rune(text[0])) {
		if _, err := strconv.ParseFloat(text, 64); err != nil {
			text = "'" + text
		}
	}
	if strings.ContainsRune(text, separator) || strings.ContainsAny(text, "\"\r\n") {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}
