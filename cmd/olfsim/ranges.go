package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/experiments/report"
)

func rangesCommand() *cli.Command {
	return &cli.Command{
		Name:  "ranges",
		Usage: "show the range of every signal in the fixed datapath, and suggest formats",
		Description: "Trains one design once, and records what its signals hold. For example:\n\n" +
			"  olfsim ranges --bits 6 --q weight@3=s5.5",
		Flags:  slices.Concat(dataFlags(), designFlags("Design", nil), []cli.Flag{seedFlag(), formatFlag()}),
		Action: showRanges,
	}
}

func showRanges(c *cli.Context) error {
	r := &flagReader{Context: c}
	source, point, seed, out := readSource(r), readDesign(r), readSeed(r), readOutput(r)
	r.require(point.Hardware == arch.Fixed, "only --hw fixed has signals with formats")
	if r.err != nil {
		return r.err
	}
	task, err := load(c, source)
	if err != nil {
		return err
	}
	spec, err := task.Fit(c.Context, point.Design)
	if err != nil {
		return err
	}
	ranges, err := task.Ranges(c.Context, spec, seed)
	if err != nil {
		return err
	}
	return out.show(c, report.Ranges(task, spec, ranges))
}
