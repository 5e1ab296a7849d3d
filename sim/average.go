package sim

import (
	"math"

	"fieldlab/internal/backend"
)

// average keeps the mean of u²: over one window of whole periods after another or, with no source, over the run.
type average struct {
	on         bool
	window     int // steps, or 0
	start, end int // of the window that is being summed
	finished   backend.Array
	hasWindow  bool // whether finished holds one
}

func (a *average) free() {
	if a.finished != nil {
		a.finished.Free()
	}
	*a = average{}
}

// follow starts the sum again if it no longer means what it did.
func (a *average) follow(m *membrane, on, afresh bool) {
	window := m.tank.AveragingSteps()
	if on == a.on && window == a.window && !afresh {
		return
	}
	m.engine.ClearSquares()
	a.on, a.window, a.hasWindow, a.start, a.end = on, window, false, m.sim.step, math.MaxInt
	if window > 0 {
		a.end = a.start + window
	}
}

// endAt skips to a window that ends at the last step, if there is time for one.
func (a *average) endAt(step, last int) {
	if a.window > 0 && a.start == step && last-step >= a.window {
		a.start, a.end = last-a.window, last
	}
}

// next returns how far a run towards a limit may go in one piece, and whether it must be summed.
func (a *average) next(step, limit int) (int, bool) {
	switch {
	case !a.on:
		return limit, false
	case step < a.start:
		return min(limit, a.start), false
	}
	return min(limit, a.end), true
}

func (a *average) reach(m *membrane) {
	if !a.on || m.sim.step != a.end {
		return
	}
	if a.finished == nil {
		a.finished = m.newArray()
	}
	m.engine.MeanSquare(a.finished, 1/float64(a.window))
	m.engine.ClearSquares()
	a.start, a.end, a.hasWindow = a.end, a.end+a.window, true
}

// result returns the last whole window or, before there is one, the mean so far.
func (a *average) result(m *membrane) backend.Array {
	if a.hasWindow {
		return a.finished
	}
	m.engine.MeanSquare(m.workspace(), 1/float64(max(1, m.sim.step-a.start)))
	return m.workspace()
}
