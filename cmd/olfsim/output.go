package main

import (
	"github.com/urfave/cli/v2"

	"github.com/olfsim/olfsim/experiments/report"
)

func formatFlag() cli.Flag {
	return textFlag("Output", "format", "`FORMAT`: table, csv, json or md", "table")
}

func readFormat(r *flagReader) report.Format {
	format := report.Table
	read(r, "format", &format, report.ParseFormat)
	return format
}

func show(c *cli.Context, r report.Report, format report.Format) error {
	if err := r.Write(c.App.Writer, format); err != nil {
		return err
	}
	for _, note := range r.Notes {
		say(c.App.ErrWriter, "note: ", note)
	}
	return nil
}
