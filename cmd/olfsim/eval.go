package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments"
	"github.com/olfsim/olfsim/experiments/data"
	"github.com/olfsim/olfsim/experiments/report"
)

func evalCommand() *cli.Command {
	const learning = "Learning in the field"
	return &cli.Command{
		Name:  "eval",
		Usage: "measure a model on a file, frozen or while it goes on learning",
		Description: "Reads the file as the training data was read. For example:\n\n" +
			"  olfsim eval --model model.json",
		Flags: slices.Concat(readingFlags(), labelFlags(), chipFlags("On an analog chip (each but the seed takes a list)"), []cli.Flag{
			filesFlag("data", "`FILES` to test on", "the synthetic test vowels"),
			filesFlag("train", "`FILES` to take nearest neighbours from", "the other rows of --data"),
			modelFlag(), formatFlag(), plotFlag("the cells, or the error over time,"), reportFlag(),
			switchFlag(learning, "learn", "test each row and then learn from it, in order, beside the frozen model"),
			textFlag(learning, "alpha", "learning `RATE` for --learn", "that at which training ended"),
			textFlag(learning, "out", "`FILE` to save the model in, as it then is", ""),
		}),
		Action: evaluate,
	}
}

func evaluate(c *cli.Context) error {
	r := &flagReader{Context: c}
	path, out, alpha := readDestination(r, "out"), readOutput(r), 0.0
	read(r, "alpha", &alpha, arch.ParseAlpha)
	r.require(c.Bool("learn") || !c.IsSet("alpha") && !c.IsSet("out"), "--alpha and --out need --learn")
	r.require(c.Bool("learn") || out.plot != data.StandardStream, "without --learn, eval draws its pictures only in a file")
	r.require(path != data.StandardStream, "--out needs a file")
	m := readModel(r)
	requireRows(r, m, "test on")
	options, chips := readOptions(r, m.Reading), readChips(r, m, false)
	if r.err != nil {
		return r.err
	}
	set, err := loadCues(r, m, "data", options)
	if err != nil {
		return err
	}
	var results []experiments.Result
	if chips.Points != nil {
		if results, err = chips.RunChips(c.Context, m, set); err != nil {
			return err
		}
	}
	if len(results) > 1 && !c.Bool("learn") && out.plot == "" {
		return out.show(c, report.Chips(m, experiments.NewTestSet(m, set), results))
	}
	if m, err = onChip(m, chips); err != nil {
		return err
	}
	e, err := evaluateBesideTraining(r, m, set, options)
	if err != nil {
		return err
	}
	if results != nil {
		e.Ideal = results[0].Ideal
	}
	return showEvaluation(c, m, e, alpha, out, path)
}

// showEvaluation first lets the model learn, if it is to, and saves it under a path that is not empty.
func showEvaluation(c *cli.Context, m *model.Model, e experiments.Evaluation, alpha float64, out output, path string) (err error) {
	shown := report.Evaluation(m, e)
	if c.Bool("learn") {
		adaptation, err := experiments.Adapt(c.Context, m, e, alpha)
		if err != nil {
			return err
		}
		shown = report.Adaptation(m, e, adaptation)
	}
	if out.plot != "" || out.page != "" {
		err = addPortrait(c, &shown, e.Set, m)
	}
	if err == nil && path != "" {
		err = data.WriteBytes(path, m.Write)
	}
	if err != nil {
		return err
	}
	return out.show(c, shown)
}

func evaluateBesideTraining(r *flagReader, m *model.Model, set *data.Set, options data.Options) (e experiments.Evaluation, err error) {
	var train *data.Set
	if r.IsSet("train") {
		if train, err = loadCues(r, m, "train", options); err != nil {
			return e, err
		}
	}
	return experiments.Evaluate(r.Context.Context, m, set, train)
}
