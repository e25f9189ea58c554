package strictjson_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/analogsim/strictjson"
)

type sample struct {
	Size  int `json:"size"`
	Inner struct {
		Name string `json:"name"`
	} `json:"inner"`
}

var cases = map[string]string{
	"\ufeff{\r\n\"size\": 3}\r\n":          "<nil>",
	"{\n\"size\": 3,\n}":                   "line 3: invalid character '}'",
	"\n{\n\"inner\": {\n\"name\": 7\n}\n}": `line 4: "inner.name" needs string here, not number`,
	"{\"size\": 1.5}":                      `line 1: "size" needs int here, not number 1.5`,
	"{\n\"sise\": 3}":                      `unknown field "sise"`,
	"{\n}\n{\"size\": 3}":                  "line 2: more text follows",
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
