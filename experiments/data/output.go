package data

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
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

// WriteFolder writes files, each atomically, by their paths within a folder that it makes if need be.
func WriteFolder(folder string, files map[string][]byte) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return fmt.Errorf("cannot write %s: %w", path, cause(err))
		}
		if err := WriteFile(path, func(f *os.File) error { _, err := f.Write(files[name]); return err }); err != nil {
			return err
		}
	}
	return nil
}

// IsAmong reports whether the file at path is one of some others, under any name.
func IsAmong(path string, files []string) bool {
	target, err := os.Stat(path)
	return err == nil && target.Mode().IsRegular() && slices.ContainsFunc(files, func(file string) bool {
		info, err := os.Stat(file)
		return err == nil && os.SameFile(target, info)
	})
}

// CheckFolder reports a path that cannot be written for want of its folder, or because it is one.
func CheckFolder(path string) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("cannot write %s: its folder is not there; make that first", path)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder; name a file", path)
	}
	return nil
}
