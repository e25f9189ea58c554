package calc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/olfsim/olfsim/experiments/data"
	"github.com/olfsim/olfsim/fixedpoint"
)

// MaxBatchBytes is the size of the largest table that [Batch] returns.
const MaxBatchBytes = 1 << 30

// The columns that a batch must have.
const (
	opColumn = iota
	aFormatColumn
	aRawColumn
	bFormatColumn
	bRawColumn
	outFormatColumn
	roundingColumn
	overflowColumn
)

var batchColumns = []string{"op", "a_fmt", "a_raw", "b_fmt", "b_raw", "out_fmt", "rounding", "overflow"}

// Batch reads a table with the columns op, a_fmt, a_raw, b_fmt, b_raw, out_fmt, rounding and
// overflow. It returns the same table, tab-separated, with each raw result in a last column, raw;
// any column of that name is replaced. Stochastic rounding takes its bits from random.
func Batch(ctx context.Context, name string, in io.Reader, random func() uint32) ([]byte, error) {
	table, err := data.NewTable(in, batchColumns)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	b := batch{operations: operations(), formats: map[string]format{}, random: random}
	old := slices.IndexFunc(table.Header, func(column string) bool { return strings.EqualFold(column, "raw") })
	var out bytes.Buffer
	write := func(cells []string, raw string) {
		for i, cell := range cells {
			if i != old {
				out.WriteString(data.QuoteCell(cell, '\t') + "\t")
			}
		}
		out.WriteString(raw + "\n")
	}
	for write(table.Header, "raw"); ctx.Err() == nil; {
		cells, line, err := table.Next()
		if errors.Is(err, io.EOF) {
			return out.Bytes(), nil
		}
		var result value
		if err == nil {
			result, err = b.do(func(column int) string { return cells[table.Places[column]] })
		}
		if err == nil && out.Len() > MaxBatchBytes {
			err = fmt.Errorf("the table passes the limit of %d bytes; split it", MaxBatchBytes)
		}
		if err != nil {
			return nil, fmt.Errorf("%s line %d: %w", name, line, err)
		}
		write(cells, result.RawString())
	}
	return nil, ctx.Err()
}

type batch struct {
	operations []operation
	formats    map[string]format // those read so far
	random     func() uint32
}

func (b *batch) do(cell func(column int) string) (value, error) {
	op, err := findOperation(b.operations, cell(opColumn))
	if err != nil {
		return value{}, err
	}
	note := func(column int, fault error) {
		if err == nil && fault != nil {
			err = fmt.Errorf("%s: %w", batchColumns[column], fault)
		}
	}
	formatIn := func(column int) format {
		f, fault := b.format(cell(column))
		note(column, fault)
		return f
	}
	operand := func(formatColumn, rawColumn int) value {
		v, fault := formatIn(formatColumn).ParseRaw(strings.TrimSuffix(strings.Replace(cell(rawColumn), "−", "-", 1), ".0")) // as spreadsheets write them
		note(rawColumn, fault)
		return v
	}
	x, y := operand(aFormatColumn, aRawColumn), value{}
	if op.binary {
		y = operand(bFormatColumn, bRawColumn)
	}
	rounding, fault := fixedpoint.ParseRounding(cell(roundingColumn))
	note(roundingColumn, fault)
	overflow, fault := fixedpoint.ParseOverflow(cell(overflowColumn))
	note(overflowColumn, fault)
	to := target{Format: formatIn(outFormatColumn), Rounding: rounding, Overflow: overflow, Random: b.random}
	if err != nil {
		return value{}, err
	}
	result, _, err := op.do(to, x, y)
	return result, err
}

func (b *batch) format(text string) (format, error) {
	f, known := b.formats[text]
	if known {
		return f, nil
	}
	f, err := fixedpoint.ParseFormat(text)
	if err == nil {
		b.formats[strings.Clone(text)] = f
	}
	return f, err
}
