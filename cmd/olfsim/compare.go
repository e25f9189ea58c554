package main

import (
	"github.com/urfave/cli/v2"

	"github.com/olfsim/olfsim/experiments"
	"github.com/olfsim/olfsim/experiments/report"
)

func compareCommand() *cli.Command {
	s := studyCommand{grid: experiments.Grid{"hw": "fixed,noise"}, seeds: 16, report: report.Comparison, choice: report.ComparisonChoice}
	return &cli.Command{
		Name:  "compare",
		Usage: "rank settings at one precision, and say which wins and by how much",
		Description: "Trains each setting with the same seeds, so that differences are paired. For example:\n\n" +
			"  olfsim compare --hw fixed --bits 6 --rescale shift --rounding nearest,stochastic",
		Flags:  s.flags(),
		Action: s.action,
	}
}
