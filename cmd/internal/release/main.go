// Release builds an archive of olfsim for each system, with its manual and licences.
// Run it from the top of a checkout: go run ./cmd/internal/release
package main

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/olfsim/olfsim/experiments/data"
)

const program = "./cmd/olfsim"

func main() {
	out := flag.String("out", "dist", "the folder for the archives")
	targets := flag.String("targets", "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64", "the systems to build for")
	flag.Parse()
	for target := range strings.FieldsSeq(*targets) {
		path, err := release(target, *out)
		if err != nil {
			log.Fatalf("%s: %v", target, err)
		}
		fmt.Println(path)
	}
}

func release(target, out string) (path string, err error) {
	system, processor, _ := strings.Cut(target, "/")
	stage, err := os.MkdirTemp("", "olfsim")
	if err != nil {
		return "", err
	}
	defer func() { err = cmp.Or(err, os.RemoveAll(stage)) }()
	name := "olfsim-" + system + "-" + processor
	if err := gather(filepath.Join(stage, name), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0"); err != nil {
		return "", err
	}
	path, pack := filepath.Join(out, name+".tar.gz"), packTar
	if system == "windows" {
		path, pack = filepath.Join(out, name+".zip"), packZip
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return "", err
	}
	return path, data.WriteBytes(path, func(w io.Writer) error { return pack(w, os.DirFS(stage)) })
}

// gather fills a folder. The manual's links lead to the examples of devices and technologies.
func gather(dir string, env ...string) error {
	if _, err := goTool(env, "build", "-trimpath", "-ldflags=-s", "-o", dir+string(filepath.Separator), program); err != nil {
		return err
	}
	modules, err := goTool(env, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", program)
	for _, pattern := range []string{"*.md", "LICENSE", "docs/*.md", "analogsim/device/published/*", "arch/cost/tech/*", "experiments/example_test.go"} {
		err = cmp.Or(err, copyFiles(".", pattern, dir))
	}
	for line := range strings.Lines(modules) {
		module, from, _ := strings.Cut(strings.TrimSpace(line), " ")
		err = cmp.Or(err, copyFiles(from, "LICEN[CS]E*", filepath.Join(dir, "licences", module)))
	}
	return err
}

func goTool(env []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := command.Output()
	return string(out), err
}

func copyFiles(from, pattern, to string) error {
	names, err := fs.Glob(os.DirFS(from), pattern)
	for _, name := range names {
		text, readErr := os.ReadFile(filepath.Join(from, name))
		path := filepath.Join(to, name)
		err = cmp.Or(err, readErr, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, text, 0o666))
	}
	return err
}

func packTar(w io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
