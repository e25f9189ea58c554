package kernel

import "unsafe"

// TileCells is how many cells lie side by side in a tile.
const TileCells = 32

// SetTables prepares a stage of one subnet for [Set].Tabulate, once its weights are in place.
func (s *Stage) SetTables() {
	const pairBytes = 4
	pairs, tiles := s.Chunks*LanesOf[uint32](), (s.Subnet+TileCells-1)/TileCells
	// A spare chunk keeps the table's rows from crowding one set of the cache.
	s.TileBytes, s.TableBytes = pairs*TileCells*pairBytes, tiles*TileCells*pairBytes+ChunkBytes
	weight := make([]uint32, pairs)
	for i := range s.Jobs {
		job := &s.Jobs[i]
		job.Tiles = make([]Chunk, tiles*s.TileBytes/ChunkBytes)
		job.Norms, job.Table = make([]uint32, tiles*TileCells), make([]uint32, Block*s.TableBytes/pairBytes)
		weights := Memory[uint32]{Chunks: job.Weights, Rows: s.Stride / ChunkBytes}
		lanes := unsafe.Slice((*uint32)(unsafe.Pointer(&job.Tiles[0])), tiles*pairs*TileCells)
		for cell := range s.Subnet {
			weights.Load(cell, weight)
			column, norm := lanes[cell/TileCells*pairs*TileCells+cell%TileCells:], int32(0)
			for pair, both := range weight {
				low, high := int32(int16(both)), int32(both)>>16
				column[pair*TileCells], norm = both, norm+low*low+high*high
			}
			job.Norms[cell] = uint32(norm)
		}
	}
}
