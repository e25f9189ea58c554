package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/olfsim/olfsim/experiments/data"
	"github.com/olfsim/olfsim/experiments/paper"
	"github.com/olfsim/olfsim/experiments/report"
)

const paperSeeds = 6

func reproduceCommand() *cli.Command {
	return &cli.Command{
		Name:  "reproduce",
		Usage: "rerun the paper, and show each of its tables and claims beside our result",
		Description: "Its tables take the data unscaled, unless --scale is given; section 3.4 is on the unit sphere. For example:\n\n" +
			"  olfsim reproduce --seeds 2 --format md",
		Flags:  slices.Concat(dataFlags(), runFlags(paperSeeds), []cli.Flag{formatFlag(), plotFlag("section 3.4"), reportFlag()}),
		Action: reproduce,
	}
}

func reproduce(c *cli.Context) error {
	r := &flagReader{Context: c}
	options, out := paper.Options{Source: readSource(r), Study: readRuns(r, paperSeeds)}, readOutput(r)
	r.require(!slices.Contains(slices.Concat(options.Source.Train, options.Source.Test), data.StandardStream), "reproduce reads its data twice, so it needs files")
	if r.check(options.Study.Validate()); r.err != nil {
		return r.err
	}
	bar := newProgress(c, "training")
	options.Study.Progress = bar.update
	reproduction, err := paper.Reproduce(c.Context, options)
	if bar.clear(); err != nil {
		return err
	}
	return out.show(c, report.Reproduction(reproduction))
}
