package arch

// The shapes of the schedules.
const (
	decayHalvings = 3 // one at each of the last eighths

	paperDrop        = 10    // α falls by this factor
	paperCheckEpochs = 10    // between looks at the error
	paperSettled     = 0.001 // the error has settled once it falls by less than this share
)

// LowestAlpha returns the rate at which the schedule ends.
func (d Design) LowestAlpha() float64 {
	switch d.Schedule {
	case Paper:
		return d.Alpha / paperDrop
	case Decay:
		return d.Alpha / (1 << decayHalvings)
	default:
		return d.Alpha
	}
}

// leg is a stretch of training in one mode.
type leg struct {
	Mode
	to    int  // the position at which it ends
	check bool // whether the training error is measured there
}

// schedule returns a run's next leg, given its position and the errors measured so far.
// It reports false when training is over.
type schedule func(position int, errors []float64) (leg, bool)

func newSchedule(spec Spec, rows int) schedule {
	if spec.Schedule == Paper {
		return paperSchedule(spec, rows)
	}
	return plannedSchedule(spec, rows)
}

// plannedSchedule divides training into eighths.
func plannedSchedule(spec Spec, rows int) schedule {
	total := spec.PlannedCues(rows)
	ends := []int{4, 6, 8}
	if spec.Schedule == Decay {
		ends = []int{4, 5, 6, 7, 8}
	}
	return func(int, []float64) (leg, bool) {
		if len(ends) == 0 {
			return leg{}, false
		}
		end := ends[0]
		ends = ends[1:]
		mode := Mode{Alpha: spec.Alpha, Conscience: spec.conscienceActs(end <= 4)}
		if spec.Schedule == Decay {
			mode.Alpha /= float64(int(1) << max(end-8+decayHalvings, 0))
		}
		return leg{Mode: mode, to: total * end / 8, check: end == 6}, true
	}
}

// paperSchedule has two phases, which each end when the error settles. A set number of epochs
// ends the first by half way, and runs the second to the end.
func paperSchedule(spec Spec, rows int) schedule {
	limit := spec.PlannedCues(rows)
	firstPhase, phaseStart := true, 0 // the start counts measured errors
	return func(position int, errors []float64) (leg, bool) {
		last := len(errors) - 1
		settled := last > phaseStart && errors[last] >= errors[last-1]*(1-paperSettled)
		if firstPhase && (settled || position >= limit/2) {
			firstPhase, phaseStart, settled = false, len(errors), false
		}
		if position >= limit || settled && spec.Epochs == Auto {
			return leg{}, false
		}
		mode, end := Mode{Alpha: spec.LowestAlpha(), Conscience: spec.conscienceActs(firstPhase)}, limit
		if firstPhase {
			mode.Alpha, end = spec.Alpha, limit/2
		}
		to := min(position+paperCheckEpochs*rows, end)
		return leg{Mode: mode, to: to, check: to < limit}, true
	}
}

func (d Design) conscienceActs(early bool) bool {
	return d.Conscience == Always || d.Conscience == Early && early
}
