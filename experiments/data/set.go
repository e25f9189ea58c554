package data

import (
	"fmt"

	"github.com/olfsim/olfsim/arch"
)

// Set is rows of readings, with what is known about each.
type Set struct {
	arch.Vectors
	Name string // what to call it in output
	Schema
	Labels Categories
	Groups Categories
	Notes  []string // what the reader left out or assumed

	origins []origin // of each row; nil if it came from no file
	files   []file
}

// Schema says which columns of a file became the components.
type Schema struct {
	Columns []Column
	Width   int // all the file's columns, used or not
}

// Column is a column of a file.
type Column struct {
	Name   string // "" if the file has no header
	Number int    // from 1
}

// String returns the column's name in quotes, or else its number.
func (c Column) String() string {
	if c.Name == "" {
		return fmt.Sprint(c.Number)
	}
	return fmt.Sprintf("%q", c.Name)
}

type file struct {
	path string
	unit string // what its places are called: line or vector
}

func (f file) place(number int) string { return fmt.Sprintf("%s %s %d", f.path, f.unit, number) }

type origin struct{ file, number int32 }

// Place says where a row came from, such as "log.csv line 17".
func (s *Set) Place(row int) string {
	if s.origins == nil {
		return fmt.Sprintf("%s row %d", s.Name, row+1)
	}
	return s.files[s.origins[row].file].place(int(s.origins[row].number))
}
