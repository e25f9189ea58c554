package data

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// WriteFile writes a file atomically: unless write succeeds, whatever was at the path stays.
// A device or a pipe is written directly.
func WriteFile(path string, write func(*os.File) error) error {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	old, statErr := os.Stat(path)
	name, flags := fmt.Sprintf("%s.%d.part", path, os.Getpid()), os.O_WRONLY|os.O_CREATE|os.O_EXCL
	if statErr == nil && !old.Mode().IsRegular() {
		name, flags = path, os.O_WRONLY
	}
	mode := os.FileMode(0o666)
	if statErr == nil {
		mode = old.Mode().Perm()
	}
	f, err := os.OpenFile(name, flags, mode)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cause(err))
	}
	if err := write(f); err != nil || name == path {
		return errors.Join(err, f.Close(), discard(name, path))
	}
	if err = errors.Join(f.Sync(), f.Close()); err == nil {
		err = os.Rename(name, path)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Join(cause(err), discard(name, path)))
	}
	return nil
}

func discard(temporary, path string) error {
	if temporary == path {
		return nil
	}
	return os.Remove(temporary)
}

// WriteBytes is [WriteFile] for whatever can write itself.
func WriteBytes(path string, write func(io.Writer) error) error {
	return WriteFile(path, func(f *os.File) error { return write(f) })
}

// SameFile returns the first of some files that is the one at path, or "".
func SameFile(path string, files []string) string {
	target, err := os.Stat(path)
	for _, file := range files {
		if info, statErr := os.Stat(file); err == nil && statErr == nil && target.Mode().IsRegular() && os.SameFile(target, info) {
			return file
		}
	}
	return ""
}
