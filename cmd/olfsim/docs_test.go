package main

import (
	"errors"
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

var update = flag.Bool("update", false, "rewrite the output that the docs show")

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n.*?```\n")
	// A command may go on over lines that end in a backslash. What follows it is its output.
	consoleStep = regexp.MustCompile("(?m)^\\$ ((?:.*\\\\\n)*.*)\n((?:(?:[^$`\n].*)?\n)*)")
)

// Every command in a console block of the docs must run, and print what the block shows after it,
// if anything. A page's commands share a folder, beside which the shared data lies.
func TestDocs(t *testing.T) {
	root := testenv.Root(t)
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			content, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			dir := pageFolder(t, string(content))
			current := consoleBlock.ReplaceAllStringFunc(string(content), func(block string) string {
				return consoleStep.ReplaceAllStringFunc(block, func(step string) string { return rerun(t, dir, step) })
			})
			if !*update {
				wantSameText(t, current, string(content))
			} else if err := os.WriteFile(page, []byte(current), 0o644); err != nil {
				t.Fatal(err)
			}
		})
	}
}

func pageFolder(t *testing.T, content string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "work")
	err := os.Mkdir(dir, 0o755)
	if strings.Contains(strings.Join(consoleBlock.FindAllString(content, -1), ""), "../shared") {
		err = errors.Join(err, os.Symlink(testenv.Shared(t, ""), filepath.Join(dir, "..", "shared")))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func rerun(t *testing.T, dir, step string) string {
	t.Helper()
	parts := consoleStep.FindStringSubmatch(step)
	command := exec.CommandContext(t.Context(), testenv.Tool(t, "bash"), "-o", "pipefail", "-c", parts[1])
	command.Dir = dir
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", parts[1], err, out)
	}
	if parts[2] == "" {
		return step
	}
	return "$ " + parts[1] + "\n" + string(out)
}

// The examples run in the order in which the help lists them, so that one can use another's files.
func TestHelpExamples(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	rerun(t, dir, "$ olfsim features --out log.csv\n")
	for _, command := range newApp(io.Discard, io.Discard).Commands {
		example := regexp.MustCompile(`(?m)^  (olfsim ` + command.Name + ` .*)$`).FindStringSubmatch(command.Description)
		if example == nil {
			t.Fatalf("%s has no example", command.Name)
		}
		rerun(t, dir, "$ "+example[1]+"\n")
	}
	const completing = `$ source olfsim.bash; COMP_WORDS=(olfsim sweep --ro); COMP_CWORD=2; _olfsim; echo "${COMPREPLY[@]}"` + "\n"
	wantSameText(t, rerun(t, dir, completing+"?\n"), completing+"--rounding\n")
}
