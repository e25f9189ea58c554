package data

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// StandardStream is the path of standard input, or of standard output.
const StandardStream = "-"

// dataExtensions tells a folder's data from its other files.
var dataExtensions = []string{".csv", ".tsv", ".dat", ".data", ".fvecs", ".npy", ".wav", ".libsvm", ".svm"}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Files returns the files that some paths stand for, as [NewReader] takes them, and their size in bytes.
func Files(paths []string) (files []string, size int64, err error) {
	for _, path := range paths {
		named, err := expandPath(path)
		if err != nil {
			return nil, 0, err
		}
		files = append(files, named...)
	}
	if len(files) == 0 {
		return nil, 0, errors.New("there is no file to read")
	}
	for _, path := range files {
		if info, err := os.Stat(path); err == nil {
			size += info.Size()
		}
	}
	return files, size, nil
}

// expandPath takes a name as it stands wherever it can, since names may hold commas and brackets.
func expandPath(path string) ([]string, error) {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return filesIn(path)
	case err == nil || path == StandardStream:
		return []string{path}, nil
	case strings.Contains(path, ","):
		files, _, err := Files(strings.Split(path, ","))
		return files, err
	}
	if matches, _ := filepath.Glob(path); matches != nil {
		return matches, nil
	}
	return nil, cannotOpen(path, err)
}

func filesIn(folder string) (files []string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, cannotOpen(folder, err)
	}
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && slices.Contains(dataExtensions, extension(entry.Name())) {
			files = append(files, filepath.Join(folder, entry.Name()))
		}
	}
	if files == nil {
		return nil, fmt.Errorf("the folder %s has no file that ends in %s; name the files themselves", folder, strings.Join(dataExtensions, " "))
	}
	return files, nil
}

func cannotOpen(path string, err error) error {
	return fmt.Errorf("cannot open %s: %w", path, cause(err))
}

// cause drops the path from an error, for messages that have it already.
func cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

// File is an open file or pipe.
type File struct {
	io.Reader
	Name string // what to call it in messages
	own  *os.File
}

// Open opens a file to read, or standard input.
func Open(path string) (*File, error) {
	if path == StandardStream {
		return &File{Reader: os.Stdin, Name: "standard input"}, nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, cannotOpen(path, err)
	}
	return &File{Reader: f, Name: path, own: f}, nil
}

// Close closes the file. Since it was only read, nothing can be lost.
func (f *File) Close() {
	if f.own != nil {
		_ = f.own.Close()
	}
}
