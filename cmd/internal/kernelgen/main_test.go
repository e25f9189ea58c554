package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join(testenv.Root(t), name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is stale (%v); run go generate ./...", name, err)
		}
	}
}
