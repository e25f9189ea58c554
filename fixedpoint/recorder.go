package fixedpoint

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
)

// Recorder watches the values meant for one signal, and tells what format they need. To learn how
// far a signal overflows, record its values before they are cast. The zero Recorder is ready to use.
type Recorder struct {
	Format Format // the signal's; without one, nothing counts as an overflow

	Count     int
	Overflows int   // values beyond the range of Format
	Min, Max  Value // the zero Value until something is recorded

	frac    int  // the most fraction bits that any value has needed
	hasFrac bool // false while all have been zero
}

// Record takes note of a value. It passes over the zero Value.
func (r *Recorder) Record(v Value) {
	switch {
	case v.isNegative():
		RecordAll(r, SliceOf(v.Format(), []int64{v.Raw()}))
	case v.format != 0:
		RecordAll(r, SliceOf(v.Format(), []uint64{v.word}))
	}
}

// RecordAll takes note of each value of a slice, whose format must be valid.
func RecordAll[T Word](r *Recorder, s Slice[T]) {
	if len(s.Raw) == 0 {
		return
	}
	ends := SliceOf(s.Format, []T{slices.Min(s.Raw), slices.Max(s.Raw)})
	lowest, highest := ends.At(0), ends.At(1)
	if r.Count == 0 || lowest.Cmp(r.Min) < 0 {
		r.Min = lowest
	}
	if r.Count == 0 || highest.Cmp(r.Max) > 0 {
		r.Max = highest
	}
	r.Count += len(s.Raw)

	var used T
	mayOverflow := r.overflows(lowest) || r.overflows(highest)
	for i, raw := range s.Raw {
		if used |= raw; mayOverflow && r.overflows(s.At(i)) {
			r.Overflows++
		}
	}
	if frac := s.Format.Frac - bits.TrailingZeros64(uint64(used)); used != 0 && (!r.hasFrac || frac > r.frac) {
		r.frac, r.hasFrac = frac, true
	}
}

func (r *Recorder) overflows(v Value) bool {
	return r.Format.valid() && (v.Cmp(r.Format.Min()) < 0 || v.Cmp(r.Format.Max()) > 0)
}

// Suggest returns the narrowest format that holds every recorded value exactly. Its width is the
// bits that were really used. It is unsigned if no value was negative.
func (r *Recorder) Suggest() (Format, error) {
	if r.Count == 0 {
		return Format{}, errNothingRecorded
	}
	return r.span().format()
}

// SuggestWidth returns the format of the given width with the most fraction bits that still spans
// the recorded values.
func (r *Recorder) SuggestWidth(width int) (Format, error) {
	if r.Count == 0 {
		return Format{}, errNothingRecorded
	}
	f := Format{Signed: r.Min.isNegative(), Width: width}
	if err := f.Validate(); err != nil || !r.hasFrac {
		return f, err
	}
	// No format of this width has more fraction bits than this and holds the larger end.
	whole := r.span()
	for f.Frac = min(r.frac+width-max(whole.low.BitLen(), whole.high.BitLen())+1, MaxFrac); f.valid(); f.Frac-- {
		if r.Min.Cmp(f.Min()) >= 0 && r.Max.Cmp(f.Max()) <= 0 {
			return f, nil
		}
	}
	return Format{}, fmt.Errorf("no format of %d bits spans %v to %v", width, r.Min, r.Max)
}

var errNothingRecorded = errors.New("nothing has been recorded")

// span returns the recorded range in units of the finest bit used.
func (r *Recorder) span() span {
	raw := func(v Value) *big.Int {
		t := v.term()
		t.frac -= r.frac
		return t.rat().Num()
	}
	return span{low: raw(r.Min), high: raw(r.Max), frac: r.frac}
}
