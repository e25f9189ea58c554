package data

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/olfsim/olfsim/arch"
)

// fvecs reads the TEXMEX format: each vector is its dimension as an int32, then that many
// float32 values, all little-endian.
type fvecs struct {
	in    *bufio.Reader
	dim   int
	row   []byte
	count int
}

func newFvecs(in *bufio.Reader) (source, error) {
	head, err := in.Peek(4)
	if errors.Is(err, io.EOF) {
		return nil, errors.New("the file holds no vector")
	} else if err != nil {
		return nil, err
	}
	dim := binary.LittleEndian.Uint32(head)
	if dim < 1 || dim > arch.MaxDim {
		return nil, fmt.Errorf("it begins with a dimension of %d, but 1 to %d can be read; check that it is an .fvecs file", dim, arch.MaxDim)
	}
	return &fvecs{in: in, dim: int(dim), row: make([]byte, 4+4*dim)}, nil
}

func (f *fvecs) describe() layout {
	l := layout{unit: "vector", rowBytes: len(f.row), columns: make([]columnInfo, f.dim)}
	for i := range l.columns {
		l.columns[i].Number = i + 1
	}
	return l
}

func (f *fvecs) next() (int, error) {
	f.count++
	if _, err := io.ReadFull(f.in, f.row); errors.Is(err, io.ErrUnexpectedEOF) {
		return f.count, errors.New("the file ends in the middle of it; copy the file again")
	} else if err != nil {
		return f.count, err
	}
	if dim := binary.LittleEndian.Uint32(f.row); int(dim) != f.dim {
		return f.count, fmt.Errorf("it has %d values but the first has %d; all must be alike", dim, f.dim)
	}
	return f.count, nil
}

func (f *fvecs) value(column int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(f.row[4+4*column:]))
}

func (f *fvecs) numbers(columns []int, values []float32) error {
	for i, column := range columns {
		if values[i] = f.value(column); !isFinite(values[i]) {
			return notFinite(column, f.text(column))
		}
	}
	return nil
}

func (f *fvecs) text(column int) string { return formatLabel(float64(f.value(column))) }
