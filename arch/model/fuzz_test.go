package model

import (
	"io"
	"os"
	"testing"

	"github.com/olfsim/olfsim/arch"
)

// Past its checksum, which anyone can mend, a file must be refused or else work.
func FuzzBuild(f *testing.F) {
	for _, name := range []string{"v1-fixed.json", "v1-noise.json"} {
		text, err := os.ReadFile("testdata/" + name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		file, _ := parse(text)
		m, err := file.build()
		if err != nil {
			return
		}
		cues := arch.Vectors{Dim: len(m.Schema.Columns), Values: make([]float32, len(m.Schema.Columns))}
		codes, err := m.Encode(t.Context(), cues, 0)
		if err != nil || m.Write(io.Discard) != nil {
			t.Fatal(err)
		}
		if m.Codebook.Decode(cues.Values, codes.Cells, codes.Gains); m.Classifier != nil && int(m.Classifier.Classify(codes.Cells)) >= len(m.Labels) {
			t.Error("a label is out of range")
		}
	})
}
