package export

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/datapath"
	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/fixedpoint"
)

// C returns C99 that encodes and classifies as the model does, with a program that checks it on the given cues.
func C(ctx context.Context, m *model.Model, cues arch.Vectors) (Files, error) {
	t, err := runTrial(ctx, m, cues, func(int) arch.Mode { return m.Net.InUse() })
	if err != nil {
		return nil, err
	}
	spec := m.Net.Spec
	values := map[string]any{
		"Spec": spec, "Stages": len(spec.Topology.Subnets), "Labels": quoted(m.Labels), "Rows": len(t.cues),
		"Tree": spec.Topology.Kind == arch.Tree, "Conscience": m.Net.InUse().Conscience,
		"Rounding": int(spec.SteadyRounding()), "Overflow": int(spec.Overflow), "WeightType": weightType(spec),
	}
	if s := spec.Sensor; s != nil {
		values["Means"], values["Factors"], values["Places"] = list(s.Means), list(s.Factors), list(s.Places)
	}
	values["Reading"], values["ReadingType"] = spec.Reading(), cType(spec.Reading())
	if values["StageTables"], err = cStages(m); err != nil {
		return nil, err
	}
	if m.Classifier != nil {
		values["Nodes"] = cNodes(m.Classifier)
	}
	var readings []int64
	var answers []int
	for row, cue := range t.cues {
		readings, answers = append(readings, cue.Readings...), append(append(answers, t.answers[row].Code...), int(t.answers[row].Class))
	}
	values["Readings"], values["Answers"] = list(readings), list(answers)
	files := Files{}
	return files, files.render(map[string]string{"olfsim.h": "olfsim.h", "olfsim.c": "olfsim.c", "check.c": "check.c", "Makefile": "c.mk"}, values)
}

func cType(f fixedpoint.Format) string {
	sign, bits := map[bool]string{false: "u"}[f.Signed], 8
	for bits < f.Width {
		bits *= 2
	}
	return fmt.Sprintf("%sint%d_t", sign, bits)
}

func weightType(spec arch.Spec) string {
	widest := fixedpoint.S(1, 0)
	for _, f := range spec.Formats {
		widest.Width = max(widest.Width, f[arch.Weight].Width+map[bool]int{false: 1}[f[arch.Weight].Signed])
	}
	return cType(widest)
}

// list returns numbers as the lines of an initialiser.
func list[T int | int64 | uint32](values []T) string {
	var text strings.Builder
	for line := range slices.Chunk(values, 16) {
		text.WriteString("\n   ")
		for _, value := range line {
			fmt.Fprintf(&text, " %d,", value)
		}
	}
	return text.String() + "\n"
}

// quoted returns names as C strings in which every byte but the plainest is an escape, so that no
// name can end a string or a comment.
func quoted(names []string) (literals []string) {
	for _, name := range names {
		literal := `"`
		for _, b := range []byte(name) {
			if b >= 'a' && b <= 'z' || b >= 'A' && b <= 'Z' || b >= '0' && b <= '9' || strings.IndexByte(" _-.", b) >= 0 {
				literal += string(b)
			} else {
				literal += fmt.Sprintf(`\%03o`, b)
			}
		}
		literals = append(literals, literal+`"`)
	}
	return literals
}

// cStage is the tables and constants of a stage, as text.
type cStage struct{ Weights, Counts, Constants string }

func cStages(m *model.Model) (stages []cStage, err error) {
	spec := m.Net.Spec
	for stage, f := range spec.Formats {
		arithmetic, err := datapath.NewArithmetic(spec, stage)
		if err != nil {
			return nil, err
		}
		var weights []int64
		for _, stored := range m.Net.Path.State(stage).Stored {
			weights = append(weights, int64(stored))
		}
		arithmetic.Read(weights, weights)
		cast := func(frac int, to fixedpoint.Format, skipped bool) string {
			lowest := to.MinRaw()
			if spec.Overflow == fixedpoint.SatSym && to.Signed && !skipped {
				lowest++
			}
			return fmt.Sprintf("{%d, %d, %d}", frac-to.Frac, lowest, to.MaxRaw())
		}
		difference, _ := f.Difference() // the spec has been checked
		g, next := arithmetic.Gain(), spec.Formats[min(stage+1, len(spec.Formats)-1)][arch.Input]
		least := int64(1) << spec.ShiftAfter(stage)
		if spec.Normalizes() {
			least = 1 << g.Frac
		}
		stages = append(stages, cStage{Weights: list(weights), Counts: list(m.Net.Wins[stage]), Constants: fmt.Sprintf(
			"%d, %d, %d, %s, %s, %s, %d, %d, %d, %d, %d, %d",
			spec.Topology.Subnet(stage), difference.Frac-f[arch.Input].Frac, difference.Frac-f[arch.Weight].Frac,
			cast(difference.Frac, f[arch.Residual], f[arch.Residual] == difference), cast(2*f[arch.Residual].Frac, f[arch.Distance], false),
			cast(f[arch.Residual].Frac+g.Frac, next, false), g.RootShift, g.Numerator, g.Offset, g.MaxNorm, least, g.MaxGain)})
	}
	return stages, nil
}

// cNodes lays the classifier out breadth first, so that each node's children lie together.
func cNodes(root *arch.Classifier) (nodes []string) {
	queue := []*arch.Classifier{root}
	for i := 0; i < len(queue); i++ {
		node := queue[i]
		nodes = append(nodes, fmt.Sprintf("{%d, %d, %d, %d}", node.Cell, node.Label, len(queue), len(node.Longer)))
		for child := range node.Longer {
			queue = append(queue, &node.Longer[child])
		}
	}
	return nodes
}
