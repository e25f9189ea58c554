package data

import (
	"fmt"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/model"
)

// Set is rows of readings, with what is known about each.
type Set struct {
	arch.Vectors
	Name string // what to call it in output
	model.Schema
	Labels Categories
	Groups Categories
	Notes  []string // what the reader left out or assumed

	origins []origin // of each row; nil if it came from no file
	files   []file
}

type file struct {
	path string
	unit string // what its places are called: line, row or vector; "" if it is one row
}

func (f file) place(number int) string {
	if f.unit == "" || number == 0 {
		return f.path
	}
	return fmt.Sprintf("%s %s %d", f.path, f.unit, number)
}

type origin struct{ file, number int32 }

// Place says where a row came from, such as "log.csv line 17".
func (s *Set) Place(row int) string {
	if s.origins == nil {
		return fmt.Sprintf("%s row %d", s.Name, row+1)
	}
	return s.files[s.origins[row].file].place(int(s.origins[row].number))
}
