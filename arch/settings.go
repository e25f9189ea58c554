package arch

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/olfsim/olfsim/fixedpoint"
)

// Setting is one field of a [Design] as text. Flags, grids and result columns all go by these.
type Setting struct {
	Name  string
	Usage string
	Whole bool // its values are whole numbers, so a list of them can hold ranges

	set     func(*Design, string) error
	get     func(Design) string
	applies func(Design) bool // nil for always

	keepsCase bool // it can name a file
}

// Set reads text into the field, in any letter case. [Design.Validate] checks the value.
func (s Setting) Set(d *Design, text string) error {
	if !s.keepsCase {
		text = strings.ToLower(text)
	}
	return s.set(d, strings.TrimSpace(text))
}

// Get returns the text that Set reads, or "" if the setting has no effect on this design.
func (s Setting) Get(d Design) string {
	if s.applies != nil && !s.applies(d) {
		return ""
	}
	return s.get(d)
}

func (s Setting) onlyIf(applies func(Design) bool) Setting {
	s.applies = applies
	return s
}

// Settings lists the settings of a design, in the order in which results show them.
func Settings() []Setting {
	isFixed := func(d Design) bool { return d.Hardware == Fixed }
	return append([]Setting{
		field("arch", "topology: flat:125, tree:5x5x5, multistage:5x5x5 or multistage:256^8",
			func(d *Design) *Topology { return &d.Topology }, ParseTopology, Topology.String),
		word("hw", "datapath: fixed (integers), noise (the paper's model), analog (devices and circuits) or ideal (floating point)",
			func(d *Design) *Hardware { return &d.Hardware }),
		whole("bits", "word length, sign included; under noise, the amplitude is 2^-bits; under analog, of the converters",
			func(d *Design) *int { return &d.Bits }).onlyIf(func(d Design) bool { return d.Hardware != Ideal }),
		word("rescale", "norm (the paper's equation 6), shift (a fixed power of two before each stage) or none",
			func(d *Design) *Rescale { return &d.Rescale }),
		number("eps", "epsilon of norm rescaling: 0 rescales fully, inf not at all",
			func(d *Design) *float64 { return &d.Eps }).onlyIf(func(d Design) bool { return d.Rescale == Norm }),
		field("gains", "gains of shift rescaling, one a stage, such as 4x2x1; or auto",
			func(d *Design) *[]int { return &d.Gains }, parseGains, FormatGains).onlyIf(func(d Design) bool { return d.Rescale == Shift }),
		word("decoder", "mean (from codes alone), inverse (needs eps above 0) or side (sends each cue's gains too)",
			func(d *Design) *Decoder { return &d.Decoder }),
		number("alpha", "learning rate",
			func(d *Design) *float64 { return &d.Alpha }),
		word("schedule", "constant, paper (alpha, then a tenth of it, each until settled) or decay",
			func(d *Design) *Schedule { return &d.Schedule }),
		whole("epochs", "passes over the training set, or auto",
			func(d *Design) *int { return &d.Epochs }),
		word("conscience", "early (first half of training), always or off",
			func(d *Design) *Conscience { return &d.Conscience }),
		word("balance", "rule of the conscience: frequency, or under ideal and noise desieno, grossberg or kohonen",
			func(d *Design) *Balance { return &d.Balance }),
		word("competition", "by distance, or under ideal and noise by inner product: inner",
			func(d *Design) *Competition { return &d.Competition }),
		whole("guard", "extra fraction bits in stored weights, or auto",
			func(d *Design) *int { return &d.Guard }).onlyIf(isFixed),
		field("rounding", "half-up (nearest), stochastic, floor, trunc, half-even or another mode",
			func(d *Design) *fixedpoint.Rounding { return &d.Rounding }, fixedpoint.ParseRounding, fixedpoint.Rounding.String).onlyIf(isFixed),
		field("overflow", "sat, sat-sym, sat-zero or wrap",
			func(d *Design) *fixedpoint.Overflow { return &d.Overflow }, fixedpoint.ParseOverflow, fixedpoint.Overflow.String).onlyIf(isFixed),
		field("q", "a signal's format, as weight=s6.5, or weight@2=s6.5 for one stage; repeat it for other signals",
			func(d *Design) *Overrides { return &d.Overrides }, ParseOverrides, Overrides.String).onlyIf(isFixed),
		field("input", "format of the raw readings, such as u12.0, for the circuit to scale itself; or none",
			func(d *Design) *fixedpoint.Format { return &d.Input }, parseInput, formatInput).onlyIf(isFixed),
		whole("lanes", "components that the circuit takes a clock",
			func(d *Design) *int { return &d.Lanes }).onlyIf(isFixed),
		whole("units", "cells that the circuit measures at once",
			func(d *Design) *int { return &d.Units }).onlyIf(isFixed),
		word("memory", "flops or sram, for the circuit's cost",
			func(d *Design) *Memory { return &d.Memory }).onlyIf(isFixed),
		word("learning", "on, or off for a circuit that only encodes",
			func(d *Design) *Learning { return &d.Learning }).onlyIf(isFixed),
	}, ChipSettings()...)
}

