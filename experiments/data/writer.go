package data

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"

	"github.com/olfsim/olfsim/arch/model"
)

// Shape describes rows that are to be written.
type Shape struct {
	Columns []string // of numbers
	Texts   []string // further columns, of text, which only CSV and TSV keep
	Whole   bool     // the numbers are integers, so .npy holds them as int32
}

// ShapeOf returns the shape of rows with a schema's columns. Those without a name get one.
func ShapeOf(schema model.Schema) (shape Shape) {
	for _, c := range schema.Columns {
		shape.Columns = append(shape.Columns, cmp.Or(c.Name, fmt.Sprint("column", c.Number)))
	}
	return shape
}

// Row takes one row of output.
type Row func(numbers []float64, texts ...string) error

// CheckOutput reports a path whose extension names no format for rows of this shape.
func CheckOutput(path string, shape Shape) error {
	switch extension(path) {
	case "", ".csv", ".tsv", ".txt":
	case ".npy", ".fvecs":
		if len(shape.Columns) == 0 {
			return fmt.Errorf("%s cannot hold text; end its name in .csv", path)
		}
	default:
		return fmt.Errorf("%s names no format to write; end it in .csv, .tsv, .npy or .fvecs", path)
	}
	return nil
}

// WriteRows writes the rows that produce gives it, in the format that the path's extension names.
// A file is written atomically; the path "-" is CSV on stdout.
func WriteRows(path string, stdout io.Writer, shape Shape, produce func(Row) error) error {
	if err := CheckOutput(path, shape); err != nil {
		return err
	}
	if path == StandardStream {
		return writeText(stdout, ',', shape, produce)
	}
	return WriteFile(path, func(f *os.File) error {
		switch extension(path) {
		case ".fvecs":
			_, err := writeBinary(f, binary.LittleEndian.AppendUint32(nil, uint32(len(shape.Columns))), false, produce)
			return err
		case ".npy":
			return writeNpy(f, shape, produce)
		case ".tsv":
			return writeText(f, '\t', shape, produce)
		}
		return writeText(f, ',', shape, produce)
	})
}

// Write writes the set as [WriteRows] does, with any labels in a last column.
func (s *Set) Write(path string, stdout io.Writer) error {
	shape := ShapeOf(s.Schema)
	if s.Labels.Of != nil {
		shape.Texts = []string{"label"}
	}
	return WriteRows(path, stdout, shape, func(write Row) (err error) {
		numbers, label := make([]float64, s.Dim), make([]string, len(shape.Texts))
		for row := 0; row < s.Len() && err == nil; row++ {
			for i, value := range s.Row(row) {
				numbers[i] = float64(value)
			}
			if s.Labels.Of != nil {
				label[0] = s.Labels.Names[s.Labels.Of[row]]
			}
			err = write(numbers, label...)
		}
		return err
	})
}

func writeText(w io.Writer, separator byte, shape Shape, produce func(Row) error) error {
	out := bufio.NewWriterSize(w, 1<<16)
	var line []byte
	row := func(numbers []float64, texts ...string) error {
		line = line[:0]
		for _, number := range numbers {
			line = append(appendNumber(line, number), separator)
		}
		for _, text := range texts {
			line = append(append(line, QuoteCell(text, rune(separator))...), separator)
		}
		line[len(line)-1] = '\n'
		_, err := out.Write(line)
		return err
	}
	if err := row(nil, slices.Concat(shape.Columns, shape.Texts)...); err != nil {
		return err
	}
	if err := produce(row); err != nil {
		return err
	}
	return out.Flush()
}

// appendNumber writes the fewest digits that read back as the same float32, or if the number is
// not one, as the same float64.
func appendNumber(line []byte, number float64) []byte {
	switch {
	case math.Abs(number) < 1<<53 && number == math.Trunc(number):
		return strconv.AppendInt(line, int64(number), 10)
	case number == float64(float32(number)):
		return strconv.AppendFloat(line, number, 'g', -1, 32)
	}
	return strconv.AppendFloat(line, number, 'g', -1, 64)
}

func writeBinary(w io.Writer, prefix []byte, whole bool, produce func(Row) error) (rows int, err error) {
	out, record := bufio.NewWriterSize(w, 1<<16), prefix
	err = produce(func(numbers []float64, _ ...string) error {
		record, rows = record[:len(prefix)], rows+1
		for _, number := range numbers {
			word := math.Float32bits(float32(number))
			if whole {
				word = uint32(int32(number))
			}
			record = binary.LittleEndian.AppendUint32(record, word)
		}
		_, err := out.Write(record)
		return err
	})
	if err != nil {
		return 0, err
	}
	return rows, out.Flush()
}

// writeNpy writes its header twice, since it holds the number of rows.
func writeNpy(f *os.File, shape Shape, produce func(Row) error) error {
	const textBytes = 118 // with the ten before them, two of the 64-byte units that NumPy aligns to
	header := func(rows int) []byte {
		kind := map[bool]string{true: "<i4", false: "<f4"}[shape.Whole]
		text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d, %d), }", kind, rows, len(shape.Columns))
		return fmt.Appendf(append([]byte(npyMagic), 1, 0, textBytes, 0), "%-*s\n", textBytes-1, text)
	}
	_, headerErr := f.Write(header(0))
	rows, err := writeBinary(f, nil, shape.Whole, produce)
	if err = errors.Join(headerErr, err); err == nil {
		_, err = f.WriteAt(header(rows), 0)
	}
	return err
}
