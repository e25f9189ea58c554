package device

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
)

// Every number in a file is 0 or within these, which keeps every result finite.
const minValue, maxValue = 1e-15, 1e15

//go:embed published/*.json
var published embed.FS

// Load returns a published device, or else reads the file of that name.
func Load(name string) (*Device, error) {
	text, err := published.ReadFile("published/" + strings.ToLower(name) + ".json")
	if err != nil {
		if text, err = os.ReadFile(name); err != nil {
			return nil, fmt.Errorf("%q is not pcm, reram, sonos or a device file that can be read", name)
		}
	}
	d, err := Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s is not a device file: %w", name, err)
	}
	return d, nil
}

// Parse reads a device's file.
func Parse(text []byte) (*Device, error) {
	d, decoder := &Device{}, json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff"))))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(d); err != nil {
		return nil, err
	}
	if len(d.Programming) == 0 {
		d.Programming = nil
	}
	if d.Name == "" || d.Source == "" || d.Unit != "uS" && d.Unit != "nA" {
		return nil, errors.New("it needs a name, a source, and a unit of uS or nA")
	}
	return d, cmp.Or(positive("full_scale", d.FullScale), d.validateEffects())
}

func positive(key string, value float64) error {
	if value < minValue || value > maxValue {
		return fmt.Errorf("%s must be from %g to %g", key, minValue, maxValue)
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
