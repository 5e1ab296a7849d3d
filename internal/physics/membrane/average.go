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
	carried    backend.Array // minus the sum up to the checkpoint that this window was resumed from, or nil
	hasWindow  bool          // whether the mean is that of a whole one
	last       int           // the step at which the run will end, or 0
	watch      watch
}

func (a *average) free() {
	if a.mean != nil {
		a.mean.Free()
	}
	a.dropCarried()
	*a = average{}
}

func (a *average) dropCarried() {
	if a.carried != nil {
		a.carried.Free()
	}
	a.carried = nil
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
	m.average.dropCarried()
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

// sumSquares sets an array to scale times the sum of u² in the present window.
func (m *membrane) sumSquares(dst backend.Array, scale float64) {
	if m.average.carried == nil {
		m.wave.MeanSquare(dst, scale)
		return
	}
	m.wave.MeanSquare(dst, 1)
	dst.Subtract(dst, m.average.carried, scale)
}

// finishWindow keeps the mean of the window that has just ended, and begins the next.
func (m *membrane) finishWindow() {
	a := &m.average
	m.sumSquares(a.mean, 1/float64(a.window))
	m.wave.ClearSquares()
	a.dropCarried()
	a.hasWindow = true
	a.watch.record(m.model, m.snapshot(), a.start)
	a.start = max(a.end, a.last-a.window)
	a.end = a.start + a.window
}

// intensity returns the last whole window or, before there is one, the mean so far.
func (m *membrane) intensity() backend.Array {
	if !m.average.hasWindow {
		steps := max(1, m.Step()-m.average.start)
		m.sumSquares(m.average.mean, 1/float64(steps))
	}
	return m.average.mean
}

// Plan has the intensity averaged over the last periods of the run.
func (m *membrane) Plan(lastStep int, keepTraces bool) {
	m.average.endAt(m.Step(), lastStep)
	m.probes.unlimited = keepTraces
}

// averageMemory is what a checkpoint holds of the intensity: nothing, unless the view showed it.
type averageMemory struct {
	start, end int
	carried    []float64 // as in average
	mean       []float64 // of the last whole window, or nil
	watch      watch
}

func (m *membrane) rememberAverage() (averageMemory, error) {
	a := &m.average
	if !a.on {
		return averageMemory{}, nil
	}
	sums, err := m.workspace()
	if err != nil {
		return averageMemory{}, err
	}
	m.sumSquares(sums, -1)
	whole := m.model.Layout.Bounds()
	kept := averageMemory{start: a.start, end: a.end, carried: sums.Read(whole, 1), watch: a.watch.clone()}
	if a.hasWindow {
		kept.mean = a.mean.Read(whole, 1)
	}
	return kept, nil
}

// resumeAverage goes on with the sums of a checkpoint. Without those, or room for them, it begins a new window.
func (m *membrane) resumeAverage(kept averageMemory) {
	a := &m.average
	m.restartAverage(a.on)
	if !a.on || kept.carried == nil || m.reserveArrays(1) != nil {
		return
	}
	a.start = kept.start
	a.end = kept.end
	a.watch = kept.watch.clone()
	a.carried = m.newArray()
	a.carried.Write(kept.carried)
	a.hasWindow = kept.mean != nil
	if a.hasWindow {
		a.mean.Write(kept.mean)
	}
}
