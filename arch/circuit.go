package arch

import (
	"cmp"
	"fmt"
)

// MaxParallel bounds both the lanes and the units of a circuit.
const MaxParallel = 1024

// Memory names what a circuit keeps its weights in.
type Memory string

// The memories.
const (
	Flops Memory = "flops"
	SRAM  Memory = "sram"
)

// Learning says whether a circuit can learn.
type Learning string

// The two kinds of circuit.
const (
	OnChip      Learning = "on"
	EncoderOnly Learning = "off"
)

// CircuitSettings lists the settings that shape a circuit without changing its results.
func CircuitSettings() []string { return []string{"lanes", "units", "memory", "learning"} }

func (d Design) validateCircuit() error {
	switch {
	case min(d.Lanes, d.Units) < 1 || max(d.Lanes, d.Units) > MaxParallel:
		return fmt.Errorf("lanes and units must each be from 1 to %d", MaxParallel)
	case d.HasSensor() && (d.Input.Validate() != nil || d.Input.Width > maxReadingBits):
		return fmt.Errorf("the readings' format, %v, must have 1 to %d bits", d.Input, maxReadingBits)
	}
	return cmp.Or(checkChoice("memory", d.Memory, Flops, SRAM), checkChoice("learning", d.Learning, OnChip, EncoderOnly))
}
