package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/olfsim/olfsim/arch"
	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/experiments/data"
)

// Stream takes rows through a model a batch at a time, so its memory does not grow with them.
type Stream struct {
	Model   *model.Model
	Data    []string // files of readings
	Codes   []string // or, if there are none, files of codes
	Options data.Options
	Stages  int // of each code to use; 0 for all that there are

	Notes []string // on the input, once it has been read
}

// batchValues is enough to hide the cost of starting a kernel.
const batchValues = 1 << 20

// Validate reports a number of stages that the model does not have.
func (s *Stream) Validate() error {
	if most := len(s.Model.Net.Spec.Topology.Subnets); s.Stages < 0 || s.Stages > most {
		return fmt.Errorf("the model has %d stages, not %d", most, s.Stages)
	}
	return nil
}

// CodeShape returns the columns that [Stream.Encode] writes.
func (s *Stream) CodeShape() data.Shape {
	return data.Shape{Columns: s.codeColumns(s.stages()), Whole: !s.Model.NeedsGains()}
}

func (s *Stream) codeColumns(stages int) (columns []string) {
	for _, name := range []string{"stage", "gain"} {
		for stage := 1; stage <= stages && (name == "stage" || s.Model.NeedsGains()); stage++ {
			columns = append(columns, name+strconv.Itoa(stage))
		}
	}
	return columns
}

func (s *Stream) stages() int { return cmp.Or(s.Stages, len(s.Model.Net.Spec.Topology.Subnets)) }

// Encode writes each row's code: an integer a stage, and under the side decoder then a gain a stage.
func (s *Stream) Encode(ctx context.Context, write data.Row) error {
	var code []int
	var numbers []float64
	return s.each(ctx, func(cells []int32, gains []float32) error {
		code, numbers = s.Model.AppendCode(code[:0], cells), numbers[:0]
		for _, place := range code {
			numbers = append(numbers, float64(place))
		}
		for i := 0; i < len(code) && s.Model.NeedsGains(); i++ {
			numbers = append(numbers, float64(gains[i]))
		}
		return write(numbers)
	})
}

// ReadingShape returns the columns that [Stream.Decode] writes.
func (s *Stream) ReadingShape() data.Shape { return data.ShapeOf(s.Model.Schema) }

// Decode writes the readings that each code stands for.
func (s *Stream) Decode(ctx context.Context, write data.Row) error {
	dim := s.Model.Net.Spec.Dim
	cue, readings := make([]float32, dim), make([]float64, dim)
	return s.each(ctx, func(cells []int32, gains []float32) error {
		s.Model.Codebook.Decode(cue, cells, gains)
		s.Model.Scaling.Undo(readings, cue)
		return write(readings)
	})
}

// LabelShape returns the column that [Stream.Classify] writes.
func (s *Stream) LabelShape() data.Shape { return data.Shape{Texts: []string{"label"}} }

// Classify writes each row's label.
func (s *Stream) Classify(ctx context.Context, write data.Row) error {
	if s.Model.Labels == nil {
		return model.ErrNoLabels
	}
	return s.each(ctx, func(cells []int32, _ []float32) error {
		return write(nil, s.Model.Labels[s.Model.Classifier.Classify(cells)])
	})
}

type codeUser func(cells []int32, gains []float32) error

// each gives the winners and the gains of every row, from the root to the last stage in use.
func (s *Stream) each(ctx context.Context, use codeUser) error {
	if err := s.Validate(); err != nil {
		return err
	}
	paths, options, take := s.Data, s.Options, s.encodeBatch
	if options.Like, options.Unlabelled = &s.Model.Schema, true; paths == nil {
		paths, options, take = s.Codes, data.Options{Among: s.codeColumns(arch.MaxStages), Progress: options.Progress}, s.readBatch
	}
	r, err := data.NewReader(paths, options)
	if err != nil {
		return err
	}
	defer r.Close()
	for done := 0; ; {
		set, err := r.Read(ctx, max(batchValues/max(len(r.Columns), 32), 1))
		if s.Notes = r.Notes(); errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = take(ctx, set, done, use)
		}
		if err != nil {
			return err
		}
		done += set.Len()
	}
}

func (s *Stream) encodeBatch(ctx context.Context, set *data.Set, first int, use codeUser) error {
	err := scaleSet(set, s.Model.Scaling, s.Model.Net.Spec.Dim)
	var codes *arch.Encoding
	if err == nil {
		codes, err = s.Model.Encode(ctx, set.Vectors, first)
	}
	for row := 0; row < set.Len() && err == nil; row++ {
		cells, gains := codes.Row(row)
		err = use(cells[:s.stages()+1], gains)
	}
	return err
}

func (s *Stream) readBatch(_ context.Context, set *data.Set, _ int, use codeUser) error {
	stages := set.Dim
	if s.Model.NeedsGains() {
		stages = (stages + 1) / 2
	}
	known, wanted := s.codeColumns(arch.MaxStages), s.codeColumns(stages)
	inPlace := func(c model.Column, name string) bool {
		return strings.EqualFold(c.Name, name) || !slices.Contains(known, strings.ToLower(c.Name))
	}
	if !slices.EqualFunc(set.Columns, wanted, inPlace) {
		return fmt.Errorf("%s: this model's codes need the columns %s", set.Name, strings.Join(wanted, ", "))
	}
	if s.Stages > stages {
		return fmt.Errorf("%s: its codes have %d stages, not %d", set.Name, stages, s.Stages)
	}
	var cells []int32
	code, gains := make([]int, stages), make([]float32, stages+1)
	for row := range set.Len() {
		err := splitCode(set.Row(row), code, gains)
		if err == nil {
			cells, err = s.Model.AppendCells(cells[:0], code)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", set.Place(row), err)
		}
		if err := use(cells[:min(len(cells), s.stages()+1)], gains); err != nil {
			return err
		}
	}
	return nil
}

func splitCode(values []float32, code []int, gains []float32) error {
	for i, value := range values {
		switch {
		case i >= len(code) && value >= 1:
			gains[i-len(code)] = value
		case i < len(code) && value == float32(math.Trunc(float64(value))) && math.Abs(float64(value)) <= math.MaxInt32:
			code[i] = int(value)
		default:
			return fmt.Errorf("%v is not part of a code; give a file that olfsim encode wrote", value)
		}
	}
	return nil
}
