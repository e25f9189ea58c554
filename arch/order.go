package arch

import "github.com/olfsim/olfsim/analogsim/random"

// Order is the endless order in which training presents its rows: a fresh shuffle each epoch.
type Order struct {
	stream random.Stream
	epoch  int // whose shuffle is in rows
	rows   []int32
}

// NewOrder returns a seed's order for a training set of the given size.
func NewOrder(seed uint64, rows int) *Order {
	return &Order{stream: random.New(seed, random.Order), epoch: -1, rows: make([]int32, rows)}
}

func (o *Order) fill(position int, rows []int32) {
	for len(rows) > 0 {
		if epoch := position / len(o.rows); epoch != o.epoch {
			o.epoch = epoch
			o.stream.Sub(uint64(epoch)).Shuffle(o.rows)
		}
		filled := copy(rows, o.rows[position-o.epoch*len(o.rows):])
		rows, position = rows[filled:], position+filled
	}
}
