package device

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/olfsim/olfsim/analogsim"
	"github.com/olfsim/olfsim/analogsim/strictjson"
)

// Every number in a file is 0 or within these, which keeps every result finite.
const minValue, maxValue = 1e-15, 1e15

//go:embed published/*.json
var published embed.FS

// Published lists the devices that [Load] knows by name.
const Published = "capacitor, ecram, pcm, reram, sonos"

// Default returns PCM, which must not be changed.
var Default = sync.OnceValue(func() *Device {
	d, _ := Load("pcm") // which the tests load too
	return d
})

// Load returns a published device, or else reads the file of that name.
func Load(name string) (*Device, error) {
	key := strings.ToLower(name)
	text, err := published.ReadFile("published/" + key + ".json")
	if err != nil {
		key = name
		if text, err = os.ReadFile(name); err != nil {
			return nil, fmt.Errorf("%q is not %s or a device file that can be read", name, Published)
		}
	}
	d, err := Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s is not a device file: %w", name, err)
	}
	d.Key = key
	return d, nil
}

// Parse reads a device's file.
func Parse(text []byte) (*Device, error) {
	d := &Device{}
	if err := strictjson.Decode(text, d); err != nil {
		return nil, err
	}
	if len(d.Programming) == 0 {
		d.Programming = nil
	}
	return d, d.Validate()
}

// Validate reports the first value that is impossible.
func (d *Device) Validate() error {
	if d.Name == "" || d.Source == "" || !slices.Contains([]string{"uS", "nA", "FS"}, d.Unit) {
		return errors.New("it needs a name, a source, and a unit of uS, nA or FS")
	}
	err := cmp.Or(positive("full_scale", d.FullScale), d.validateEffects(), validatePulses(d.Pulses))
	if leak := d.Leakage; leak != nil {
		err = cmp.Or(err, positive("lifetime_s", leak.Lifetime), within("rate_spread", 0, 1, leak.Spread))
	}
	return err
}

func validatePulses(p *analogsim.Pulses) error {
	if p == nil {
		return nil
	}
	return cmp.Or(within("step", 1e-9, 1, p.Step), within("step_spread", 0, 1, p.StepSpread), within("skew_spread", 0, 1, p.Skew),
		within("cycle_spread", 0, 100, p.CycleSpread), within("the first of bounds", -10, -0.1, p.Bounds[0]),
		within("the second of bounds", 0.1, 10, p.Bounds[1]), within("bound_spread", 0, 1, p.BoundSpread[:]...), within("softness", 0, 1, p.Softness[:]...))
}

func positive(key string, value float64) error { return within(key, minValue, maxValue, value) }

func within(key string, low, high float64, values ...float64) error {
	if slices.Min(values) < low || slices.Max(values) > high {
		return fmt.Errorf("%s must be from %g to %g", key, low, high)
	}
	return nil
}

func (d *Device) validateEffects() (err error) {
	curve := func(key string, c Curve) {
		if fault := c.validate(d.FullScale); fault != nil {
			err = cmp.Or(err, fmt.Errorf("%s: %w", key, fault))
		}
	}
	for i, p := range d.Programming {
		if curve("programming_noise", p.SD); p.After < 0 || i > 0 && p.After <= d.Programming[i-1].After {
			return errors.New("the times after_s must rise, from 0 or more")
		}
	}
	if d.Drift != nil {
		curve("exponent_mean", d.Drift.Mean)
		curve("exponent_sd", d.Drift.SD)
		err = cmp.Or(err, positive("start_s", d.Drift.Start))
	}
	if d.ReadNoise != nil {
		if curve("read_noise", d.ReadNoise.SD); d.ReadNoise.Pulse != 0 {
			err = cmp.Or(err, positive("flicker_pulse_s", d.ReadNoise.Pulse))
		}
	}
	return err
}
