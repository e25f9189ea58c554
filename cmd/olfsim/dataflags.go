package main

import (
	"github.com/urfave/cli/v2"

	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments"
	"github.com/olfsim/olfsim/experiments/data"
)

func dataFlags() []cli.Flag {
	const category = "Data"
	return []cli.Flag{
		textFlag(category, "data", "`FILE` to train on: delimited text or .fvecs", "synthetic vowels"),
		textFlag(category, "test", "`FILE` to test on", "a fifth of --data"),
		textFlag(category, "label", "`COLUMN` of class labels, by name or by number from 1", ""),
		textFlag(category, "scale", "`HOW` readings are brought into range: peak, zscore, sphere or none", "peak; sphere for the synthetic vowels"),
		textFlag(category, "split", "`HOW` the fifth is held out: tail, random or group:COLUMN", "tail with labels, else random"),
		textFlag(category, "decimal", "decimal `MARK` of text files: point or comma", "from the first rows"),
	}
}

func readSource(r *flagReader) (s experiments.Source) {
	read(r, "data", &s.Train, parseText)
	read(r, "test", &s.Test, parseText)
	read(r, "label", &s.Options.Label, parseText)
	read(r, "decimal", &s.Options.Decimal, data.ParseDecimal)
	read(r, "scale", &s.Scale, model.ParseScale)
	read(r, "split", &s.Split, func(text string) (kind data.SplitKind, err error) {
		kind, s.Options.Group, err = data.ParseSplit(text)
		return kind, err
	})
	for _, name := range []string{"test", "label", "split", "decimal"} {
		r.require(r.IsSet("data") || !r.IsSet(name), "--"+name+" needs a file to train on; name one with --data")
	}
	r.require(!r.IsSet("test") || !r.IsSet("split"), "--split holds out part of --data, so it cannot go with --test")
	return s
}
