package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/experiments/calc"
	"github.com/olfsim/olfsim/experiments/data"
	"github.com/olfsim/olfsim/experiments/report"
	"github.com/olfsim/olfsim/fixedpoint"
)

func calcCommand() *cli.Command {
	const one = "One operation"
	flags := []cli.Flag{
		textFlag(one, "op", "`NAME`: "+strings.Join(calc.Operations(), ", "), "cast"),
		textFlag(one, "a", "the first operand as a `NUMBER`: -0.1, 2.5e-3 or 1/3", ""),
		textFlag(one, "a-raw", "the first operand as a `RAW` value: -13, 0xf3 or 0b11110011", ""),
		textFlag(one, "a-fmt", "the first operand's `FORMAT`: s8.7, u16.4 or ti:Q3.12", "the result's"),
		textFlag(one, "b", "the second operand as a `NUMBER`; for shift, the places to the left", ""),
		textFlag(one, "b-raw", "the second operand as a `RAW` value", ""),
		textFlag(one, "b-fmt", "the second operand's `FORMAT`", "a's"),
		textFlag(one, "out-fmt", "the result's `FORMAT`", "one that loses nothing, or else a's"),
		textFlag(one, "rounding", "rounding `MODE`", "half-up"),
		textFlag(one, "overflow", "overflow `MODE`", "sat"),
		formatFlag(),
	}
	return &cli.Command{
		Name:  "calc",
		Usage: "convert a number to fixed point, or do one operation or a file of them",
		Description: "Shows each value, its raw integer, its bits and its error. For example:\n\n" +
			"  olfsim calc --op mul --a 0.1 --b -0.75 --a-fmt s8.7 --out-fmt s8.7",
		Flags: append(slices.Clone(flags), seedFlag(),
			textFlag("Many operations", "batch", "`FILE`, or - for standard input, with the columns op a_fmt a_raw b_fmt b_raw out_fmt rounding overflow", "")),
		Action: func(c *cli.Context) error {
			r := &flagReader{Context: c}
			bits := random.New(readSeed(r), random.Dither).Reader()
			if !c.IsSet("batch") {
				return calculateOne(r, bits)
			}
			for _, flag := range flags {
				r.require(!c.IsSet(flag.Names()[0]), "--"+flag.Names()[0]+" cannot go with --batch, whose file says it all")
			}
			return calculateBatch(r, bits)
		},
	}
}

func calculateOne(r *flagReader, bits func() uint32) error {
	request := calc.Request{Operation: "cast", To: fixedpoint.Target{Random: bits}}
	read(r, "op", &request.Operation, parseText)
	for i, operand := range []*calc.Operand{&request.A, &request.B} {
		name := "ab"[i : i+1]
		read(r, name, &operand.Number, parseText)
		read(r, name+"-raw", &operand.Raw, parseText)
		read(r, name+"-fmt", &operand.Format, fixedpoint.ParseFormat)
	}
	read(r, "out-fmt", &request.To.Format, fixedpoint.ParseFormat)
	read(r, "rounding", &request.To.Rounding, fixedpoint.ParseRounding)
	read(r, "overflow", &request.To.Overflow, fixedpoint.ParseOverflow)
	r.require(r.IsSet("a") || r.IsSet("a-raw"), "give a number and a format, as in olfsim calc --a 0.1 --out-fmt s8.7")
	out := readOutput(r)
	steps, err := request.Do()
	if r.check(err); r.err != nil {
		return r.err
	}
	return out.show(r.Context, report.Calculation(steps))
}

func calculateBatch(r *flagReader, bits func() uint32) error {
	var path string
	if read(r, "batch", &path, parseText); r.err != nil {
		return r.err
	}
	in, err := data.Open(path)
	if err != nil {
		return err
	}
	defer in.Close()
	table, err := calc.Batch(r.Context.Context, in.Name, in, bits)
	if err == nil {
		_, err = r.App.Writer.Write(table)
	}
	return err
}
