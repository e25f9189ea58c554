package arch_test

import (
	"math"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/fixedpoint"
)

// design returns the default design with some settings changed, as in "bits=6 hw=noise".
func design(t *testing.T, changes string) arch.Design {
	t.Helper()
	d := arch.DefaultDesign()
	for change := range strings.FieldsSeq(changes) {
		name, value, _ := strings.Cut(change, "=")
		setting, err := arch.SettingNamed(name)
		if err == nil {
			err = setting.Set(&d, value)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return d
}

// The counts are those of the paper's Table 3.
func TestWeightCounts(t *testing.T) {
	for text, want := range map[string]int{
		"flat:14": 15, "tree:2x2x2": 15, "multistage:5x5x5": 16, "tree:3^3": 40, "Multistage:13X13x13": 40,
	} {
		if topology, err := arch.ParseTopology(text); err != nil || topology.Weights() != want {
			t.Errorf("%s: %d weights, %v; want %d", text, topology.Weights(), err, want)
		}
	}
}

func FuzzParseTopology(f *testing.F) {
	for _, seed := range []string{"flat:125", "tree:5x5x5", "multistage:256^8x2", "tree:65536^9", "flat:", "x:1^99999999999", "flat:-1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		topology, err := arch.ParseTopology(text)
		if err != nil {
			return
		}
		again, err := arch.ParseTopology(topology.String())
		if weights := topology.Weights(); err != nil || !again.Equal(topology) || weights < 2 || weights > arch.MaxCells {
			t.Errorf("%q gave %v with %d weights, and then %v, %v", text, topology, weights, again, err)
		}
	})
}

func TestSettingsReadWhatTheyWrite(t *testing.T) {
	for _, changes := range []string{"", "hw=ideal rescale=norm eps=0.25", "gains=4x2x1 guard=0 epochs=7 rounding=jam overflow=wrap q=weight@2=s6.5+gain=UQ4.4"} {
		want := design(t, changes).String()
		if got := design(t, want).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFitRefuses(t *testing.T) {
	for changes, want := range map[string]string{
		"bits=25":                            "from 2 to 24",
		"gains=4x2":                          "one gain a stage, 3 in all",
		"gains=3x1x1":                        "power of two",
		"gains=4096^3":                       "multiply to 2^36",
		"gains=auto":                         "no gains yet",
		"rescale=norm eps=-1":                "eps must be",
		"rescale=norm eps=0 decoder=inverse": "cannot be inverted",
		"alpha=0":                            "alpha must be",
		"epochs=0":                           "epochs must be",
		"gains=1^3 q=weight@4=s6.5":          "has stages 0, the root, to 3",
		"gains=1^3 q=gain=s8.4":              "starts with u",
		"gains=1^3 q=gain=u8.8":              "able to hold 1",
		"gains=1^3 q=input=s25.0":            "1 to 24 bits",
		"gains=1^3 q=count=u8.0+count=u9.0":  "two formats",
		"arch=flat:2 gains=1 q=rate=u4.4":    "cannot hold 0.01",
		"arch=flat:2 gains=1 q=weight=s8.40": "residual of stage 0 follows from the overrides",
		"hw=quantum":                         "use one of ideal, noise, fixed",
		"arch=flat:4 gains=1":                "a stage of 4 cells but there are only 3 training rows; use fewer cells or more rows",
	} {
		if _, err := design(t, changes).Fit(3, 2, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", changes, err, want)
		}
	}
}

func TestAutomaticGuardBitsAreJustEnough(t *testing.T) {
	for changes, lowestAlpha := range map[string]float64{
		"": 0.01, "alpha=0.125": 0.125, "alpha=1": 1, "schedule=paper": 0.001, "schedule=decay": 0.00125,
	} {
		spec, err := design(t, "gains=1^3 "+changes).Fit(100, 32, 1)
		if step := math.Ldexp(lowestAlpha, spec.Guard); err != nil || step < 1 || step >= 2 {
			t.Errorf("%s: %d guard bits, %v", changes, spec.Guard, err)
		}
	}
}

func TestDistanceFormatIsJustWideEnough(t *testing.T) {
	for _, dim := range []int{1, 2, 32, 1024} {
		spec, _ := design(t, "gains=1^3 bits=12").Fit(100, dim, 1)
		largest, format := uint64(dim)*4095*4095, spec.Formats[1][arch.Distance]
		if largest > format.MaxRaw() || largest <= fixedpoint.U(format.Width-1, 0).MaxRaw() {
			t.Errorf("%v for %d dimensions", format, dim)
		}
	}
}
