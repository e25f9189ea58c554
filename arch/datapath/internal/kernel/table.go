package kernel

import (
	"math"
	"slices"

	"github.com/chewxy/math32"
)

// TileCells is how many cells lie side by side in a tile.
const TileCells = 16

// SetTables makes room for the tiles and the table of a stage of one subnet.
func (s *Stage) SetTables(inBytes bool) {
	if s.TileChunks = s.Chunks; inBytes {
		s.TileChunks = (s.Chunks + 1) / 2
	}
	tiles, lanes := (s.Subnet+TileCells-1)/TileCells, LanesOf[uint32]()
	// An odd number of chunks keeps the table's rows from crowding one set of the cache.
	s.TileBytes, s.TableBytes = s.TileChunks*TileCells*ChunkBytes, (tiles|1)*ChunkBytes
	s.Doubt = float32(s.Chunks*lanes+32) * 0x1p-22 // over twice what the sums can lose, each term by half a last place
	s.ShortTags = slices.Repeat([]uint32{math.MaxUint32}, tiles*TileCells)
	for cell := range s.Subnet {
		s.ShortTags[cell] = uint32(cell)
	}
	for i := range s.Jobs {
		job := &s.Jobs[i]
		job.Tiles, job.Packed = make([]Chunk, tiles*TileCells*s.TileChunks), make([]Chunk, s.TileChunks)
		job.Norms, job.Table = make([]uint32, tiles*TileCells), make([]uint32, Block*(tiles|1)*lanes)
		if inBytes {
			job.Bytes = make([]Chunk, s.TileChunks*BulbRows)
		}
		for cell := s.Subnet; cell < len(job.Norms) && s.Numbers == Ideal; cell++ {
			job.Norms[cell], job.Wins[min(cell, len(job.Wins)-1)] = math.Float32bits(math32.Inf(1)), 1 // so that padding is nobody's rival
		}
	}
}

// SmallChunks is how many chunks of a small tile go with one of a row.
const SmallChunks = 9

// SetSmallTables is [Stage.SetTables] for words, with room for the same in bytes.
func (s *Stage) SetSmallTables() {
	s.SetTables(false)
	for i := range s.Jobs {
		job := &s.Jobs[i]
		job.SmallTiles, job.Bytes = make([]Chunk, len(job.Tiles)/TileCells*SmallChunks), make([]Chunk, s.Chunks*BulbRows)
	}
}
