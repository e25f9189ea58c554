// Package device models analog memory cells that are programmed once and then read: their
// programming noise, drift and read noise. docs/devices.md describes the file that holds one.
package device

import (
	"math"

	"github.com/olfsim/olfsim/analogsim"
	"github.com/olfsim/olfsim/analogsim/portable"
	"github.com/olfsim/olfsim/analogsim/random"
)

// Device is a kind of cell. An effect that is nil is off.
type Device struct {
	Name        string        `json:"name"`
	Source      string        `json:"source"`
	Unit        string        `json:"unit"` // of every level: uS or nA
	FullScale   float64       `json:"full_scale"`
	Programming []Programming `json:"programming_noise"` // in order of time
	Drift       *Drift        `json:"drift"`
	ReadNoise   *ReadNoise    `json:"read_noise"`
}

// Programming is the spread about a target, from some time on.
type Programming struct {
	After float64 `json:"after_s"`
	SD    Curve   `json:"sd"`
}

// Drift multiplies a level by (t/Start)^−ν. Each cell has its own ν, the size of a normal number.
type Drift struct {
	Start float64 `json:"start_s"`
	Mean  Curve   `json:"exponent_mean"`
	SD    Curve   `json:"exponent_sd"`
}

// ReadNoise is drawn anew at each read.
type ReadNoise struct {
	SD       Curve `json:"sd"`
	Relative bool  `json:"relative"` // whether SD is a share of the level
	// With a Pulse it is 1/f noise, which grows as √ln((t + Pulse)/(2·Pulse)).
	Pulse float64 `json:"flicker_pulse_s"`
}

// The draws of a cell's stream.
const (
	programmingDraw = iota
	driftDraw
	firstReadDraw
)

// Earliest returns the first time, in seconds, at which the model holds.
func (d *Device) Earliest() (seconds float64) {
	if d.Drift != nil {
		seconds = d.Drift.Start
	}
	if d.Programming != nil {
		seconds = max(seconds, d.Programming[0].After)
	}
	if d.ReadNoise != nil {
		seconds = max(seconds, d.ReadNoise.Pulse)
	}
	return seconds
}

// Effects names those that are on.
func (d *Device) Effects() (names []string) {
	if d.Programming != nil {
		names = append(names, "programming noise")
	}
	if d.Drift != nil {
		names = append(names, "drift")
	}
	if d.ReadNoise != nil {
		names = append(names, "read noise")
	}
	return names
}

// Read returns the nth read of a cell, at a time from [Device.Earliest] on. The stream is the cell:
// it fixes how the cell missed its target, and how it drifts.
func (d *Device) Read(cell random.Stream, target, seconds float64, n uint64) float64 {
	programmed := target
	for _, p := range d.Programming {
		if p.After <= seconds {
			programmed = max(0, portable.MulAdd(analogsim.Gaussian(cell, programmingDraw), p.SD.at(target, d.FullScale), target))
		}
	}
	level := programmed
	if drift := d.Drift; drift != nil {
		exponent := portable.MulAdd(analogsim.Gaussian(cell, driftDraw), drift.SD.at(target, d.FullScale), drift.Mean.at(target, d.FullScale))
		level = float64(level * portable.Exp(float64(-math.Abs(exponent)*portable.Log(seconds/drift.Start))))
	}
	noise := d.ReadNoise
	if noise == nil {
		return level
	}
	sd := noise.SD.at(programmed, d.FullScale)
	if noise.Relative {
		sd *= level
	}
	if noise.Pulse > 0 {
		sd *= math.Sqrt(portable.Log((seconds + noise.Pulse) / float64(2*noise.Pulse)))
	}
	return max(0, portable.MulAdd(analogsim.Gaussian(cell, firstReadDraw+n), sd, level))
}
