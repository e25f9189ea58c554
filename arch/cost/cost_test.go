package cost

import (
	"testing"

	"github.com/olfsim/olfsim/arch/clocked"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

func total(t *testing.T, c *clocked.Circuit, technology string) Block {
	t.Helper()
	tech, err := LoadTechnology(technology)
	if err != nil {
		t.Fatal(err)
	}
	_, sum, err := Estimate(c, tech)
	if err != nil {
		t.Fatal(err)
	}
	return sum
}

func TestStorageIsCellsTimesComponentsTimesBits(t *testing.T) {
	for topology, cells := range map[string]int{"flat:125": 1 + 125, "tree:5x5x5": 1 + 5 + 25 + 125, "multistage:5x5x5": 1 + 15} {
		c := circuit(t, "bits=6 rescale=norm eps=inf learning=off arch="+topology, 32, 0)
		if got := total(t, c, "45nm").StorageBits; got != cells*32*6 {
			t.Errorf("%s stores %d bits, want %d", topology, got, cells*32*6)
		}
	}
}

func TestWeightsGoInBlockRAM(t *testing.T) {
	testenv.Tool(t, "yosys")
	c := circuit(t, "bits=4 rescale=norm eps=inf conscience=off arch=flat:100", 8, 0)
	got, err := SynthesizedFPGA(t.Context(), c)
	if stored := total(t, c, "7nm").StorageBits; err != nil || got.BlockRAMs*4096 < stored || got.FlipFlops > stored/10 || got.LUTs == 0 {
		t.Errorf("%d bits became %+v, %v", stored, got, err)
	}
}
