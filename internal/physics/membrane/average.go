package membrane

import (
	"math"

	"fieldlab/internal/backend"
	"fieldlab/internal/memory"
)

// average keeps the mean of u²: over one window of whole periods after another or, with no source, over the run.
type average struct {
	on         bool
	window     int // steps, or 0
	start, end int // of the window that is being summed
	mean       backend.Array
	hasWindow  bool // whether the mean is that of a whole one
	last       int  // the step at which the run will end, or 0
	watch      watch
}

func (a *average) free() {
	if a.mean != nil {
		a.mean.Free()
	}
	*a = average{}
}

// endAt skips to a window that ends at the last step, if there is time for one. If there is time for two, it first
// sums an earlier one, to tell whether the intensity has settled.
func (a *average) endAt(step, last int) {
	if a.window == 0 || a.start != step || last-step < a.window {
		return
	}
	a.last = last
	a.end = last - max(a.window, int(lookBack*float64(last)))
	if a.end-a.window < step {
		a.end = last
	}
	a.start = a.end - a.window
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

// allocateAverage takes the memory of the intensity before a run, although it is first written near the end.
func (m *membrane) allocateAverage() error {
	if m.average.mean != nil {
		return nil
	}
	if err := memory.Reserve(m.device, m.averageBytes(m.model)); err != nil {
		return err
	}
	m.average.mean = m.newArray()
	m.wave.ClearSquares()
	return nil
}

// restartAverage drops the sums, and begins a window at the present step.
func (m *membrane) restartAverage(on bool) {
	if on {
		m.wave.ClearSquares()
	}
	m.average = average{
		on:     on,
		window: m.model.AveragingSteps(),
		start:  m.Step(),
		end:    math.MaxInt,
		mean:   m.average.mean,
	}
	if m.average.window > 0 {
		m.average.end = m.Step() + m.average.window
	}
}

// finishWindow keeps the mean of the window that has just ended, and begins the next.
func (m *membrane) finishWindow() {
	a := &m.average
	m.wave.MeanSquare(a.mean, 1/float64(a.window))
	m.wave.ClearSquares()
	a.hasWindow = true
	a.watch.record(m.model, m.snapshot(), a.start)
	a.start = max(a.end, a.last-a.window)
	a.end = a.start + a.window
}

// intensity returns the last whole window or, before there is one, the mean so far.
func (m *membrane) intensity() backend.Array {
	if !m.average.hasWindow {
		steps := max(1, m.Step()-m.average.start)
		m.wave.MeanSquare(m.average.mean, 1/float64(steps))
	}
	return m.average.mean
}

// Plan has the intensity averaged over the last periods of the run.
func (m *membrane) Plan(lastStep int, keepTraces bool) {
	m.average.endAt(m.Step(), lastStep)
	m.probes.unlimited = keepTraces
}
