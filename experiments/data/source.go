package data

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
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
}

type columnInfo struct {
	Column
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

// openSource picks a format by the file's extension.
func openSource(path string, r io.Reader, options Options) (source, error) {
	switch extension := strings.ToLower(filepath.Ext(path)); extension {
	case ".fvecs":
		return newFvecs(bufio.NewReaderSize(r, 1<<16))
	case ".xlsx", ".xls", ".ods", ".gz", ".zip":
		return nil, fmt.Errorf("%s files cannot be read; save or unpack it as CSV", extension)
	default:
		return newDelimited(r, options)
	}
}

// openFile also returns the file's size, or 0 for a pipe.
func openFile(path string) (*os.File, int64, error) {
	f, err := os.Open(path)
	if err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		return nil, 0, fmt.Errorf("cannot open %s: %w", path, err)
	}
	info, err := f.Stat()
	if err == nil && info.IsDir() {
		err = fmt.Errorf("%s is a folder; name a file in it", path)
	}
	if err != nil {
		return nil, 0, errors.Join(err, f.Close())
	}
	return f, info.Size(), nil
}
