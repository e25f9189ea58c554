package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is a bar on standard error, if that is a terminal. A failure to draw it is no reason
// to stop the work, so its errors are dropped.
type progress struct {
	bar *progressbar.ProgressBar
}

func newProgress(stderr io.Writer) progress {
	if f, ok := stderr.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		return progress{}
	}
	return progress{progressbar.NewOptions(1, progressbar.OptionSetWriter(stderr), progressbar.OptionSetDescription("training"),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())}
}

func (p progress) update(done, total int) {
	if p.bar == nil {
		return
	}
	if total != p.bar.GetMax() {
		p.bar.ChangeMax(total)
	}
	_ = p.bar.Set(done)
}

func (p progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
