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

// File is an open file or pipe.
type File struct {
	io.Reader
	Name string // what to call it in messages
	size int64  // 0 for a pipe
	own  *os.File
}

// Open opens a file to read, or for the path "-" standard input.
func Open(path string) (*File, error) {
	if path == "-" {
		return &File{Reader: os.Stdin, Name: "standard input"}, nil
	}
	f, err := os.Open(path)
	if err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	opened := &File{Reader: f, Name: path, own: f}
	info, err := f.Stat()
	if err == nil && info.IsDir() {
		err = fmt.Errorf("%s is a folder; name a file in it", path)
	}
	if err != nil {
		opened.Close()
		return nil, err
	}
	opened.size = info.Size()
	return opened, nil
}

// Close closes the file. Since it was only read, nothing can be lost.
func (f *File) Close() {
	if f.own != nil {
		_ = f.own.Close()
	}
}
