package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments/data"
)

func featuresCommand() *cli.Command {
	return &cli.Command{
		Name:  "features",
		Usage: "turn WAV files into rows of 32 spectral values, as the paper does",
		Description: "Writes a row for each file, with its name or a part of that as the label. For example:\n\n" +
			"  olfsim features --out log.csv\n\n" +
			"writes the synthetic vowels; add --data FOLDER --label-pattern '^[0-9]' for recordings of digits.",
		Flags: []cli.Flag{
			filesFlag("data", "WAV `FILES`, or a folder of them", "the synthetic training vowels"),
			textFlag(dataCategory, "label-pattern", "`REGEXP` whose first group, or else whole match, picks the label out of a file's name", ""),
			rowsFlag(),
		},
		Action: writeFeatures,
	}
}

func writeFeatures(c *cli.Context) (err error) {
	r := &flagReader{Context: c}
	files, path := readFiles(r, "data"), cmp.Or(readDestination(r, "out"), data.StandardStream)
	options := readOptions(r, model.Reading{LabelByFile: true})
	if r.check(data.CheckOutput(path, data.Shape{Columns: []string{"spectrum"}})); r.err != nil {
		return r.err
	}
	var set *data.Set
	if files == nil {
		set, _ = data.Vowels()
	} else if set, err = data.Load(c.Context, files, options); err != nil {
		return err
	}
	return set.Write(path, c.App.Writer)
}
