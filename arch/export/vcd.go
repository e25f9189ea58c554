package export

import (
	"context"
	"io"

	"github.com/olfsim/olfsim/arch/clocked"
	"github.com/olfsim/olfsim/arch/model"
)

// VCD writes the registers of a model's circuit at every clock of one cue, which it learns from if it can.
func VCD(ctx context.Context, w io.Writer, m *model.Model, cue []float32) error {
	c, err := clocked.NewCircuit(m.Net.Spec, len(m.Labels))
	if err != nil {
		return err
	}
	memories, err := c.Load(m.Net, m.Classifier)
	if err != nil {
		return err
	}
	machine, err := clocked.NewMachine(c, memories)
	if err != nil {
		return err
	}
	return clocked.WriteVCD(ctx, w, machine, []clocked.Cue{newCue(c.Spec, cue, Bench{}.modeOf(c, m.Net, 0))})
}
