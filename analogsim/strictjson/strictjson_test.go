package strictjson_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/analogsim/strictjson"
)

type sample struct {
	Size  int        `json:"size"`
	Pair  [2]float64 `json:"pair"`
	Inner struct {
		Name string `json:"name"`
	} `json:"inner"`
}

var cases = map[string]string{
	"\ufeff{\r\n\"SIZE\": 3}\r\n":          "<nil>",
	"{\n\"size\": 3,\n}":                   "line 2: invalid character ','",
	"\n{\n\"inner\": {\n\"name\": 7\n}\n}": `line 4: "inner.name" needs text in quotes`,
	"{\"size\": 1.5}":                      `line 1: "size" needs a whole number`,
	"{\n\"pair\": [1]}":                    `line 2: "pair" needs a list of 2`,
	"{\n\"pair\": [1, 2, 3]}":              `line 2: "pair" needs a list of 2`,
	"{\"pair\": [1,\n\"2\"]}":              `line 2: "pair.1" needs a number`,
	"\ufeff{\n\"sise\": 3}":                `line 2: unknown field "sise"`,
	"{\"size\": 3,\n\"size\": 4}":          `line 2: "size" is given twice`,
	"{\"size\": 3,\n\"Size\": 4}":          `line 2: "Size" is given twice`,
	"{\n}\n{\"size\": 3}":                  "line 3: invalid character '{' after top-level value",
	"[]":                                   "line 1: it needs keys and values in braces",
	"{\"size\"":                            "cut short",
	"":                                     "empty",
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range cases {
		if err := strictjson.Decode([]byte(text), &sample{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v, not %s", text, err, want)
		}
	}
}

func TestAHeaderIsFoundInAnyLayout(t *testing.T) {
	if format, version, ok := strictjson.Header([]byte(`{"new": [{}], "version": 7, "format": "x"}`)); format != "x" || version != 7 || !ok {
		t.Errorf("got %q, %d, %v", format, version, ok)
	}
	if _, _, ok := strictjson.Header([]byte(`{"format": "x";`)); ok {
		t.Error("broken text counts as sound")
	}
}

func FuzzDecode(f *testing.F) {
	for text := range cases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var got, want sample
		if strictjson.Decode([]byte(text), &got) != nil {
			return
		}
		if err := json.Unmarshal([]byte(strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))), &want); err != nil || got != want {
			t.Errorf("%q gives %v, but encoding/json %v, %v", text, got, want, err)
		}
	})
}