// SettingNamed returns one of the [Settings].
func SettingNamed(name string) (Setting, error) {
	for _, setting := range Settings() {
		if setting.Name == name {
			return setting, nil
		}
	}
	return Setting{}, fmt.Errorf("a design has no setting %q", name)
}

// Texts returns the value of each setting that applies, by name, as [Design.Change] takes it.
func (d Design) Texts() map[string]string {
	texts := map[string]string{}
	for _, setting := range Settings() {
		if value := setting.Get(d); value != "" {
			texts[setting.Name] = value
		}
	}
	return texts
}

// Change gives the named setting a value, as a user types it.
func (d *Design) Change(name, value string) error {
	setting, err := SettingNamed(name)
	if err != nil {
		return err
	}
	return setting.Set(d, value)
}

// String lists the settings that apply. Designs with the same text behave alike.
func (d Design) String() string {
	var parts []string
	for _, setting := range Settings() {
		if value := setting.Get(d); value != "" {
			parts = append(parts, setting.Name+"="+value)
		}
	}
	return strings.Join(parts, " ")
}

func field[T any](name, usage string, in func(*Design) *T, parse func(string) (T, error), format func(T) string) Setting {
	return Setting{
		Name: name, Usage: usage,
		set: func(d *Design, text string) (err error) {
			*in(d), err = parse(text)
			return err
		},
		get: func(d Design) string { return format(*in(&d)) },
	}
}

func word[T ~string](name, usage string, in func(*Design) *T) Setting {
	return field(name, usage, in, func(text string) (T, error) { return T(text), nil }, func(value T) string { return string(value) })
}

func whole(name, usage string, in func(*Design) *int) Setting {
	s := field(name, usage, in, func(text string) (int, error) {
		if text == "auto" && *in(new(DefaultDesign())) == Auto {
			return Auto, nil
		}
		value, err := strconv.ParseUint(text, 10, 31)
		if err != nil {
			return 0, fmt.Errorf("%q is not a whole number in range", text)
		}
		return int(value), nil
	}, func(value int) string {
		if value == Auto {
			return "auto"
		}
		return strconv.Itoa(value)
	})
	s.Whole = true
	return s
}

// ParseAlpha reads a learning rate.
func ParseAlpha(text string) (float64, error) {
	alpha, err := parseNumber(text)
	return alpha, cmp.Or(err, checkAlpha(alpha))
}

func parseNumber(text string) (float64, error) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(value) {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	return value + 0, nil // adding 0 turns −0 into 0
}

func number(name, usage string, in func(*Design) *float64) Setting {
	return field(name, usage, in, parseNumber, func(value float64) string {
		if math.IsInf(value, 1) {
			return "inf"
		}
		return strconv.FormatFloat(value, 'f', -1, 64)
	})
}

func parseGains(text string) ([]int, error) {
	gains, ok := parseFactors(text)
	if !ok && text != "auto" {
		return nil, fmt.Errorf("%q is not a set of gains; write it like 4x2x1", text)
	}
	return gains, nil
}

// FormatGains returns shift gains as users write them.
func FormatGains(gains []int) string {
	if gains == nil {
		return "auto"
	}
	return joinFactors(gains)
}

func parseInput(text string) (fixedpoint.Format, error) {
	if text == "none" {
		return fixedpoint.Format{}, nil
	}
	return fixedpoint.ParseFormat(text)
}

func formatInput(f fixedpoint.Format) string {
	if f == (fixedpoint.Format{}) {
		return "none"
	}
	return f.String()
}
