//go:build unix

package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

func TestCtrlCEndsALongSweepCleanly(t *testing.T) {
	// Opening a named pipe waits for its reader, which by then is listening for the signal.
	pipe := filepath.Join(t.TempDir(), "rows.csv")
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "olfsim", "sweep", "--data", pipe, "--arch", "flat:2", "--epochs", "1000000", "--seeds", "9999")
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := errors.Join(syscall.Mkfifo(pipe, 0o600), command.Start(),
		os.WriteFile(pipe, []byte("1,2\n5,1\n3,3\n2,8\n4,4\n"), 0), command.Process.Signal(os.Interrupt)); err != nil {
		t.Fatal(err)
	}
	if err := command.Wait(); command.ProcessState.ExitCode() != exitFailed || stdout.Len() > 0 || stderr.String() != "olfsim: interrupted\n" {
		t.Errorf("%v, with %q and %q", err, &stdout, &stderr)
	}
}
