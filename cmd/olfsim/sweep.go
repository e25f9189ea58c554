package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/olfsim/olfsim/experiments"
	"github.com/olfsim/olfsim/experiments/report"
)

func sweepCommand() *cli.Command {
	s := studyCommand{grid: experiments.Grid{"hw": "fixed,noise", "bits": "2..12"}, seeds: 8, report: report.Sweep, choice: report.SweepChoice}
	view := report.DefaultView()
	return &cli.Command{
		Name:  "sweep",
		Usage: "show error against word length and rescaling, and say how few bits will do",
		Description: "Trains every design of a grid with several seeds, beside floating point. For example:\n\n" +
			"  olfsim sweep --hw fixed --bits 4..10 --rescale none,shift",
		Flags: s.flags(
			plotFlag("error against bits"), techFlag(),
			switchFlag(costCategory, "cost", "put each circuit's estimated cost beside its error"),
			textFlag(outputCategory, "max-loss", "`PERCENT` of extra error that still counts as close to floating point", fmt.Sprint(view.MaxLoss)),
			textFlag(outputCategory, "max-class-loss", "percentage `POINTS` of extra wrong labels that still count as close to floating point", fmt.Sprint(view.MaxClassLoss)),
		),
		Action: s.action,
	}
}
