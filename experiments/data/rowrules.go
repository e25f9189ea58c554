package data

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/olfsim/olfsim/arch/model"
)

var errMissing = errors.New("a value is missing")

// rowRules is a [model.Reading], ready to apply.
type rowRules struct {
	pattern        *regexp.Regexp // may be nil
	missingNumbers []float32
	missingWords   []string
}

// CheckReading reports a label pattern that is not a regular expression.
func CheckReading(reading model.Reading) error {
	_, err := newRowRules(reading)
	return err
}

func newRowRules(reading model.Reading) (rules rowRules, err error) {
	for _, cell := range reading.Missing {
		if value, ok := parsePlain(cell); ok && isFinite(float32(value)) {
			rules.missingNumbers = append(rules.missingNumbers, float32(value))
		} else if strings.EqualFold(cell, "empty") {
			cell = ""
		}
		rules.missingWords = append(rules.missingWords, cell)
	}
	if reading.LabelPattern != "" {
		if rules.pattern, err = regexp.Compile(reading.LabelPattern); err != nil {
			return rules, fmt.Errorf("the label pattern is not a regular expression: %w", err)
		}
	}
	return rules, nil
}

func (rules *rowRules) isMissing(cell string) bool {
	return slices.ContainsFunc(rules.missingWords, func(word string) bool { return sameName(word, cell) })
}

func (rules *rowRules) readings(f *openFile, values []float32) error {
	err := f.numbers(f.chosen.features, values)
	if cell, ok := errors.AsType[*cellError](err); ok && rules.isMissing(f.text(cell.column)) {
		return errMissing
	}
	if err == nil && slices.ContainsFunc(rules.missingNumbers, func(missing float32) bool { return slices.Contains(values, missing) }) {
		return errMissing
	}
	return err
}

// join returns the text of some columns. A number that stands for a missing reading may well be a label.
func (rules *rowRules) join(f *openFile, columns []int) (text string, err error) {
	for i, column := range columns {
		cell := f.text(column)
		switch {
		case rules.isMissing(cell) && !isNumber(cell):
			return "", errMissing
		case cell == "":
			return "", emptyCell(column)
		case i > 0:
			cell = text + " " + cell
		}
		text = cell
	}
	return text, nil
}

func (rules *rowRules) label(f *openFile) (string, error) {
	label, err := rules.join(f, f.chosen.labels)
	if f.stem != "" {
		label = f.stem
	}
	if err != nil || rules.pattern == nil || !f.labelled() {
		return label, err
	}
	if match := rules.pattern.FindStringSubmatch(label); match != nil && match[min(1, len(match)-1)] != "" {
		return match[min(1, len(match)-1)], nil
	}
	return "", fmt.Errorf("the pattern %q finds no label in %.40q; change it, or correct the row", rules.pattern, label)
}
