package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/olfsim/olfsim/analogsim/device"
	"github.com/olfsim/olfsim/analogsim/strictjson"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
)

// MaxFileBytes is more than the largest network takes.
const MaxFileBytes = 1 << 31

// Read reads a model's file. It refuses one that has been cut or altered, and says why.
func Read(r io.Reader) (*Model, error) {
	// A data file given by mistake may be huge, so look before reading it all.
	start := make([]byte, 64)
	n, _ := io.ReadFull(r, start)
	if start = bytes.TrimLeft(start[:n], "\ufeff \t\r\n"); !bytes.HasPrefix(start, []byte("{")) {
		return nil, errNoModel
	}
	text, err := io.ReadAll(io.MultiReader(bytes.NewReader(start), io.LimitReader(r, MaxFileBytes)))
	if err != nil {
		return nil, err
	}
	f, err := parse(text)
	if err != nil {
		return nil, err
	}
	m, err := f.build()
	if err != nil {
		return nil, fmt.Errorf("the model does not hold together: %w; train it again", err)
	}
	return m, nil
}

var errNoModel = errors.New("it is not a model; make one with olfsim train")

func parse(text []byte) (f fileV1, err error) {
	wellFormed := true
	if err = strictjson.Decode(text, &f); err != nil {
		f.Format, f.Version, wellFormed = strictjson.Header(text)
	}
	switch {
	case errors.Is(err, strictjson.ErrCutShort):
		return f, errors.New("the model is cut short; copy it again")
	case wellFormed && f.Format != fileFormat:
		return f, errNoModel
	case wellFormed && f.Version > FileVersion:
		return f, fmt.Errorf("the model has version %d, and this olfsim reads version %d; use a newer olfsim", f.Version, FileVersion)
	case err != nil:
		return f, fmt.Errorf("the model has been altered (%w); restore it, or train it again", err)
	case f.Version != FileVersion || !f.isSound(text):
		return f, errors.New("the model has been altered, so its checksum is wrong; restore it, or train it again")
	}
	return f, nil
}

// isSound first takes the text to be as it was written, which spares writing it all again.
func (f fileV1) isSound(text []byte) bool {
	stated := f.SHA256
	if checksumOf(swapChecksum(bytes.TrimSpace(text), stated, "")) == stated {
		return true
	}
	f.SHA256 = ""
	canonical, _ := json.Marshal(f)
	return checksumOf(canonical) == stated
}

func (f fileV1) spec() (arch.Spec, error) {
	design := arch.DefaultDesign()
	for name, value := range f.Design {
		if name == "device" { // which must open no file
			continue
		}
		if err := design.Change(name, value); err != nil {
			return arch.Spec{}, err
		}
	}
	if design.Device = f.Device; design.Hardware != arch.Analog {
		design.Device = device.Default()
	} else if f.Device != nil {
		if err := f.Device.Validate(); err != nil {
			return arch.Spec{}, err
		}
		f.Device.Key = f.Design["device"]
	}
	if len(f.Columns) == 0 || !f.Scaling.valid(len(f.Columns)) {
		return arch.Spec{}, errors.New("its scaling does not fit its columns")
	}
	return f.Scaling.Fit(design, math.MaxInt32, len(f.Columns), f.Unit)
}

func (f fileV1) build() (*Model, error) {
	spec, err := f.spec()
	misplaced := func(c Column) bool { return c.Number < 1 || c.Number > f.Width }
	switch {
	case err != nil:
		return nil, err
	case len(f.Stages) != spec.Topology.Stages() || f.Cues < 0:
		return nil, errors.New("its stages are not those of its design")
	case slices.ContainsFunc(f.Columns, misplaced):
		return nil, errors.New("a column lies outside its file")
	case (f.Classifier == nil) != (f.Labels == nil) || f.Classifier != nil && !f.Classifier.Valid(len(f.Labels)):
		return nil, errors.New("its classifier does not fit its labels")
	}
	net, err := datapath.NewNetwork(spec, f.Seed)
	if err != nil {
		return nil, err
	}
	net.Cues = f.Cues
	var shrinkage []float32
	for stage, s := range f.Stages {
		if err := s.restore(net, stage); err != nil {
			return nil, fmt.Errorf("in stage %d, %w", stage, err)
		}
		shrinkage = append(shrinkage, s.Shrinkage)
	}
	return &Model{
		Net: net, Codebook: net.Codebook(shrinkage), Arch: f.Design["arch"], Scaling: f.Scaling, Schema: f.Schema,
		Reading: f.Reading, Labels: f.Labels, Classifier: f.Classifier, Trained: f.Trained,
	}, nil
}

func (s stageV1) restore(net *arch.Network, stage int) error {
	switch cells := len(net.Wins[stage]); {
	case !maps.Equal(s.Formats, formatsOf(net.Spec, stage)):
		return errors.New("the formats are not those of the design")
	case len(s.Counts) != cells || slices.Min(s.Counts) < 1 || slices.Max(s.Counts) > net.Spec.FullCount(stage):
		return fmt.Errorf("it needs %d counts, from 1 to %d", cells, net.Spec.FullCount(stage))
	case net.Bias != nil && len(s.Biases) != cells:
		return fmt.Errorf("it needs %d biases", cells)
	}
	if net.Wins[stage] = s.Counts; net.Bias != nil {
		net.Bias[stage] = s.Biases
	}
	return net.Path.SetState(stage, arch.State{Stored: slices.Concat(s.Weights...), Dither: s.Dither})
}
