package datapath

import (
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath/internal/kernel"
)

// feeder returns what points a job of the root at the cues from a position on.
// No kernel scales a sensor's raw readings, so the plain datapath does, and hands on its input words.
func feeder(p arch.Pass, job *kernel.Job) func(position, count int) {
	job.Cues, job.Rows = p.Cues.Values, new([kernel.Block]int32)
	path, fixed := p.Net.Path.(*fixedPath)
	if !fixed || !path.spec.HasSensor() {
		return func(position, count int) { p.Rows(position, job.Rows[:count]) }
	}
	words := arch.Vectors{Dim: p.Cues.Dim, Values: make([]float32, kernel.Block*p.Cues.Dim)}
	job.Cues = words.Values
	return func(position, count int) {
		p.Rows(position, job.Rows[:count])
		for i, row := range job.Rows[:count] {
			job.Saturated += uint64(path.sense(p.Cues.Row(int(row))))
			path.Bulb(words.Row(i))
			job.Rows[i] = int32(i)
		}
	}
}
