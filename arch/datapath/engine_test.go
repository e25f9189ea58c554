package datapath

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/olfsim/olfsim/analogsim/circuit"
	"github.com/olfsim/olfsim/analogsim/device"
	"github.com/olfsim/olfsim/analogsim/random"
	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath/internal/kernel"
	"github.com/olfsim/olfsim/fixedpoint"
	"github.com/olfsim/olfsim/fixedpoint/simd"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

// lumpyCues returns rows around a few centres, some components beyond the word's range.
func lumpyCues(seed uint64, rows, dim int, spread float64) arch.Vectors {
	stream := random.Stream(seed)
	cues := arch.Vectors{Dim: dim, Values: make([]float32, rows*dim)}
	for i := range cues.Values {
		centre := stream.Sub(uint64(i / dim % 3)).Signed(uint64(i % dim))
		cues.Values[i] = float32(0.6*centre + spread*stream.Signed(uint64(i+3)))
	}
	return cues
}

// outcome is everything that a network and its use leave behind.
type outcome struct {
	Training arch.Training
	Encoding *arch.Encoding
	Wins     [][]uint32
	Weights  []arch.Vectors
	Stored   [][]int64
	Dithers  []uint32
	InUse    arch.Tally
}

type failer interface {
	Fatal(...any)
	Fatalf(string, ...any)
}

func outcomes(t failer, engine arch.Engine, designs []arch.Design, cues arch.Vectors) []outcome {
	var nets []*arch.Network
	var specs []arch.Spec
	for i, design := range designs {
		spec, err := design.Fit(cues.Len(), cues.Dim, cues.RMSNorm())
		if err == nil && design.HasSensor() {
			spec, err = spec.WithSensor(slices.Repeat([]float64{3}, cues.Dim), slices.Repeat([]float64{1.7}, cues.Dim))
		}
		if err != nil {
			t.Fatal(err)
		}
		net, err := NewNetwork(spec.Learner(), uint64(i/4))
		if err != nil {
			t.Fatal(err)
		}
		nets, specs = append(nets, net), append(specs, spec)
	}
	trainings, trainErr := arch.Train(context.Background(), engine, nets, cues)
	for i, net := range nets {
		if !specs[i].LearnsInPlace() {
			nets[i], _ = Carry(net, specs[i], net.Seed)
		}
	}
	encodings, encodeErr := arch.Encode(context.Background(), engine, nets, cues, random.TestNoise)
	if err := errors.Join(trainErr, encodeErr); err != nil {
		t.Fatal(err)
	}
	all := make([]outcome, len(nets))
	for i, net := range nets {
		all[i] = outcome{Training: trainings[i], Encoding: encodings[i], Wins: net.Wins, InUse: net.Path.TakeTally()}
		all[i].Weights = arch.NewCodebook(net, encodings[i]).Weights
		if path, ok := net.Path.(*fixedPath); ok {
			for _, stage := range path.stages {
				all[i].Stored, all[i].Dithers = append(all[i].Stored, stage.stored), append(all[i].Dithers, stage.dither.state)
			}
		}
	}
	return all
}

func checkKernels(t failer, designs []arch.Design, cues arch.Vectors) {
	want := outcomes(t, arch.Present, designs, cues)
	for level := simd.AVX2; level <= simd.Best(); level++ {
		for i, got := range outcomes(t, Engine(level), designs, cues) {
			for field := range reflect.TypeFor[outcome]().Fields() {
				g, w := reflect.ValueOf(got).FieldByIndex(field.Index), reflect.ValueOf(want[i]).FieldByIndex(field.Index)
				if !reflect.DeepEqual(g.Interface(), w.Interface()) {
					t.Fatalf("%v differs from the plain loop in %s for %v at dimension %d", level, field.Name, designs[i], cues.Dim)
				}
			}
		}
	}
}

func needKernels(t *testing.T) {
	t.Helper()
	if simd.Best() == simd.None {
		t.Skip("this processor has no kernels")
	}
}

func pick[T any](t *rapid.T, name string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, name)
}

func drawDesign(t *rapid.T, d arch.Design) arch.Design {
	d.Bits = rapid.IntRange(2, arch.MaxBits).Draw(t, "bits")
	d.Rescale, d.Eps = pick(t, "rescale", arch.Norm, arch.Shift), pick(t, "eps", 0, 0.1, 3, 1e6, math.Inf(1))
	d.Gains = nil
	for range d.Topology.Subnets {
		d.Gains = append(d.Gains, pick(t, "gain", 1, 2, 4, 64))
	}
	d.Alpha = pick(t, "alpha", 0.01, 0.003, 0.125, 0.49, 0.5)
	d.Conscience = pick(t, "conscience", arch.Early, arch.Always, arch.Off)
	d.Guard = pick(t, "guard", arch.Auto, 0, 1, 3, 15, 16, 17)
	d.Rounding = pick(t, "rounding", fixedpoint.HalfUp, fixedpoint.Stochastic, fixedpoint.Floor)
	if d.Hardware == arch.Fixed && rapid.Bool().Draw(t, "overridden") {
		d.Overrides = drawOverrides(t, d)
	}
	if d.Hardware == arch.Analog {
		d.Chip = drawChip(t, d.Chip)
	}
	return d
}

