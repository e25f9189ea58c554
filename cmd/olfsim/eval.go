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
		Flags: slices.Concat(readingFlags(), labelFlags(), []cli.Flag{
			filesFlag("data", "`FILES` to test on", "the synthetic test vowels"),
			filesFlag("train", "`FILES` to take nearest neighbours from", "the other rows of --data"),
			modelFlag(), formatFlag(), plotFlag("the cells, or the error over time,"), reportFlag(),
			switchFlag(learning, "learn", "test each row and then learn from it, in order, beside the frozen model"),
			textFlag(learning, "alpha", "its learning `RATE`", "that at which training ended"),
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
	options := readOptions(r, m.Reading)
	if r.err != nil {
		return r.err
	}
	e, err := loadAndEvaluate(r, m, options)
	if err != nil {
		return err
	}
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

func loadAndEvaluate(r *flagReader, m *model.Model, options data.Options) (e experiments.Evaluation, err error) {
	ctx, bar := r.Context.Context, newProgress(r.Context, "reading")
	defer bar.clear()
	options.Progress = bar.update
	spareMemory(readFiles(r, "data"))
	var train *data.Set
	set, err := experiments.LoadCues(ctx, m, readFiles(r, "data"), options)
	if err == nil && r.IsSet("train") {
		train, err = experiments.LoadCues(ctx, m, readFiles(r, "train"), options)
	}
	if err != nil {
		return e, err
	}
	return experiments.Evaluate(ctx, m, set, train)
}
