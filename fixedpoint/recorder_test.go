package fixedpoint_test

import (
	"testing"

	"github.com/olfsim/olfsim/fixedpoint"
)

func TestRecorder(t *testing.T) {
	r := fixedpoint.Recorder{Format: format("s8.7")}
	if _, err := r.Suggest(); err == nil {
		t.Error("an empty recorder made a suggestion")
	}
	fixedpoint.RecordAll(&r, fixedpoint.SliceOf(format("s32.8"), []int32{64, -256, 256, 0, 608})) // ¼, −1, 1, 0, 2⅜
	r.Record(must(format("u4.0").FromRaw(3)))
	if r.Count != 6 || r.Overflows != 3 || r.Min.String() != "-1" || r.Max.String() != "3" {
		t.Errorf("%+v", r)
	}
	if exact, short := must(r.Suggest()), must(r.SuggestWidth(4)); exact != format("s6.3") || short != format("s4.1") {
		t.Errorf("suggested %v and %v", exact, short)
	}
}

// A suggestion must hold what was recorded, and no tighter one may.
func TestSuggestionsAreTight(t *testing.T) {
	d := newDice(1)
	for range 2000 {
		var r fixedpoint.Recorder
		f := d.format()
		values := []value{d.value(f), d.value(f), d.value(f)}
		for _, v := range values {
			r.Record(v)
		}
		lost := func(f fixedpoint.Format, rounding fixedpoint.Rounding) (all flags) {
			for _, v := range values {
				_, own := quantize(exactOf(v), target{Format: f, Rounding: rounding})
				all |= own
			}
			return all
		}
		if r.Min.Sign() == 0 && r.Max.Sign() == 0 {
			continue
		}
		s := must(r.Suggest())
		narrower, coarser := s, s
		if narrower.Width, coarser.Frac = s.Width-1, s.Frac-1; lost(s, 0) != 0 || s.Width > 1 && lost(narrower, 0) == 0 || lost(coarser, 0) == 0 {
			t.Fatalf("%v for %v", s, values)
		}
		w := must(r.SuggestWidth(2 + d.IntN(63)))
		finer := w
		if finer.Frac++; lost(w, fixedpoint.Away)&fixedpoint.Overflowed != 0 || lost(finer, fixedpoint.Away)&fixedpoint.Overflowed == 0 {
			t.Fatalf("%v for %v", w, values)
		}
	}
}
