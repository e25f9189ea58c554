package experiments

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"

	"github.com/olfsim/olfsim/analogsim/strictjson"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/model"
)

const (
	designFormat, designVersion = "olfsim design", 1
	maxDesignBytes              = 1 << 20
)

// DesignFile holds one design, with what it assumes of its data. People may edit it.
type DesignFile struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Design  Grid   `json:"design"`

	Scale  model.Scale `json:"scale,omitempty"`
	Dim    int         `json:"dim,omitempty"`
	Labels int         `json:"labels,omitempty"`
}

// NewDesignFile describes a design that was chosen for a task.
func NewDesignFile(p Point, task *Task) DesignFile {
	f := DesignFile{Format: designFormat, Version: designVersion, Design: p.Texts(), Scale: task.Scaling.Scale, Dim: task.Train.Dim, Labels: len(task.Train.Labels.Names)}
	f.Design["arch"] = cmp.Or(p.Arch, f.Design["arch"])
	return f
}

// Write writes the file as JSON.
func (f DesignFile) Write(w io.Writer) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(f)
}

// ReadDesignFile reads a file, and checks that it holds exactly one design.
func ReadDesignFile(r io.Reader) (f DesignFile, err error) {
	text, err := io.ReadAll(io.LimitReader(r, maxDesignBytes))
	if err != nil {
		return f, err
	}
	if err = strictjson.Decode(text, &f); err != nil {
		f.Format, f.Version, _ = strictjson.Header(text)
	}
	switch {
	case f.Format == designFormat && f.Version > designVersion:
		return f, fmt.Errorf("the design has version %d, and this olfsim reads version %d; use a newer olfsim", f.Version, designVersion)
	case err != nil:
		return f, fmt.Errorf("it is not a design (%w); olfsim optimize --out writes one", err)
	case f.Format != designFormat || f.Version != designVersion || len(f.Design) == 0 || f.Dim < 0 || f.Labels < 0:
		return f, errors.New("it is not a design; olfsim optimize --out writes one")
	case f.Scale != "":
		f.Scale, err = model.ParseScale(string(f.Scale))
	}
	_, fault := f.Design.Point()
	return f, cmp.Or(err, fault)
}

// Over returns the grid with its gaps filled from another. The settings of rescaling go together,
// as do a chip's with its datapath, so that none is left over that no longer belongs.
func (g Grid) Over(defaults Grid) Grid {
	both := Grid{}
	maps.Copy(both, defaults)
	_, hasEps := g["eps"]
	_, hasGains := g["gains"]
	if _, hasRescale := g["rescale"]; hasRescale || hasEps || hasGains {
		delete(both, "rescale")
		if !g.rescales(arch.Norm) {
			delete(both, "eps")
		}
		if !g.rescales(arch.Shift) {
			delete(both, "gains")
		}
	}
	if _, hasHardware := g["hw"]; !hasHardware && g.ChipSetting() != "" {
		delete(both, "hw")
	} else if hasHardware && !g.isAnalog() {
		for _, setting := range arch.ChipSettings() {
			delete(both, setting.Name)
		}
	}
	maps.Copy(both, g)
	return both
}
