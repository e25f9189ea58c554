package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/olfsim/olfsim/analogsim/circuit"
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
			textFlag(category, "device", device.Published+", or a device `FILE`", "pcm"),
			textFlag(category, "targets", "`LIST` of levels to program, in the device's unit", "five up to full scale"),
			textFlag(category, "times", "`LIST` of seconds since programming", "the earliest that the model allows"),
			textFlag(category, "pulses", "send `N` pulses up, 2N down and N up, in place of --targets", ""),
			&cli.GenericFlag{Category: category, Name: "set", Usage: "a parameter of the device, as drift=off; repeat it for others", Value: new(list)},
			textFlag(category, "cells", "`N` cells for each row", strconv.Itoa(defaultCells)+", or a hundredth with --pulses"),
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
	seed, out, cells, times, changes := readSeed(r), readOutput(r), defaultCells, []float64{d.Earliest()}, circuit.Changes{}
	read(r, "set", &changes, func(text string) (circuit.Changes, error) {
		return circuit.ParseChanges(strings.ReplaceAll(text, ",", "+"))
	})
	if d = changes.Values(d, 0).Device(d); c.IsSet("pulses") {
		return showStaircase(r, d, seed, out)
	}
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

func showStaircase(r *flagReader, d *device.Device, seed uint64, out output) error {
	pulses, cells := 1, defaultCells/100
	read(r, "pulses", &pulses, parseCount)
	read(r, "cells", &cells, parseCount)
	r.require(!r.IsSet("targets") && !r.IsSet("times"), "--pulses goes with neither --targets nor --times")
	if r.require(cells <= maxDeviceReads/4/max(pulses, 1), fmt.Sprintf("that is over %d pulses in all; use fewer --cells or --pulses", maxDeviceReads)); r.err != nil {
		return r.err
	}
	stairs, err := d.Staircase(pulses, cells, seed)
	if err != nil {
		return err
	}
	return out.show(r.Context, report.Staircase(d, stairs, cells, seed))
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
