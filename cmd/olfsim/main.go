// Olfsim simulates a multistage vector quantizer on low-precision and noisy hardware.
// See the README, or run olfsim --help.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/olfsim/olfsim/experiments/report"
)

// The exit codes besides 0.
const (
	exitFailed    = 1
	exitWrongCall = 2
)

func main() {
	// Small runs leave much garbage and little else, so Go would collect it far too often.
	// This is never touched, so it takes no memory.
	ballast := make([]byte, 16<<20)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends even a blocked read
	code := run(ctx, os.Args, os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(code)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	err := newApp(stdout, stderr).RunContext(ctx, args)
	if err == nil || errors.Is(err, errNothingToShow) {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	say(stderr, "olfsim: ", err.Error())
	_, wrongCall := errors.AsType[usageError](err)
	if _, unknownTopic := errors.AsType[cli.ExitCoder](err); wrongCall || unknownTopic {
		return exitWrongCall
	}
	return exitFailed
}

// say writes a line to standard error, where a failure has nowhere to be reported.
func say(stderr io.Writer, prefix, text string) {
	_, _ = fmt.Fprintln(stderr, prefix+report.Printable(text))
}

// usageError is a fault in the command line, not in the data.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func newApp(stdout, stderr io.Writer) *cli.App {
	app := &cli.App{
		Name:      "olfsim",
		Usage:     "find how few bits, and how much noise, a learning quantizer can stand on your data",
		UsageText: "olfsim COMMAND [flags]",
		Version:   version(),
		Description: "Start with olfsim sweep, which has data of its own; add --data FILE for yours.\n" +
			"olfsim COMMAND --help gives a command's flags, and an example.",
		Commands: []*cli.Command{
			sweepCommand(), compareCommand(), optimizeCommand(), rangesCommand(), trainCommand(), evalCommand(), encodeCommand(), decodeCommand(),
			classifyCommand(), traceCommand(), exportCommand(), costCommand(), deviceCommand(), yieldCommand(),
			featuresCommand(), reproduceCommand(), calcCommand(), completionCommand(),
		},
		Writer: stdout, ErrWriter: stderr,
		OnUsageError:   wrongFlag,
		ExitErrHandler: func(*cli.Context, error) {},
		Action: func(c *cli.Context) error {
			if c.Args().Present() {
				return usagef("there is no command %q; see olfsim --help", c.Args().First())
			}
			return cli.ShowAppHelp(c)
		},
	}
	for _, command := range app.Commands {
		command.OnUsageError, command.Before, command.HideHelpCommand = wrongFlag, refuseArguments, true
		command.UsageText = "olfsim " + command.Name + " [flags]"
	}
	return app
}

// version is the module's, which the go command records when it builds from a tag or a checkout.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func wrongFlag(c *cli.Context, err error, _ bool) error {
	text := strings.Replace(err.Error(), "flag provided but not defined: -", "there is no flag --", 1)
	text = strings.Replace(text, "flag needs an argument: -", "a value must follow --", 1)
	return usagef("%s; see %s --help", text, c.Command.HelpName)
}

// refuseArguments matters because the parser takes every flag after a stray word for an argument.
func refuseArguments(c *cli.Context) error {
	if c.Args().Present() {
		return usagef("%q belongs to no flag; name files with --data, put a pattern such as *.csv in quotes, and write lists without spaces", c.Args().First())
	}
	return nil
}
