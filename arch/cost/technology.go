package cost

import (
	"embed"
	"fmt"
	"os"

	"github.com/olfsim/olfsim/analogsim/strictjson"
)

// Calibrated names the technology whose areas are fitted to synthesis.
const Calibrated = "osu018"

//go:embed tech/*.json
var builtIn embed.FS

// Technology holds the constants of a process. docs/cost.md describes its file.
type Technology struct {
	Name           string  `json:"name"`
	Source         string  `json:"source"`
	LogicScale     float64 `json:"logic_area_vs_osu018"`
	SRAMBit        float64 `json:"sram_bit_um2"`
	AddBit         float64 `json:"add_bit_pj"`
	MultiplierCell float64 `json:"multiplier_cell_pj"`
	MemoryBit      float64 `json:"memory_bit_pj"`
}

// LoadTechnology returns a built-in technology, or else reads the file of that name.
func LoadTechnology(name string) (t Technology, err error) {
	text, err := builtIn.ReadFile("tech/" + name + ".json")
	if err != nil {
		if text, err = os.ReadFile(name); err != nil {
			return t, fmt.Errorf("%q is not osu018, 45nm, 7nm or a technology file that can be read", name)
		}
	}
	if err := strictjson.Decode(text, &t); err != nil {
		return t, fmt.Errorf("%s is not a technology file: %w", name, err)
	}
	const ceiling = 1e9
	least, most := min(t.LogicScale, t.SRAMBit, t.AddBit, t.MultiplierCell, t.MemoryBit), max(t.LogicScale, t.SRAMBit, t.AddBit, t.MultiplierCell, t.MemoryBit)
	if t.Name == "" || t.Source == "" || least <= 0 || most > ceiling {
		return t, fmt.Errorf("%s needs a name, a source, and each of logic_area_vs_osu018, sram_bit_um2, add_bit_pj, "+
			"multiplier_cell_pj and memory_bit_pj above 0 and at most %g", name, ceiling)
	}
	return t, nil
}
