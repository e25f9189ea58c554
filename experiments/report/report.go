package report

import (
	"bytes"
	"fmt"
	"io"
	"strings"
)

// Report is what a command has to say.
type Report struct {
	Title    []string // lines on what was run
	Sections []Section
	Records  Records
	Charts   []Chart  // of its main figures
	Details  []Chart  // further ones, for the page
	Notes    []string // warnings, which belong beside the output and not in it
}

// Section is a table for a person, and the sentences that read it.
type Section struct {
	Heading   string
	Header    []string
	Rows      [][]string
	TextCells int // how many columns, from the left, hold words and not numbers
	Sentences []string
}

// Records is a table for a program. A cell is a string, an integer, a float64, a bool, or nil
// where it does not apply.
type Records struct {
	Columns []string
	Rows    [][]any
}

// Format is a way to print a report.
type Format string

// The formats. Table, Markdown and Latex show the sections; CSV and JSON the records.
const (
	Table    Format = "table"
	Markdown Format = "md"
	Latex    Format = "latex"
	CSV      Format = "csv"
	JSON     Format = "json"
)

func (f Format) writer() func(*bytes.Buffer, Report) error {
	return map[Format]func(*bytes.Buffer, Report) error{
		Table: writeTable, Markdown: writeMarkdown, Latex: writeLatex, CSV: writeCSV, JSON: writeJSON,
	}[f]
}

// ParseFormat reads a format's name, in any letter case.
func ParseFormat(name string) (Format, error) {
	f := Format(strings.ToLower(name))
	if f.writer() == nil {
		return "", fmt.Errorf("unknown format %q; use one of table, csv, json, md, latex", name)
	}
	return f, nil
}

// Write prints the report, all but its notes, in a single write.
func (r Report) Write(w io.Writer, f Format) error {
	f, err := ParseFormat(string(f))
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := f.writer()(&out, r); err != nil {
		return err
	}
	_, err = out.WriteTo(w)
	return err
}
