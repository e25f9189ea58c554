package arch

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/olfsim/olfsim/fixedpoint"
)

// EveryStage is the Stage of an [Override] for all of them.
const EveryStage = -1

// Override gives a signal a format other than the one that follows from the word length.
type Override struct {
	Signal Signal
	Stage  int // from 0, the root; or EveryStage
	Format fixedpoint.Format
}

// Overrides is a design's overrides. One for a stage beats one for every stage.
type Overrides []Override

// ParseOverrides reads overrides joined by +, each as SIGNAL=FORMAT or SIGNAL@STAGE=FORMAT.
// The text "none" has none.
func ParseOverrides(text string) (Overrides, error) {
	var all Overrides
	for item := range strings.SplitSeq(strings.ToLower(text), "+") {
		if item == "none" {
			continue
		}
		o, err := parseOverride(item)
		if err != nil {
			return nil, err
		}
		all = append(all, o)
	}
	slices.SortFunc(all, func(a, b Override) int { return cmp.Or(cmp.Compare(a.Signal, b.Signal), a.Stage-b.Stage) })
	return all, nil
}

func parseOverride(text string) (o Override, err error) {
	place, format, hasFormat := strings.Cut(text, "=")
	name, stage, hasStage := strings.Cut(strings.TrimSpace(place), "@")
	number, stageErr := strconv.ParseUint(stage, 10, 16)
	if !hasFormat || hasStage && stageErr != nil {
		return o, fmt.Errorf("%q is not an override; write it like weight=s6.5, or weight@2=s6.5 for stage 2 alone", text)
	}
	if o.Stage = EveryStage; hasStage {
		o.Stage = int(number)
	}
	if o.Signal, err = parseSignal(name); err == nil {
		o.Format, err = fixedpoint.ParseFormat(format)
	}
	return o, err
}

func (o Override) place() string {
	if o.Stage == EveryStage {
		return o.Signal.String()
	}
	return fmt.Sprintf("%v@%d", o.Signal, o.Stage)
}

// String returns the text that [ParseOverrides] reads.
func (all Overrides) String() string {
	items := make([]string, len(all))
	for i, o := range all {
		items[i] = o.place() + "=" + o.Format.String()
	}
	return cmp.Or(strings.Join(items, "+"), "none")
}

func (all Overrides) validate(t Topology) error {
	seen := map[string]bool{}
	for _, o := range all {
		switch {
		case o.Signal >= signalCount:
			return fmt.Errorf("there is no signal %d", o.Signal)
		case o.Stage < EveryStage || o.Stage >= t.Stages():
			return fmt.Errorf("%s names no stage: %v has stages 0, the root, to %d", o.place(), t, t.Stages()-1)
		case seen[o.place()]:
			return fmt.Errorf("%s has two formats in one design; separate alternatives with a comma", o.place())
		}
		if err := o.Signal.check(o.Format); err != nil {
			return err
		}
		seen[o.place()] = true
	}
	return nil
}

func (all Overrides) find(signal Signal, stage int) (f fixedpoint.Format, found bool) {
	for _, o := range all {
		if o.Signal == signal && (o.Stage == stage || o.Stage == EveryStage && !found) {
			f, found = o.Format, true
		}
	}
	return f, found
}
