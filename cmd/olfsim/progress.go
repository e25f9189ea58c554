package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/urfave/cli/v2"
	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// progress is a bar on standard error, if that is a terminal. A failure to draw it is no reason
// to stop the work, so its errors are dropped.
type progress struct {
	stderr io.Writer
	what   string
	bar    *progressbar.ProgressBar // nil until there is something to show
}

func newProgress(c *cli.Context, what string) *progress {
	return &progress{stderr: c.App.ErrWriter, what: what}
}

func (p *progress) update(done, total int) {
	if p.bar == nil && isTerminal(p.stderr) {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.stderr), progressbar.OptionSetDescription(p.what),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
	}
	if p.bar == nil {
		return
	}
	if total != p.bar.GetMax() {
		p.bar.ChangeMax(total)
	}
	_ = p.bar.Set(done)
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
