package data

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
)

// binaryRows is a source whose rows are numbers already. A format only has to fill the next row.
type binaryRows struct {
	layout
	row   []float64
	fill  func(row []float64) error // returns io.EOF after the last
	count int
}

func newBinaryRows(unit string, dim, rowBytes int, fill func([]float64) error) *binaryRows {
	b := &binaryRows{layout: layout{unit: unit, rowBytes: max(rowBytes, 1), columns: make([]columnInfo, dim)}, row: make([]float64, dim), fill: fill}
	for i := range b.columns {
		b.columns[i].Number = i + 1
	}
	return b
}

var errCut = errors.New("the file ends too soon; copy it again")

func (b *binaryRows) describe() layout { return b.layout }

func (b *binaryRows) next() (int, error) {
	b.count++
	err := b.fill(b.row)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errCut
	}
	return b.count, err
}

func (b *binaryRows) numbers(columns []int, values []float32) error {
	row, values := b.row, values[:len(columns)]
	for i, column := range columns {
		value := float32(row[column])
		if values[i] = value; !isFinite(value) {
			return notFinite(column, formatLabel(row[column]))
		}
	}
	return nil
}

func (b *binaryRows) text(column int) string { return formatLabel(b.row[column]) }

// decodeFloat32s reads little-endian float32 values, which is what nearly all large files hold.
func decodeFloat32s(row []float64, record []byte) {
	for i := range row {
		row[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(record[4*i : 4*i+4])))
	}
}
