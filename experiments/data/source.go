package data

import (
	"bufio"
	"fmt"
	"io"

	"github.com/olfsim/olfsim/arch/model"
)

// source is a file of some format, read a row at a time.
type source interface {
	// describe tells what the first rows showed.
	describe() layout
	// next moves to the next row and returns its place in the file. It returns io.EOF after the last.
	next() (place int, err error)
	// numbers fills values from the given columns of the row, which count from 0.
	numbers(columns []int, values []float32) error
	// text returns a column of the row as a label.
	text(column int) string
}

// layout is the shape of a file.
type layout struct {
	columns  []columnInfo
	unit     string // what its rows' places are called
	rowBytes int    // an estimate
	ownLabel bool   // the format says that the last column is the label
}

type columnInfo struct {
	model.Column
	content content
}

type content uint8

const (
	readings content = iota
	words            // dates, names and notes
	counter          // an index, an id or a clock
	nothing
)

// cellError is a fault in one cell of the current row.
type cellError struct {
	column  int
	problem string
}

func (e *cellError) Error() string { return e.problem }

func emptyCell(column int) error {
	return &cellError{column, "the cell is empty; fill it, or leave such rows out with --missing empty"}
}

// openSource picks a format by the file's extension, or for text by its first lines.
func openSource(path string, r io.Reader, kin []string, options Options) (source, error) {
	buffered := bufio.NewReaderSize(r, 1<<16)
	switch extension(path) {
	case ".fvecs":
		return newFvecs(buffered)
	case ".npy":
		return newNpy(buffered)
	case ".wav":
		return newWav(buffered)
	case ".xlsx", ".xls", ".ods", ".gz", ".zip", ".npz":
		return nil, fmt.Errorf("%s files cannot be read; save or unpack it as CSV", extension(path))
	}
	head, rest, err := openText(buffered)
	switch {
	case err != nil:
		return nil, err
	case isLibsvm(head):
		return newLibsvm(head, rest, kin, options)
	}
	return newDelimited(head, rest, options)
}
