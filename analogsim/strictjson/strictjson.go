// Package strictjson reads the JSON files that users edit: devices, technologies and designs.
package strictjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// Decode fills v from one JSON value, as far as it can. An unknown key is an error, since it is
// mostly a misspelt one. Faults of syntax and of type name their line.
func Decode(text []byte, v any) error {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	atLine := func(offset int64, err error) error {
		return fmt.Errorf("line %d: %w", 1+bytes.Count(text[:max(offset-1, 0)], []byte("\n")), err)
	}
	in := json.NewDecoder(bytes.NewReader(text))
	in.DisallowUnknownFields()
	err := in.Decode(v)
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		return atLine(fault.Offset, err)
	}
	if fault, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return atLine(fault.Offset, fmt.Errorf("%q needs %v here, not %s", fault.Field, fault.Type.Kind(), fault.Value))
	}
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("it is empty or cut short")
	case err == nil && len(bytes.TrimSpace(text[in.InputOffset():])) > 0:
		return atLine(in.InputOffset(), errors.New("more text follows the last brace"))
	}
	return err
}
