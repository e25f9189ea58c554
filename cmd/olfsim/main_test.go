package main

import (
	"errors"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"olfsim": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"fails": fails},
	})
}

// fails is the script command "fails CODE TEXT ARGS...". It runs olfsim, and expects that exit
// code, no output, and one line on standard error that holds the text.
func fails(ts *testscript.TestScript, _ bool, args []string) {
	exit, failed := errors.AsType[*exec.ExitError](ts.Exec("olfsim", args[2:]...))
	if !failed || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit code %s", exit, args[0])
	}
	if message := ts.ReadFile("stderr"); ts.ReadFile("stdout") != "" || strings.Count(message, "\n") != 1 || !strings.Contains(message, args[1]) {
		ts.Fatalf("want only one line, with %q", args[1])
	}
}
