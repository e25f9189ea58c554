// Package strictjson reads olfsim's JSON files: devices, technologies, designs and models.
package strictjson

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// ErrCutShort is the fault of a text that ends too soon.
var ErrCutShort = errors.New("it is empty or cut short")

// Decode fills v from one JSON value. Keys may be in any letter case. One that is unknown or
// repeated is an error, since it is mostly a slip. Every other error than [ErrCutShort] names its line.
func Decode(text []byte, v any) error {
	err := unmarshal(text, v, json.RejectUnknownMembers(true))
	atLine := func(offset int64, err error) error {
		return fmt.Errorf("line %d: %w", 1+bytes.Count(withoutMark(text)[:offset], []byte("\n")), err)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCutShort
	}
	if fault, ok := errors.AsType[*json.SemanticError](err); ok {
		return atLine(fault.ByteOffset, explain(fault))
	}
	fault, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok:
		return err
	case errors.Is(err, jsontext.ErrDuplicateName):
		return atLine(fault.ByteOffset, fmt.Errorf("%q is given twice", fault.JSONPointer.LastToken()))
	}
	return atLine(fault.ByteOffset, fault.Err)
}

// Header returns what a file says it is, even if the rest has a layout that [Decode] refuses.
// It reports false if the text is not sound JSON.
func Header(text []byte) (format string, version int, ok bool) {
	var header struct {
		Format  string
		Version int
	}
	_, malformed := errors.AsType[*jsontext.SyntacticError](unmarshal(text, &header, nil))
	return header.Format, header.Version, !malformed
}

func unmarshal(text []byte, v any, option json.Options) error {
	return json.Unmarshal(withoutMark(text), v, json.MatchCaseInsensitiveNames(true), jsonv1.MatchCaseSensitiveDelimiter(true), jsontext.AllowInvalidUTF8(true), option)
}

func withoutMark(text []byte) []byte { return bytes.TrimPrefix(text, []byte("\ufeff")) }

func explain(fault *json.SemanticError) error {
	key := strings.ReplaceAll(strings.TrimPrefix(string(fault.JSONPointer), "/"), "/", ".")
	switch {
	case errors.Is(fault, json.ErrUnknownName):
		return fmt.Errorf("unknown field %q", key)
	case fault.GoType == nil, reflect.PointerTo(fault.GoType).Implements(reflect.TypeFor[json.Unmarshaler]()):
		return fault.Err
	case key == "":
		return fmt.Errorf("it needs %s", describe(fault.GoType))
	}
	return fmt.Errorf("%q needs %s", key, describe(fault.GoType))
}

func describe(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case zero.CanInt(), zero.CanUint():
		return "a whole number within its range"
	case zero.CanFloat():
		return "a number"
	case t.Kind() == reflect.String:
		return "text in quotes"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Array:
		return fmt.Sprintf("a list of %d", t.Len())
	case t.Kind() == reflect.Slice:
		return "a list"
	}
	return "keys and values in braces"
}
