package data

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/olfsim/olfsim/arch/model"
	"github.com/olfsim/olfsim/fixedpoint/testenv"
)

// readText loads a file with the given content. Its errors name it as if it were in the current folder.
func readText(t *testing.T, name, text string, options Options) (*Set, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(t.Context(), []string{name}, options)
}

func labelled(column string) Options { return Options{Reading: model.Reading{Label: column}} }

func littleEndian(values ...any) string {
	var out []byte
	for _, value := range values {
		out, _ = binary.Append(out, binary.LittleEndian, value)
	}
	return string(out)
}

func labelsOf(s *Set) (labels []string) {
	for _, index := range s.Labels.Of {
		labels = append(labels, strings.ToLower(s.Labels.Names[index]))
	}
	return labels
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "x,y,smell\n1.5,-2,air\n1234.25,4,cocoa\n0.5,6,air\n"
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"clean":                clean,
		"no last line end":     strings.TrimSpace(clean),
		"CRLF":                 replaced("\n", "\r\n"),
		"bare CR":              replaced("\n", "\r"),
		"BOM":                  "\ufeff" + clean,
		"UTF-16":               littleEndian(utf16.Encode([]rune("\ufeff" + replaced(",", "\t")))),
		"tabs":                 replaced(",", "\t"),
		"bars":                 replaced(",", "|"),
		"runs of spaces":       replaced(",", "   ", "\n", " \n  "),
		"spaces after commas":  replaced(",", " , "),
		"decimal commas":       replaced(",", ";", ".", ","),
		"thousands":            replaced(",", ";", "1234.25", "1.234,25", ".", ","),
		"quoted thousands":     replaced("1234.25", `"1,234.25"`),
		"letter case":          replaced("smell", "SMELL", "6,air", "6,Air"),
		"empty rows":           replaced("\n", "\n\n,,\n"),
		"trailing separators":  replaced("\n", ",\n"),
		"title":                "Run 7, on the \"bench\n\n" + clean,
		"padded title":         "Sensor log,,\n" + clean,
		"two header rows":      replaced("smell\n", "smell\nV,V,\n"),
		"blank header cells":   replaced("x,y", ","),
		"header again":         replaced("cocoa\n", "cocoa\nx,y,smell\n"),
		"comments":             "# made by a logger\n" + replaced("cocoa\n", "cocoa\n# lid opened\n"),
		"numbers for names":    replaced("x,y", "400,410"),
		"dates, notes and ids": "when,id,x,y,smell,notes\n2024-01-02 10:00,7,1.5,-2,air,\"a, b\"\n2024-01-02 10:01,3,1234.25,4,cocoa\n2024-01-02 10:02,9,0.5,6,air,\n",
		"a clock":              "time_ms,x,y,smell\n10,1.5,-2,air\n25,1234.25,4,cocoa\n90,0.5,6,air\n",
	} {
		set, err := readText(t, "log.csv", text, labelled("smell"))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if !slices.Equal(set.Values, []float32{1.5, -2, 1234.25, 4, 0.5, 6}) || !slices.Equal(labelsOf(set), []string{"air", "cocoa", "air"}) {
			t.Errorf("%s: %v, %v", name, set.Values, labelsOf(set))
		}
	}
}

