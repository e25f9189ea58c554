package cost

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/olfsim/olfsim/arch/clocked"
	"github.com/olfsim/olfsim/arch/export"
)

// MaxSynthesisBits is the most storage that is given to Yosys, which takes minutes near it.
const MaxSynthesisBits = 1 << 18

// Library returns the path of osu018_stdcells.lib: $OLFSIM_LIBERTY, or where Debian puts it.
func Library() string {
	return cmp.Or(os.Getenv("OLFSIM_LIBERTY"), "/usr/share/qflow/tech/osu018/osu018_stdcells.lib")
}

// SynthesizedArea returns the area in µm² that Yosys gives a circuit in osu018, with flip-flops for memory.
func SynthesizedArea(ctx context.Context, c *clocked.Circuit) (float64, error) {
	library, err := os.ReadFile(Library())
	if err != nil {
		return 0, errors.New("synthesis needs osu018_stdcells.lib; install qflow-tech-osu018, or set OLFSIM_LIBERTY to the file")
	}
	stat, err := yosys(ctx, c, library, "synth -flatten -top olfsim_top; select -assert-none t:*LATCH*; "+
		"dfflibmap -liberty cells.lib; abc -liberty cells.lib; opt_clean -purge; tee -o stat stat -liberty cells.lib")
	return sumOf(stat, `Chip area for .*: +([\d.]+)`), err
}

// FPGA is what a circuit takes of an iCE40.
type FPGA struct{ LUTs, FlipFlops, BlockRAMs, Multipliers int }

// SynthesizedFPGA maps a circuit to an iCE40 with Yosys.
func SynthesizedFPGA(ctx context.Context, c *clocked.Circuit) (FPGA, error) {
	stat, err := yosys(ctx, c, nil, "synth_ice40 -dsp -top olfsim_top; tee -o stat stat")
	cells := func(kind string) int { return int(sumOf(stat, kind+`\w* +(\d+)`) + sumOf(stat, `(?m)^ +(\d+) +`+kind)) } // the order varies by version
	return FPGA{cells("SB_LUT4"), cells("SB_DFF"), cells("SB_RAM40"), cells("SB_MAC16")}, err
}

// yosys runs a script on a circuit in a folder of its own, and returns the file "stat" that it writes.
func yosys(ctx context.Context, c *clocked.Circuit, library []byte, script string) (stat []byte, err error) {
	if bits := c.Rows * c.Units * c.Beats * c.Lanes * c.Word().Width; bits > MaxSynthesisBits {
		return nil, fmt.Errorf("synthesis takes at most %d bits of weights, and this design has %d; leave out --synth", MaxSynthesisBits, bits)
	}
	if _, err := exec.LookPath("yosys"); err != nil {
		return nil, errors.New("synthesis needs yosys; install it, or leave out --synth")
	}
	files, err := export.RTL(c)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "olfsim")
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, os.RemoveAll(dir)) }()
	files["cells.lib"] = library
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, filepath.Base(name)), text, 0o600); err != nil {
			return nil, err
		}
	}
	command := exec.CommandContext(ctx, "yosys", "-q", "-p", "read_verilog -sv *.v; "+script)
	command.Dir = dir
	if out, err := command.CombinedOutput(); err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("yosys failed: %w: %.500s", err, out))
	}
	return os.ReadFile(filepath.Join(dir, "stat"))
}

func sumOf(text []byte, pattern string) (sum float64) {
	for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
		value, _ := strconv.ParseFloat(string(match[1]), 64) // the patterns match only numbers
		sum += value
	}
	return sum
}
