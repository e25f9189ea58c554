package kernel

import "unsafe"

// ChunkBytes is the width of the widest register.
const ChunkBytes = 64

// BulbRows is the number of rows in a bulb's [Memory]. The spare one keeps its strides from being
// a power of two, which would crowd one set of the cache.
const BulbRows = Block + 1

// Band is how many rows make a [Memory] of their own, where all are read for every cue. They then
// come from the second cache in one stream, which is faster.
const Band = 8

// Chunk is one register's worth of a row.
type Chunk [ChunkBytes]byte

// Lane is what a chunk holds.
type Lane interface {
	int16 | int32 | uint32 | float32
}

// Memory holds rows, padded with zeros to whole chunks: first chunk 0 of every row, then chunk 1.
// Neighbouring rows are thus a constant distance apart, whatever the dimension.
type Memory[T Lane] struct {
	Chunks []Chunk
	Rows   int
}

// LanesOf returns how many lanes of type T a chunk has.
func LanesOf[T Lane]() int { return ChunkBytes / int(unsafe.Sizeof(T(0))) }

// ChunksOf returns how many chunks a row of dim lanes takes.
func ChunksOf[T Lane](dim int) int { return (dim + LanesOf[T]() - 1) / LanesOf[T]() }

// NewMemory returns rows of dim zeros. Their chunks come in pairs, as tiles of bytes read them.
func NewMemory[T Lane](rows, dim int) Memory[T] {
	return Memory[T]{Chunks: make([]Chunk, rows*((ChunksOf[T](dim)+1)&^1)), Rows: rows}
}

// Store sets a row.
func (m Memory[T]) Store(row int, values []T) {
	for chunk := row; len(values) > 0; chunk += m.Rows {
		values = values[copy(m.Lanes(chunk), values):]
	}
}

// Load fills values from a row.
func (m Memory[T]) Load(row int, values []T) {
	for chunk := row; len(values) > 0; chunk += m.Rows {
		values = values[copy(values, m.Lanes(chunk)):]
	}
}

// Lanes returns those of a chunk.
func (m Memory[T]) Lanes(chunk int) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(&m.Chunks[chunk])), LanesOf[T]())
}

// Multiples returns one row of 0, step, 2·step and so on.
func Multiples[T Lane](step T, dim int) []Chunk {
	values := make([]T, dim)
	for i := range values {
		values[i] = T(i) * step
	}
	m := NewMemory[T](1, dim)
	m.Store(0, values)
	return m.Chunks
}