// drawOverrides draws mostly those that kernels cover.
func drawOverrides(t *rapid.T, d arch.Design) (all arch.Overrides) {
	add := func(signal arch.Signal, stage int, format fixedpoint.Format) {
		all = append(all, arch.Override{Signal: signal, Stage: stage, Format: format})
	}
	frac, width, guard := d.Bits-1+pick(t, "finer", 0, 0, 1, -1), max(d.Bits-pick(t, "narrower", 0, 1, 2, -1), 1), pick(t, "own guard", 0, 2, 5, -1)
	add(arch.Input, arch.EveryStage, fixedpoint.S(d.Bits, frac))
	add(arch.Weight, arch.EveryStage, fixedpoint.S(width, frac))
	add(arch.Stored, 1, fixedpoint.S(max(width+guard, 1), frac+guard))
	add(arch.Count, arch.EveryStage, fixedpoint.U(pick(t, "count", 2, 5, 12), 0))
	if d.Bits > 16 { // the rest would pass the limits of a design
		return all[3:]
	}
	switch pick(t, "other", "", "distance", "distance", "gain", "norm") {
	case "distance":
		add(arch.Distance, arch.EveryStage, fixedpoint.U(rapid.IntRange(1, 20).Draw(t, "distance"), rapid.IntRange(-3, 12).Draw(t, "its fraction")))
	case "gain":
		add(arch.Gain, arch.EveryStage, fixedpoint.U(pick(t, "gain", 4, 15, 16), 3))
	case "norm":
		add(arch.Magnitude, arch.EveryStage, fixedpoint.U(pick(t, "norm", 5, 24), pick(t, "its fraction", 3, 16)))
	}
	return all
}

func drawChip(t *rapid.T, c arch.Chip) arch.Chip {
	c.Device, _ = device.Load(pick(t, "device", strings.Split(device.Published, ", ")...))
	c.Trainer, c.Seconds = pick(t, "trainer", arch.ChipTrainer, arch.ChipTrainer, arch.HostTrainer), pick(t, "seconds", arch.Auto, 21.0)
	c.Changes, _ = circuit.ParseChanges(pick(t, "changes", "none", "all=off+dac=on+saturation=on", "pulses=off+adc=off", "bounds=off+weight-range=0.3",
		"dac-inl=2+adc-inl=3+gaussian-noise=5+uniform-noise=9+amp-error=2+stuck=4+leakage=0.01+pulses=0.001+cycle-spread=1"))
	return c
}

func TestKernelsEqualThePlainLoop(t *testing.T) {
	needKernels(t)
	for _, hardware := range []arch.Hardware{arch.Fixed, arch.Noise, arch.Ideal, arch.Analog} {
		t.Run(string(hardware), func(t *testing.T) {
			testenv.Check(t, func(t *rapid.T) { checkRandomBank(t, hardware) })
		})
	}
}

func checkRandomBank(t *rapid.T, hardware arch.Hardware) {
	base := arch.DefaultDesign()
	base.Hardware, base.Epochs = hardware, rapid.IntRange(1, 3).Draw(t, "epochs")
	base.Schedule = pick(t, "schedule", arch.Constant, arch.Decay, arch.Paper)
	base.Topology = arch.Topology{
		Kind:    pick(t, "kind", arch.Multistage, arch.Tree),
		Subnets: rapid.SliceOfN(rapid.OneOf(rapid.IntRange(1, 19), rapid.IntRange(1, 19), rapid.IntRange(30, 80)), 1, 3).Draw(t, "subnets"),
	}
	if base.Topology.Widest() > 150 {
		base.Topology.Kind = arch.Multistage
	}
	designs := make([]arch.Design, rapid.IntRange(1, 9).Draw(t, "networks"))
	for i := range designs {
		if designs[i] = drawDesign(t, base); hardware == arch.Fixed {
			d := &designs[i]
			d.Input = pick(t, "input", d.Input, d.Input, fixedpoint.U(16, 14))
			if rapid.IntRange(0, 2).Draw(t, "rare modes") == 0 {
				d.Rounding, d.Overflow = pick(t, "any rounding", fixedpoint.Roundings()...), pick(t, "overflow", append(fixedpoint.Overflows(), fixedpoint.Sat, fixedpoint.Wrap)...)
			}
		}
		if i > 0 && rapid.Bool().Draw(t, "twin") {
			twin := designs[i-1]
			twin.Rescale, twin.Eps, twin.Gains = designs[i].Rescale, designs[i].Eps, designs[i].Gains
			if _, err := twin.Fit(1000, 129, 1); err == nil {
				designs[i] = twin
			}
		}
	}
	rows := base.Topology.Widest() + rapid.IntRange(0, 70).Draw(t, "rows")
	dim := pick(t, "dim", 1, 7, 16, 17, 31, 32, 33, 50, 64, 65, 129)
	checkKernels(t, designs, lumpyCues(rapid.Uint64().Draw(t, "data"), rows, dim, pick(t, "spread", 0.05, 0.7, 0, 1e9)))
}

