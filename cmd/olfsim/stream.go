package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/olfsim/olfsim/experiments"
	"github.com/olfsim/olfsim/experiments/data"
)

func readingsFlag() cli.Flag {
	return filesFlag("data", "`FILES` of readings, or - for standard input", "")
}
func codesFlag() cli.Flag {
	return filesFlag("codes", "`FILE` that olfsim encode wrote, or - for standard input", "")
}

func rowsFlag(aliases ...string) cli.Flag {
	return &cli.StringFlag{
		Category: outputCategory, Name: "out", Aliases: aliases,
		Usage: "`FILE` to write: .csv, .tsv, .npy or .fvecs", DefaultText: "CSV on standard output",
	}
}

func encodeCommand() *cli.Command {
	return streamCommand(&cli.Command{
		Name: "encode", Usage: "turn readings into codes, one integer a stage",
		Description: "It never learns, and takes any number of rows. For example:\n\n" +
			"  olfsim encode --model model.json --data log.csv --out codes.csv",
		Flags: append(readingFlags(), readingsFlag(), rowsFlag("codes")),
	}, (*experiments.Stream).CodeShape, (*experiments.Stream).Encode)
}

func decodeCommand() *cli.Command {
	return streamCommand(&cli.Command{
		Name: "decode", Usage: "turn codes back into readings",
		Description: "Any prefix of the codes gives a coarser answer. For example:\n\n" +
			"  olfsim decode --model model.json --codes codes.csv --stages 1",
		Flags: []cli.Flag{codesFlag(), rowsFlag()},
	}, (*experiments.Stream).ReadingShape, (*experiments.Stream).Decode)
}

func classifyCommand() *cli.Command {
	return streamCommand(&cli.Command{
		Name: "classify", Usage: "give a label to each row of readings, or of codes",
		Description: "The model must have been trained with labels. For example:\n\n" +
			"  olfsim classify --model model.json --data log.csv",
		Flags: append(readingFlags(), readingsFlag(), codesFlag(), rowsFlag()),
	}, (*experiments.Stream).LabelShape, (*experiments.Stream).Classify)
}

func streamCommand(command *cli.Command, shape func(*experiments.Stream) data.Shape, run func(*experiments.Stream, context.Context, data.Row) error) *cli.Command {
	command.Flags = slices.Concat(command.Flags, []cli.Flag{modelFlag(), textFlag(modelCategory, "stages", "use only the first `N` stages", "all")})
	command.Action = func(c *cli.Context) error {
		r := &flagReader{Context: c}
		s := &experiments.Stream{Data: readFiles(r, "data"), Codes: readFiles(r, "codes")}
		r.require((s.Data == nil) != (s.Codes == nil), "name one input; see "+c.Command.HelpName+" --help")
		path := cmp.Or(readDestination(r, "out"), data.StandardStream)
		read(r, "stages", &s.Stages, parseCount)
		s.Model = readModel(r)
		if s.Options = readOptions(r, s.Model.Reading); r.err != nil {
			return r.err
		}
		if r.check(s.Validate()); r.err == nil {
			r.check(data.CheckOutput(path, shape(s)))
		}
		if r.err != nil {
			return r.err
		}
		bar := newProgress(c, c.Command.Name)
		if path != data.StandardStream || !isTerminal(c.App.Writer) {
			s.Options.Progress = bar.update
		}
		err := data.WriteRows(path, c.App.Writer, shape(s), func(write data.Row) error { return run(s, c.Context, write) })
		if bar.clear(); err == nil {
			showNotes(c, s.Notes)
		}
		return err
	}
	return command
}
