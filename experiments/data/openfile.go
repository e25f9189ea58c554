package data

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/olfsim/olfsim/arch/model"
)

// openFile is a file whose columns have been chosen.
type openFile struct {
	*File
	source
	layout layout
	chosen selection
	stem   string // the label of all its rows, or ""
}

// openRows also takes the files that decide the width with this one, if it is sparse.
func openRows(path string, all []string, options Options, bytesRead *int64) (*openFile, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	f := &openFile{File: file}
	if f.source, err = openSource(path, counting{file, bytesRead}, all, options); err == nil {
		f.layout = f.describe()
		f.chosen, err = selectColumns(f.layout, options)
	}
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	if options.Unlabelled {
		f.chosen.labels = nil
	} else if options.LabelByFile {
		f.stem = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	return f, nil
}

type counting struct {
	io.Reader
	total *int64
}

func (c counting) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	*c.total += int64(n)
	return n, err
}

func (f *openFile) labelled() bool { return f.stem != "" || f.chosen.labels != nil }

func (f *openFile) schema() model.Schema {
	s := model.Schema{Width: len(f.layout.columns)}
	for _, i := range f.chosen.features {
		s.Columns = append(s.Columns, f.layout.columns[i].Column)
	}
	return s
}

func (f *openFile) notes() (notes []string) {
	for _, note := range f.chosen.notes {
		notes = append(notes, f.Name+": "+note)
	}
	return notes
}

func (f *openFile) origin() file { return file{path: f.Name, unit: f.layout.unit} }

// locate says where an error in the current row is.
func (f *openFile) locate(err error, place int) error {
	if cell, ok := errors.AsType[*cellError](err); ok {
		return fmt.Errorf("%s, column %v: %w", f.origin().place(place), f.layout.columns[cell.column].Column, cell)
	}
	return fmt.Errorf("%s: %w", f.origin().place(place), err)
}