func TestAWavefrontGivesTheSameBits(t *testing.T) {
	needKernels(t)
	cues := lumpyCues(5, 2500, 70, 0.4)
	for _, settings := range []string{"hw:fixed arch:multistage:70x9x64x20 eps:0.5", "hw:noise arch:tree:9x40x2", "hw:analog arch:multistage:30^4 device:reram set:none"} {
		designs := []arch.Design{analogDesign(t, "none", strings.Fields(settings+" epochs:2")...)}
		if got, want := outcomes(t, WideEngine(simd.Best(), 3), designs, cues), outcomes(t, Engine(simd.Best()), designs, cues); !reflect.DeepEqual(got, want) {
			t.Errorf("%s differs on three cores", settings)
		}
		spec, _ := designs[0].Fit(cues.Len(), cues.Dim, 1)
		net, _ := NewNetwork(spec, 1)
		pass := arch.Pass{Net: net, Cues: cues, To: cues.Len()}
		if shape, _ := shapeOf(pass); len(newBank(shape, kernel.Set{}, []arch.Pass{pass}).segments(3)) < 2 {
			t.Errorf("%s stays on one core", settings)
		}
	}
}

func TestOnlyPassesWithTheSameRootAreTwins(t *testing.T) {
	cues, order := lumpyCues(1, 40, 5, 0.3), arch.NewOrder(1, 40)
	pass := func(settings ...string) arch.Pass {
		spec, _ := analogDesign(t, "none", append(settings, "hw:fixed")...).Fit(cues.Len(), cues.Dim, 1)
		net, _ := NewNetwork(spec, 1)
		return arch.Pass{Net: net, Mode: arch.Mode{Alpha: spec.Alpha}, Cues: cues, Order: order, To: cues.Len()}
	}
	trained, later := pass(), pass()
	if later.From = 1; arch.Present(t.Context(), []arch.Pass{trained}) != nil {
		t.Fatal("it did not train")
	}
	for name, c := range map[string]struct {
		other arch.Pass
		twins bool
	}{
		"rescaling": {pass("eps:0.5"), true}, "rounding": {pass("rounding:floor"), false}, "rate": {pass("alpha:0.011"), false},
		"weights": {trained, false}, "position": {later, false},
	} {
		if got := (shape{numbers: kernel.Short}).areTwins(pass(), c.other); got != c.twins {
			t.Errorf("passes that differ in their %s: twins is %v", name, got)
		}
	}
}

// Without this, the tests above could be comparing the plain loop with itself.
func TestKernelsCoverTheUsualDesigns(t *testing.T) {
	d := arch.DefaultDesign()
	d.Rescale, d.Eps = arch.Norm, 10
	for _, d.Schedule = range []arch.Schedule{arch.Constant, arch.Paper, arch.Decay} {
		for _, d.Rounding = range slices.DeleteFunc(fixedpoint.Roundings(), func(r fixedpoint.Rounding) bool { return r == fixedpoint.Jam }) {
			most := 15
			if d.Rounding != fixedpoint.Stochastic {
				most = map[arch.Schedule]int{arch.Constant: 24, arch.Paper: 21, arch.Decay: 21}[d.Schedule]
			}
			for d.Bits = 2; d.Bits <= most; d.Bits++ {
				spec, err := d.Fit(100, 512, 8)
				if err != nil {
					t.Fatal(err)
				}
				net, _ := NewNetwork(spec, 1)
				if _, covered := shapeOf(arch.Pass{Net: net, Mode: arch.Mode{Alpha: d.Alpha}}); !covered {
					t.Errorf("no kernel covers %v", d)
				}
			}
		}
	}
}

func TestEnginesStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	cues := lumpyCues(1, 10, 4, 0.1)
	spec, _ := arch.DefaultDesign().Reference().Fit(cues.Len(), cues.Dim, 1)
	for level := simd.None; level <= simd.Best(); level++ {
		net, _ := NewNetwork(spec, 1)
		if _, err := arch.Train(ctx, Engine(level), []*arch.Network{net}, cues); !errors.Is(err, context.Canceled) {
			t.Errorf("%v: got %v", level, err)
		}
	}
}
