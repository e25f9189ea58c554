package model

import "fmt"

// Schema says which columns of a file became the components of a cue.
type Schema struct {
	Columns []Column `json:"columns"`
	Width   int      `json:"file_width"` // all the file's columns, used or not
}

// Column is a column of a file.
type Column struct {
	Name   string `json:"name,omitempty"` // "" if the file has no header
	Number int    `json:"number"`         // from 1
}

// String returns the column's name in quotes, or else its number.
func (c Column) String() string {
	if c.Name == "" {
		return fmt.Sprint(c.Number)
	}
	return fmt.Sprintf("%q", c.Name)
}

// Reading says where a file's labels are, and which of its rows to leave out.
// A model keeps it, so that later files are read as its training data was.
type Reading struct {
	Label        string   `json:"label,omitempty"`         // columns, by name, number or range
	LabelByFile  bool     `json:"label_by_file,omitempty"` // the file's name, less its extension, instead
	LabelPattern string   `json:"label_pattern,omitempty"` // a regular expression; its first group, or else its match, is the label
	Missing      []string `json:"missing,omitempty"`       // cells that stand for no reading; "empty" for a blank one
}
