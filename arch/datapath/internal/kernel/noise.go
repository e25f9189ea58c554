package kernel

import "slices"

// The draws of noise in one sample.
const (
	UpdateDraw    = 0
	ResidualDraw  = 1
	FirstCellDraw = 2 // and one more for each further cell of the subnet
)

// Source is the noise of one seed. Its jobs differ only in how they scale it.
type Source struct {
	States  []Chunk
	Counter uint32
}

// SetSources gives the jobs that have one Counter the same source.
func (s *Stage) SetSources() {
	for i := range s.Jobs {
		job := &s.Jobs[i]
		same := slices.IndexFunc(s.Sources, func(source Source) bool { return source.Counter == job.Counter })
		if same < 0 {
			same, s.Sources = len(s.Sources), append(s.Sources, Source{States: make([]Chunk, s.Chunks), Counter: job.Counter})
		}
		job.States = s.Sources[same].States
	}
}
