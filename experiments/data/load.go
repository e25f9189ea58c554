package data

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
)

// Limits of a [Set].
const (
	MaxRows   = 100_000_000
	MaxValues = 1<<31 - 1 // rows times columns
)

// Options say how to read a file. The zero value takes every column of readings, and no labels.
type Options struct {
	Label   string // the column of class labels, by name or by number from 1
	Group   string // the column that a group split goes by
	Decimal Decimal
	Like    *Schema // if set, read the same columns as another set did
}

// Load reads a file: .fvecs by its extension, and anything else as delimited text.
func Load(ctx context.Context, path string, options Options) (*Set, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return read(ctx, f.Name, f, f.size, options)
}

func read(ctx context.Context, path string, r io.Reader, size int64, options Options) (*Set, error) {
	in, err := openSource(path, r, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	l := in.describe()
	chosen, err := selectColumns(l, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	b := newBuilder(file{path: path, unit: l.unit}, l, chosen)
	if err := b.reserve(int(size) / l.rowBytes); err != nil {
		return nil, err
	}
	for ctx.Err() == nil {
		place, err := in.next()
		if errors.Is(err, io.EOF) {
			return b.finish()
		}
		if err == nil {
			err = b.add(in, place)
		}
		if err != nil {
			return nil, b.locate(err, place)
		}
	}
	return nil, ctx.Err()
}

// builder gathers a file's rows into a set.
type builder struct {
	set            *Set
	layout         layout
	chosen         selection
	labels, groups categoryBuilder
}

func newBuilder(f file, l layout, chosen selection) *builder {
	set := &Set{Name: f.path, files: []file{f}}
	set.Dim, set.Width = len(chosen.features), len(l.columns)
	for _, i := range chosen.features {
		set.Columns = append(set.Columns, l.columns[i].Column)
	}
	for _, note := range chosen.notes {
		set.Notes = append(set.Notes, f.path+": "+note)
	}
	return &builder{set: set, layout: l, chosen: chosen}
}

// reserve makes room for an estimated number of rows, since growing would hold two copies at once.
func (b *builder) reserve(rows int) error {
	if rows/2 > b.mostRows() {
		return fmt.Errorf("%s: %w", b.set.Name, b.tooLarge())
	}
	b.set.Values = make([]float32, 0, min(rows+rows/4, b.mostRows())*b.set.Dim)
	return nil
}

func (b *builder) mostRows() int { return min(MaxRows, MaxValues/b.set.Dim) }

func (b *builder) tooLarge() error {
	return fmt.Errorf("it passes the limit of %d rows of %d values; use a sample of it", b.mostRows(), b.set.Dim)
}

func (b *builder) add(in source, place int) error {
	set, row := b.set, len(b.set.origins)
	if row == b.mostRows() {
		return b.tooLarge()
	}
	set.Values = slices.Grow(set.Values, set.Dim)[:(row+1)*set.Dim]
	set.origins = append(set.origins, origin{number: int32(place)})
	return errors.Join(in.numbers(b.chosen.features, set.Row(row)),
		addCategory(&b.labels, in, b.chosen.label), addCategory(&b.groups, in, b.chosen.group))
}

func addCategory(to *categoryBuilder, in source, column int) error {
	if column == absent {
		return nil
	}
	name := in.text(column)
	if name == "" {
		return &cellError{column, "the cell is empty; fill it or remove the row"}
	}
	to.add(name)
	return nil
}

func (b *builder) locate(err error, place int) error {
	f := b.set.files[0]
	if cell, ok := errors.AsType[*cellError](err); ok {
		return fmt.Errorf("%s, column %v: %w", f.place(place), b.layout.columns[cell.column].Column, cell)
	}
	if place == 0 {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	return fmt.Errorf("%s: %w", f.place(place), err)
}

func (b *builder) finish() (*Set, error) {
	if b.set.Len() == 0 {
		return nil, fmt.Errorf("%s: there is no row of numbers in it", b.set.Name)
	}
	b.set.Labels, b.set.Groups = b.labels.finish(), b.groups.finish()
	for _, pair := range b.labels.respelt {
		b.set.Notes = append(b.set.Notes, fmt.Sprintf("%s: the labels %q and %q are taken as one", b.set.Name, pair[0], pair[1]))
	}
	return b.set, nil
}
