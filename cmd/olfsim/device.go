package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/olfsim/olfsim/analogsim/device"
	"github.com/olfsim/olfsim/experiments/report"
)

const (
	defaultCells   = 100_000
	maxDeviceReads = 100_000_000
)

func deviceCommand() *cli.Command {
	const category = "Device"
	return &cli.Command{
		Name:  "device",
		Usage: "show what an analog memory cell reads back, by target and time",
		Description: "Programs many cells to each target, and reads them. For example:\n\n" +
			"  olfsim device --device pcm --targets 1,5 --times 20,3600",
		Flags: []cli.Flag{
			textFlag(category, "device", "pcm, reram, sonos, or a device `FILE`", "pcm"),
			textFlag(category, "targets", "`LIST` of levels to program, in the device's unit", "five up to full scale"),
			textFlag(category, "times", "`LIST` of seconds since programming", "the earliest that the model allows"),
			textFlag(category, "cells", "`N` cells for each row", strconv.Itoa(defaultCells)),
			seedFlag(), formatFlag(), plotFlag("the response"),
		},
		Action: showDevice,
	}
}

func showDevice(c *cli.Context) error {
	r := &flagReader{Context: c}
	d, err := device.Load(cmp.Or(c.String("device"), "pcm"))
	if r.check(err); err != nil {
		return r.err
	}
	seed, out, cells, times := readSeed(r), readOutput(r), defaultCells, []float64{d.Earliest()}
	var targets []float64
	for fifths := 1.0; fifths <= 5; fifths++ {
		targets = append(targets, d.FullScale*fifths/5)
	}
	read(r, "targets", &targets, parseNumbers)
	read(r, "times", &times, parseNumbers)
	read(r, "cells", &cells, parseCount)
	rows := len(targets) * len(times)
	if r.require(cells <= maxDeviceReads/rows, fmt.Sprintf("that is over %d reads; use fewer --cells, --targets or --times", maxDeviceReads)); r.err != nil {
		return r.err
	}
	responses := make([]device.Response, rows)
	for i := range responses {
		responses[i], err = d.Respond(targets[i/len(times)], times[i%len(times)], cells, seed)
		if err := cmp.Or(err, c.Err()); err != nil {
			return err
		}
	}
	return out.show(c, report.Device(d, responses, cells, seed))
}

// parseNumbers returns a list's numbers in order, each once.
func parseNumbers(text string) (numbers []float64, err error) {
	for item := range strings.SplitSeq(text, ",") {
		number, err := strconv.ParseFloat(strings.TrimSpace(item), 64)
		if err != nil {
			return nil, fmt.Errorf("%q is not a number", item)
		}
		numbers = append(numbers, number)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers), nil
}
