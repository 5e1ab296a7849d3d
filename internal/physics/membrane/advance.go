package membrane

import (
	"context"
	"fmt"
	"math"

	"fieldlab/internal/backend"
)

const (
	// batchSamples limits the work between two looks at the context, in samples times steps.
	batchSamples = 1 << 30
	// overflowInterval is the most steps between two looks for an overflow.
	overflowInterval = 4096
)

// AdvanceTo fails if the wave overflows.
func (m *membrane) AdvanceTo(ctx context.Context, target int) error {
	if m.overflow != nil {
		return m.overflow
	}
	unchecked := 0
	for m.Step() != target {
		before := m.Step()
		if err := m.takeBatch(ctx, target); err != nil {
			return err
		}
		unchecked += max(m.Step()-before, before-m.Step())
		if unchecked < overflowInterval && m.Step() != target {
			continue
		}
		unchecked = 0
		if err := m.checkFinite(); err != nil {
			return err
		}
	}
	return nil
}

// batchSteps returns the most that are taken at once.
func (m *membrane) batchSteps() int {
	quanta := max(batchSamples/m.model.Padded.Len()/backend.StepQuantum, 2)
	return min(quanta*backend.StepQuantum, m.sources.MaxBatch())
}

func (m *membrane) takeBatch(ctx context.Context, target int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	most := m.batchSteps()
	if target > m.Step() {
		return m.forwards(ctx, min(m.nextLook(target), m.Step()+most), target)
	}
	return m.backwards(ctx, max(target, m.Step()-most))
}

// forwards steps towards a target, but no further than a limit or the next thing that the host must do.
func (m *membrane) forwards(ctx context.Context, limit, target int) error {
	for _, o := range m.schedule.future {
		limit = min(limit, m.model.StepOf(o))
	}
	limit, accumulate := m.average.next(m.Step(), limit)
	steps := limit - m.Step()
	drive := m.sources.Drive(m.Step(), steps, 1)
	drive.Probes = m.probes.samples
	drive.Accumulate = accumulate
	m.probes.record(steps, m.wave.Step(steps, drive))
	m.SetStep(limit)
	if m.average.on && limit == m.average.end {
		m.finishWindow()
	}
	m.look(target)
	return m.disturbNow(ctx)
}

// backwards uses the symmetry of the leapfrog: with the present and the past exchanged, a step is undone.
func (m *membrane) backwards(ctx context.Context, limit int) error {
	if err := m.undoNow(ctx); err != nil {
		return err
	}
	for _, o := range m.schedule.past {
		limit = max(limit, m.model.StepOf(o))
	}
	steps := m.Step() - limit
	m.wave.Reverse()
	m.wave.Step(steps, m.sources.Drive(m.Step()-1, steps, -1))
	m.wave.Reverse()
	m.SetStep(limit)
	m.probes.remeasure(m.wave.Now(), limit)
	m.restartAverage(m.average.on)
	m.steady.forget(limit)
	return nil
}

// OverflowError reports a wave that has grown past the largest number.
type OverflowError struct {
	Step     int
	Unstable bool // whether the Courant number is to blame
}

func (e *OverflowError) Error() string {
	if e.Unstable {
		return fmt.Sprintf("the wave overflowed by step %d: above a Courant number of 1/√2 the scheme is unstable, "+
			"and a chequerboard grows with every step. Lower courant to 0.7 or less", e.Step)
	}
	return fmt.Sprintf("the wave overflowed by step %d: its amplitudes are too large for this precision. "+
		"Lower them, or use float64", e.Step)
}

func (m *membrane) checkFinite() error {
	if m.wave.Now().Range(m.model.Layout.Bounds()).NonFinite == 0 {
		return nil
	}
	m.overflow = &OverflowError{Step: m.Step(), Unstable: m.model.Scene.Courant > math.Sqrt2/2}
	return m.overflow
}