func TestFilesWithoutLabels(t *testing.T) {
	var counted strings.Builder
	for i := range 20 {
		fmt.Fprintf(&counted, "%d,%d.5\n", 1000+i*i, i%2)
	}
	for _, c := range []struct {
		text, note string
		dim        int
		first      float32
		decimal    Decimal
	}{
		{text: "1,2,3\n4,5,6\n", dim: 3, first: 1},
		{text: "0,1,2\n4.5,5,6\n", dim: 3, first: 4.5},
		{text: "# a b\n7 8\n9 1\n", dim: 2, first: 7},
		{text: "100000,100000\n100001,100000\n100002,100000\n100003,100000\n", dim: 2, first: 100000},
		{text: "x\n1,5\n2,25\n", dim: 1, first: 1.5, decimal: Comma},
		{text: "1.234;5\n872;6\n", dim: 2, first: 1234, decimal: Comma},
		{text: counted.String(), dim: 1, first: 0.5, note: "a.csv: left out as a counter, id or clock: column 1; --columns overrules this"},
		{text: "day,v\nMon,1\nTue,2\n", dim: 1, first: 1, note: `a.csv: left out as text: column "day"`},
	} {
		set, err := readText(t, "a.csv", c.text, Options{Decimal: c.decimal})
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if set.Dim != c.dim || set.Values[0] != c.first || strings.Join(set.Notes, "") != c.note {
			t.Errorf("%q: %d columns, %v, notes %q", c.text, set.Dim, set.Values, set.Notes)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	vector := littleEndian(int32(2), []float32{1, 2})
	for _, c := range []struct{ name, text, label, want string }{
		{"a.csv", "1,2,3\n1,,3\n", "", "a.csv line 2, column 2: the cell is empty"},
		{"a.csv", "1,,3\n1,2,3\n", "", "a.csv line 1, column 2: the cell is empty"},
		{"a.csv", "t\r\n\r\na,b\r\n1,2\r\n3,NaN\r\n", "", `a.csv line 5, column "b": NaN is not a finite`},
		{"a.csv", "1,2\n3,1e99\n", "", "line 2, column 2: 1e99 is not a finite"},
		{"a.csv", "1,x2,3\n4,5,6\n7,8,9\n", "", `line 1, column 2: "x2" is not a number`},
		{"a.csv", "1,2\n#N/A,4\n5,6\n", "", `line 2, column 1: "#N/A" is not a number`},
		{"a.csv", "1,2\n4,5,6\n7,8,9\n", "", "line 1: it has 2 cells, but the rows around it have 3"},
		{"a.csv", "1,2,3\n4,5,6\n7,8,9,1\n", "", "line 3: it has 4 cells"},
		{"a.csv", "1,2,a\n4,5,\"b\n7,8,c\n", "", "line 2: a quotation mark"},
		{"a.csv", "a;b\n1,234;5\n2,500;6\n", "", `line 2: the mark in "1,234" could be for decimals or for thousands`},
		{"a.csv", "a;b\n1.234;5\n872;6\n", "", `line 2: the mark in "1.234"`},
		{"a.csv", "x\n1,5\n2,25\n", "", "line 2 could be one number or two"},
		{"a.csv", "a,b\n1,2\n", "c", `no column "c"`},
		{"a.csv", "a,c\n1,x\n2,\n", "c", `line 3, column "c": the cell is empty`},
		{"a.csv", "", "", "no row of numbers"},
		{"a.csv", vector, "", "it is not text"},
		{"a.csv", strings.Repeat("1,", MaxLineBytes), "", "longer than the limit"},
		{"a.xlsx", "PK", "", "save or unpack it as CSV"},
		{"a.fvecs", "", "", "holds no vector"},
		{"a.fvecs", "1,2,3\n", "", "check that it is an .fvecs file"},
		{"a.fvecs", vector + vector[:9], "", "a.fvecs vector 2: the file ends too soon"},
		{"a.fvecs", vector + littleEndian(int32(3), []float32{1, 2, 3}), "", "vector 2: it has 3 values but the first has 2"},
		{"a.fvecs", littleEndian(int32(1), float32(math.NaN())), "", "vector 1, column 1: NaN is not a finite"},
	} {
		_, err := readText(t, c.name, c.text, labelled(c.label))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestHugeFilesAreRefusedAtOnce(t *testing.T) {
	if _, err := readText(t, "a.csv", strings.Repeat("1,2\n", 1<<16), Options{}); err != nil || os.Truncate("a.csv", 1<<32) != nil {
		t.Fatal("cannot make the file:", err)
	}
	if _, err := Load(t.Context(), []string{"a.csv"}, Options{}); err == nil || !strings.Contains(err.Error(), "limit of 100000000 rows") {
		t.Error(err)
	}
}

func TestLineEndsMayFallAcrossReads(t *testing.T) {
	if head, _, err := openText(iotest.OneByteReader(strings.NewReader("a\r\nb\rc\n\r\nd\r"))); err != nil || string(head) != "a\nb\nc\n\nd\n" {
		t.Errorf("%q, %v", head, err)
	}
}

func TestSecondFileFollowsTheFirstsColumns(t *testing.T) {
	first, err := readText(t, "a.csv", "id,x,y\n1,10,20\n", Options{})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"Y,extra,X\n2,9,1\n": "[1 2]", "7,1,2\n": "[1 2]", "1,2\n": "[1 2]",
		"x,z\n1,2\n": `needs exactly one column "y"`, "1,2,3,4\n": "4 columns of readings, but the training data has 2",
	} {
		set, err := readText(t, "b.csv", text, Options{Like: &first.Schema})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(set.Values)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestSharedFiles(t *testing.T) {
	load := func(name string) *Set {
		set, err := Load(t.Context(), []string{testenv.Shared(t, "data/"+name)}, Options{})
		if err != nil {
			t.Fatal(err)
		}
		return set
	}
	for name, want := range map[string][2]int{
		"sift/sift-dataset-5k.tsv": {5000, 128}, "bme688": {900, 50}, "hillenbrand": {1668, 15}, "gas-drift": {1689, 128}, "digits-wav": {30, 32},
	} {
		if set := load(name); [2]int{set.Len(), set.Dim} != want {
			t.Errorf("%s: %d rows of %d, want %v", name, set.Len(), set.Dim, want)
		}
	}
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }
	if !slices.EqualFunc(load("isolet/train.csv").Values, load("isolet/train.fvecs").Values, near) {
		t.Error("the vowels differ between CSV and .fvecs")
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"a,b\n1,2\n", "t\r1;2,5;\"x\"\r", "# a b\n1 2\n", "0,1,2\n1.5,\"2\n", littleEndian(int32(1), float32(2)),
		"1 1:2 3:4\n-1 0:1e3 # x\n", npyMagic + "\x01\x00\x20\x00{'descr':'>f2','shape':(1,2)}   1234"} {
		f.Add(seed, "")
		f.Add(seed, "2")
	}
	f.Fuzz(func(t *testing.T, text, label string) {
		for _, name := range []string{"a.csv", "a.fvecs", "a.npy"} {
			set, err := readText(t, name, text, labelled(label))
			if err != nil {
				if !strings.HasPrefix(err.Error(), name) {
					t.Errorf("%q does not name the file", err)
				}
			} else if set.Len() == 0 || slices.ContainsFunc(set.Values, func(v float32) bool { return !isFinite(v) }) ||
				label != "" && len(set.Labels.Of) != set.Len() {
				t.Errorf("accepted %+v", set)
			}
		}
	})
}
