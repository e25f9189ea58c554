package model

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/olfsim/olfsim/analogsim/device"
	"github.com/olfsim/olfsim/arch"
)

// What a model's file says it is.
const (
	fileFormat  = "olfsim model"
	FileVersion = 1
)

// fileV1 is version 1 of the file. Users keep such files, and their checksums are of this struct
// as JSON, so it may only gain fields that are left out when empty.
type fileV1 struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	SHA256  string `json:"sha256"`

	Design map[string]string `json:"design"`
	Device *device.Device    `json:"device,omitempty"` // whole, so that the model outlives its file
	Seed   uint64            `json:"seed,string"`
	Cues   int               `json:"cues"`
	Unit   float64           `json:"unit"`

	Schema
	Reading Reading `json:"reading"`
	Scaling Scaling `json:"scaling"`
	Trained Summary `json:"trained"`

	Stages     []stageV1        `json:"stages"`
	Labels     []string         `json:"labels,omitempty"`
	Classifier *arch.Classifier `json:"classifier,omitempty"`
}

type stageV1 struct {
	Formats   map[string]string `json:"formats,omitempty"`
	Weights   [][]float64       `json:"weights"`
	Counts    []uint32          `json:"counts"`
	Biases    []float32         `json:"biases,omitempty"`
	Dither    uint32            `json:"dither,omitempty"`
	Shrinkage float32           `json:"shrinkage"`
}

// swapChecksum relies on the checksum coming before any text of the user's.
func swapChecksum(text []byte, from, to string) []byte {
	return bytes.Replace(text, []byte(`"sha256":"`+from), []byte(`"sha256":"`+to), 1)
}

func checksumOf(canonical []byte) string {
	// Bytes that are not UTF-8 are written as this escape, but once read back as the character itself.
	sum := sha256.Sum256(bytes.ReplaceAll(canonical, []byte(`\ufffd`), []byte("\ufffd")))
	return hex.EncodeToString(sum[:])
}

func formatsOf(spec arch.Spec, stage int) map[string]string {
	if spec.Formats == nil {
		return nil
	}
	formats := map[string]string{}
	for _, signal := range arch.Signals() {
		formats[signal.String()] = spec.Formats[stage][signal].String()
	}
	return formats
}

// Write writes the model's file.
func (m *Model) Write(w io.Writer) error {
	spec := m.Net.Spec
	f := fileV1{
		Format: fileFormat, Version: FileVersion, Design: spec.Texts(), Seed: m.Net.Seed, Cues: m.Net.Cues, Unit: spec.Unit,
		Schema: m.Schema, Reading: m.Reading, Scaling: m.Scaling, Trained: m.Trained, Labels: m.Labels, Classifier: m.Classifier,
	}
	f.Design["arch"] = cmp.Or(m.Arch, f.Design["arch"])
	if spec.Hardware == arch.Analog {
		f.Device, f.Design["device"] = spec.Device, filepath.Base(spec.Device.Key)
	}
	for stage := range spec.Topology.Stages() {
		state := m.Net.Path.State(stage)
		s := stageV1{
			Formats: formatsOf(spec, stage), Weights: slices.Collect(slices.Chunk(state.Stored, spec.Dim)),
			Counts: m.Net.Wins[stage], Dither: state.Dither, Shrinkage: m.Codebook.Shrinkage[stage],
		}
		if m.Net.Bias != nil {
			s.Biases = m.Net.Bias[stage]
		}
		f.Stages = append(f.Stages, s)
	}
	canonical, err := json.Marshal(f)
	if err != nil {
		return fmt.Errorf("the model cannot be saved: %w", err)
	}
	_, err = w.Write(append(swapChecksum(canonical, "", checksumOf(canonical)), '\n'))
	return err
}
