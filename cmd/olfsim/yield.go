package main

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/olfsim/olfsim/experiments"
	"github.com/olfsim/olfsim/experiments/report"
)

const defaultChips = 1000

func yieldCommand() *cli.Command {
	view := report.DefaultView()
	return &cli.Command{
		Name:  "yield",
		Usage: "program a model into many analog chips, and say how many work and what limits them",
		Description: "Each seed is one chip. For example:\n\n" +
			"  olfsim yield --model model.json --device pcm --times 3600 --chips 200",
		Flags: slices.Concat(readingFlags(), labelFlags(), chipFlags("Chips (each but the seed takes a list)"), keepingFlags(), []cli.Flag{
			filesFlag("data", "`FILES` to test on", "the synthetic test vowels"), modelFlag(),
			textFlag(runsCategory, "chips", "make `N` chips, from --seed on", strconv.Itoa(defaultChips)), jobsFlag(),
			formatFlag(), plotFlag("the histogram"), reportFlag(), metricFlag(),
			textFlag(outputCategory, "max-loss", "`PERCENT` of extra error that a working chip may have", fmt.Sprint(view.MaxLoss)),
			textFlag(outputCategory, "max-class-loss", "under --metric error, the percentage `POINTS` of extra wrong labels that a working chip may have", fmt.Sprint(view.MaxClassLoss)),
			switchFlag(outputCategory, "per-seed", "in csv and json, give a row for each chip"),
		}),
		Action: showYield,
	}
}

func showYield(c *cli.Context) error {
	r := &flagReader{Context: c}
	out := readOutput(r)
	view, m := readView(r, out.format), readModel(r)
	r.require(view.Metric == experiments.MSE || !c.IsSet("max-loss"), "under --metric error the bound is --max-class-loss")
	r.require(view.Metric != experiments.MSE || !c.IsSet("max-class-loss"), "--max-class-loss needs --metric error")
	requireRows(r, m, "test on")
	options, study := readOptions(r, m.Reading), readChips(r, m, true)
	study.Seeds = defaultChips
	read(r, "chips", &study.Seeds, parseCount)
	read(r, "jobs", &study.Jobs, parseCount)
	keeper := readKeeper(r, study.Jobs)
	if r.check(study.Validate()); r.err != nil {
		return r.err
	}
	if err := keeper.showScript(c); err != nil {
		return err
	}
	set, err := loadCues(r, m, "data", options)
	if err != nil {
		return err
	}
	test := experiments.NewTestSet(m, set)
	if view.Metric == experiments.ClassError && !test.Labelled {
		return usagef("--metric error needs a model and rows that have labels")
	}
	var yields []experiments.Yield
	if err := keeper.run(c, "testing chips", &study, func() (err error) {
		yields, err = study.Yields(c.Context, m, set, view.Metric, view.Limit())
		return err
	}); err != nil {
		return err
	}
	return out.show(c, report.Yields(m, test, yields, view))
}
