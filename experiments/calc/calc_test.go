package calc_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/olfsim/olfsim/experiments/calc"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

func batch(t *testing.T, table string) string {
	t.Helper()
	out, err := calc.Batch(t.Context(), "ops.tsv", strings.NewReader(table), func() uint32 { return 1 << 31 })
	if err != nil {
		return err.Error()
	}
	return string(out)
}

// The results are SystemC's and APyTypes's.
func TestSharedVectors(t *testing.T) {
	rows := 0
	for _, name := range []string{"systemc.tsv", "apytypes.tsv", "chained.tsv"} {
		content, err := os.ReadFile(testenv.Shared(t, "vectors/"+name))
		if err != nil {
			t.Fatal(err)
		}
		want := strings.Split(string(content), "\n")
		got := strings.Split(batch(t, regexp.MustCompile(`\t[^\t]*\n`).ReplaceAllString(string(content), "\n")), "\n")
		for i := range want {
			if i >= len(got) || got[i] != want[i] {
				t.Fatalf("%s line %d: got %s, want %s", name, i+1, got[min(i, len(got)-1)], want[i])
			}
		}
		rows += len(want) - 2
	}
	if rows != 13500 {
		t.Errorf("%d rows", rows)
	}
}

const header = "op\ta_fmt\ta_raw\tb_fmt\tb_raw\tout_fmt\trounding\toverflow"

func TestBatchAsPeopleSaveIt(t *testing.T) {
	const row = "sqrt\tu8.0\t2\t-\t-\tu8.4\thalf-up\tsat"
	clean := header + "\n" + row + "\n"
	for _, table := range []string{
		clean, "\ufeffMy cases\r\n\r\n" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"), strings.ReplaceAll(clean, "\t", ", "),
		strings.ReplaceAll(clean, "\t", ";"), strings.ReplaceAll(clean, "\t", "   "), strings.ToUpper(clean),
		"raw\t" + header + "\n99\t" + row,
	} {
		if got := strings.ToLower(batch(t, table)); got != header+"\traw\n"+row+"\t23\n" {
			t.Errorf("%q gave %q", table, got)
		}
	}
}

func TestBatchRows(t *testing.T) {
	for row, want := range map[string]string{
		"shift s8.0 -3 s4.0 -1 s8.0 floor sat":   "\t-2\n",
		"cmp s8.4 16 u1.0 1 s2.0 floor sat":      "\t0\n",
		"recip s8.0 3 - - s8.6 half-up sat":      "\t21\n",
		"rsqrt s8.0 4 - - s8.6 floor sat":        "\t32\n",
		"cast s8.2 2 - - s8.0 stochastic sat":    "\t1\n",
		"div s8.0 1 s8.0 0 s8.0 floor sat":       "ops.tsv line 2: division by zero",
		"cast s8.0 128 - - s8.0 floor sat":       "line 2: a_raw: the raw values of s8.0 run from -128 to 127",
		"add s8.0 1 - - s8.0 floor sat":          `line 2: b_fmt: "-" is not a format`,
		"cast s8.0 1 - - s65.0 floor sat":        "line 2: out_fmt: format s65.0 needs",
		"pow s8.0 1 - - s8.0 floor sat":          `line 2: unknown operation "pow"`,
		"cast s8.0 1 - - s8.0 floor":             "line 2: overflow: unknown overflow mode",
		"cast s8.0 1 - - s8.0 floor sat surplus": "line 2: it has 9 cells",
	} {
		if got := batch(t, header+"\n"+strings.ReplaceAll(row, " ", "\t")); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", row, got, want)
		}
	}
	if got := batch(t, "op\ta_fmt\ta_raw\n"); !strings.Contains(got, "no header with the columns op, a_fmt") {
		t.Error(got)
	}
}

func FuzzBatch(f *testing.F) {
	f.Add("mul\ts8.-3\t-5\tu64.99\t0xff\ts9.2\tjam\twrap\nshift\ts8.0\t1\ts32.0\t77\tu64.0\tceil\tsat")
	f.Fuzz(func(t *testing.T, rows string) {
		if once := batch(t, header+"\n"+rows); !strings.HasPrefix(once, "ops.tsv") && batch(t, once) != once {
			t.Errorf("%q does not read back", once)
		}
	})
}
