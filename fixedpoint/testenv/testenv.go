// Package testenv serves the project's own tests. It finds what they need outside the module,
// and skips them with a reason where that is absent.
package testenv

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Root returns the module's top folder.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, missing := os.Stat(filepath.Join(dir, "go.mod")); missing == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	tb.Fatal("not inside the module:", err)
	return ""
}

// Shared returns the path of a file in the folder "shared" beside the module, which holds the
// public data sets and reference results.
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(Root(tb), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("needs ../shared/%s", name)
	}
	return path
}

// Tool returns the path of a program.
func Tool(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		tb.Skipf("needs %s", name)
	}
	return path
}

// Output runs a program with some more environment variables, and returns its standard output.
func Output(tb testing.TB, env []string, program string, args ...string) string {
	tb.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(tb.Context(), program, args...)
	command.Env, command.Stderr = append(os.Environ(), env...), &stderr
	out, err := command.Output()
	if err != nil {
		tb.Fatalf("%v: %v\n%s", command, err, &stderr)
	}
	return string(out)
}

// BuildCLI builds the olfsim command under some more environment variables, and returns its path.
func BuildCLI(tb testing.TB, env ...string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "olfsim.exe")
	Output(tb, env, Tool(tb, "go"), "build", "-o", path, "github.com/olfsim/olfsim/cmd/olfsim")
	return path
}

// Check tests a property on the same random cases every time; -rapid.seed picks others.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == seed.DefValue {
		if err := errors.Join(seed.Value.Set("1"), flag.Set("rapid.nofailfile", "true")); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
