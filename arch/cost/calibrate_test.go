package cost

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/clocked"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

var calibrate = flag.Bool("calibrate", false, "fit prices.json to Yosys")

// Designs from 0 are fitted, and those from firstHeldOut never are.
const fitted, firstHeldOut, heldOut = 60, 1000, 20

func circuit(tb testing.TB, settings string, dim, labels int) *clocked.Circuit {
	tb.Helper()
	must := func(err error) {
		if err != nil {
			tb.Fatal(settings, ": ", err)
		}
	}
	d, dice := arch.DefaultDesign(), rand.New(rand.NewPCG(1, 1))
	for field := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(field, "=")
		must(d.Change(name, value))
	}
	spec, err := d.Fit(1000, dim, 1)
	must(err)
	if d.HasSensor() {
		var offsets, divisors []float64
		for range dim {
			offsets, divisors = append(offsets, 100+800*dice.Float64()), append(divisors, 50+400*dice.Float64())
		}
		spec, err = spec.WithSensor(offsets, divisors)
		must(err)
	}
	c, err := clocked.NewCircuit(spec, labels)
	must(err)
	return c
}

func pick[T any](dice *rand.Rand, choices ...T) T { return choices[dice.IntN(len(choices))] }

func randomCircuit(tb testing.TB, seed int) *clocked.Circuit {
	dice := rand.New(rand.NewPCG(uint64(seed), 9))
	topology := pick(dice, "flat:6", "flat:12", "tree:2x3", "tree:3x3", "multistage:4x4", "multistage:5x3")
	gains := map[bool]string{true: "2", false: "4x2"}[strings.HasPrefix(topology, "flat")]
	return circuit(tb, fmt.Sprintf("arch=%s bits=%d %s conscience=%s lanes=%d units=%d learning=%s rounding=%s guard=%s input=%s",
		topology, 3+dice.IntN(8), pick(dice, "rescale=shift gains="+gains, "rescale=norm eps=inf", "rescale=norm eps=1"),
		pick(dice, "early", "always", "off"), pick(dice, 1, 1, 2, 4), pick(dice, 1, 1, 2, 3), pick(dice, "on", "on", "off"),
		pick(dice, "half-up", "half-up", "stochastic"), pick(dice, "auto", "auto", "3"), pick(dice, "none", "none", "none", "u12.0"),
	), 4+dice.IntN(13), pick(dice, 0, 0, 5))
}

func area(t *testing.T, c *clocked.Circuit) float64 {
	t.Helper()
	testenv.Tool(t, "yosys")
	if _, err := os.Stat(Library()); err != nil {
		t.Skip("needs the osu018 cell library")
	}
	measured, err := SynthesizedArea(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return measured
}

// fit finds the prices, none negative, with the least squared relative error, by coordinate descent.
// Each design is its parts' counts over its measured area.
func fit(designs []map[part]float64) map[part]float64 {
	price, misses := map[part]float64{}, slices.Repeat([]float64{1}, len(designs))
	for _, design := range designs {
		for p := range design {
			price[p] = 0
		}
	}
	parts := slices.Sorted(maps.Keys(price))
	for range 20000 {
		for _, p := range parts {
			var along, length float64
			for i, design := range designs {
				along, length = along+design[p]*misses[i], length+design[p]*design[p]
			}
			step := max(along/length, -price[p])
			price[p] += step
			for i, design := range designs {
				misses[i] -= step * design[p]
			}
		}
	}
	return price
}

func TestCalibrate(t *testing.T) {
	if !*calibrate {
		got := fit([]map[part]float64{{memoryBit: 0.1, bulbBit: 0.2}, {memoryBit: 0.5}})
		if math.Abs(got[memoryBit]-2)+math.Abs(got[bulbBit]-4) > 1e-6 {
			t.Errorf("fitted %v to prices of 2 and 4", got)
		}
		return
	}
	designs := make([]map[part]float64, fitted)
	t.Run("synthesize", func(t *testing.T) {
		for i := range designs {
			t.Run(fmt.Sprint(i), func(t *testing.T) {
				t.Parallel()
				c := randomCircuit(t, i)
				measured := area(t, c)
				designs[i] = map[part]float64{}
				for _, block := range takeInventory(c) {
					for p, count := range block.parts {
						designs[i][p] += float64(count) / measured
					}
				}
				t.Log(measured)
			})
		}
	})
	price := fit(designs)
	for p := range price {
		price[p] = math.Round(10*price[p]) / 10
	}
	text, err := json.MarshalIndent(price, "", "  ")
	if err == nil && !t.Failed() {
		err = os.WriteFile("prices.json", append(text, '\n'), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAreaIsWithinATenthOfYosys(t *testing.T) {
	for i := range heldOut {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			c := randomCircuit(t, firstHeldOut+i)
			measured, estimated := area(t, c), total(t, c, Calibrated).Area
			t.Logf("%+.1f%% of %.0f µm²", 100*(estimated/measured-1), measured)
			if math.Abs(estimated/measured-1) > 0.1 {
				t.Errorf("%v is too far out", c.Spec.Design)
			}
		})
	}
}
