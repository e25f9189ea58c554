package report_test

import (
	"math"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/experiments/report"
)

func TestFormatsKeepTextAsText(t *testing.T) {
	r := report.Report{
		Title:    []string{"<b>\x1b[2J"},
		Sections: []report.Section{{Heading: "h", Header: []string{"ε", "n"}, Rows: [][]string{{"a|b", "1"}}, TextCells: 1}},
		Records: report.Records{
			Columns: []string{"name", "x", "y", "z", "n"},
			Rows:    [][]any{{`=cmd|"a"`, math.Nextafter(0.3, 1), math.Inf(1), math.NaN(), nil}},
		},
	}
	for format, wants := range map[report.Format][]string{
		report.CSV:      {"name,x,y,z,n\n\"'=cmd|\"\"a\"\"\",0.30000000000000004,inf,,\n"},
		report.JSON:     {`{"name": "=cmd|\"a\"", "x": 0.30000000000000004, "y": "inf", "z": null, "n": null}`},
		report.Markdown: {`\<b\>`, `| a\|b | 1 |`, "| ε "},
		report.Table:    {"<b>\ufffd[2J\n", " ε ", " a|b  1\n"},
	} {
		var out strings.Builder
		if err := r.Write(&out, format); err != nil {
			t.Fatal(err)
		}
		for _, want := range wants {
			if !strings.Contains(out.String(), want) {
				t.Errorf("%s lacks %q:\n%s", format, want, &out)
			}
		}
	}
}
