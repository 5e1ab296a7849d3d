package membrane

import (
	"context"
	"math"
	"math/cmplx"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/units"
	"fieldlab/sim/scene"
)

const (
	// settled is the most that a steady wave may have changed by in the last quarter of its run. What is then left of a
	// transient that began as large as the wave, and dies away exponentially, is a fifth of that.
	settled = 1e-3
	// mostCrossings is how long a wave is given to settle, in crossings of the domain.
	mostCrossings = 200
	// checksPerCrossing is how often it is checked, unless a period lasts longer.
	checksPerCrossing = 8
	// fewestChecks is how far back a check looks at least.
	fewestChecks = 4
)

// vigil follows the complex amplitude of some samples, to tell whether a wave has become steady.
// Its lists are replaced and never changed, so a checkpoint may share them.
type vigil struct {
	on     bool
	causes scene.Scene // of the wave that is watched
	since  int         // the step from which they have been the same

	values  [looks][]float64 // at the looks before a check
	history []sighting       // from the oldest
	change  float64          // relative, over the last quarter of the run
	known   bool             // whether it has been watched for long enough to say
}

// sighting is the complex amplitudes of the watched samples at a check.
type sighting struct {
	step    int
	phasors []complex128
}

func (v *vigil) restart(step int) { *v = vigil{on: v.on, causes: v.causes, since: step} }

// follow starts again if the wave's causes have changed. It then watches only if the steady state is shown.
func (v *vigil) follow(m *model.Membrane, step int, shown bool) {
	if !v.on && !shown {
		return
	}
	causes := model.Causes(m.Scene)
	if !v.on || !causes.Equal(v.causes) {
		*v = vigil{on: shown, causes: causes, since: step}
	}
}

func (v *vigil) hasSettled() bool { return v.known && v.change <= settled }

// checkInterval returns the steps between two checks, which fall on looks.
func (m *membrane) checkInterval() int {
	gap := m.steady.gap
	return gap * max(looks, m.model.CrossingSteps()/checksPerCrossing/gap)
}

// nextCheck returns the step of the first check after some step.
func (m *membrane) nextCheck(step int) int {
	interval := m.checkInterval()
	return step - step%interval + interval
}

// watchSteady reads the watched samples at one of the three looks that end with a check.
func (m *membrane) watchSteady() {
	s := &m.steady
	v := &s.vigil
	step := m.Step()
	remaining := (m.nextCheck(step-1) - step) / s.gap
	v.values[looks-1-remaining] = m.wave.Now().Gather(scattered(m.model))
	if remaining > 0 {
		return
	}
	u := v.values
	v.values = [looks][]float64{}
	if u[0] == nil {
		return
	}
	f := s.ofLooks(step)
	now := sighting{step, make([]complex128, len(u[0]))}
	for k := range now.phasors {
		now.phasors[k] = f.phasor((2*u[1][k]-u[0][k]-u[2][k])*f.sine, (u[2][k]-u[0][k])*f.cosine)
	}
	v.record(now, max((step-v.since)/4, fewestChecks*m.checkInterval()))
}

// scattered returns samples that are spread evenly over the domain, and as far as possible each have a row and a column
// of their own, so that no thin channel lies between them.
func scattered(m *model.Membrane) []int32 {
	const count, stride = 2584, 1597 // Fibonacci numbers, which give the most even lattice
	domain := m.Layout.Domain()
	samples := make([]int32, count)
	for k := range samples {
		i := domain.Min.X + k*stride%count*domain.Dx()/count
		j := domain.Min.Y + k*domain.Dy()/count
		samples[k] = int32(j*m.Padded.X.N + i)
	}
	return samples
}

// record compares a sighting with those of the last so many steps. It takes several of them, since a transient that
// beats with the wave comes back to where it was.
func (v *vigil) record(now sighting, lag int) {
	const mostKept = 8
	for len(v.history) > 1 && v.history[1].step <= now.step-lag {
		v.history = v.history[1:]
	}
	v.change = 0
	for _, earlier := range v.history {
		v.change = max(v.change, now.changeFrom(earlier))
	}
	v.known = len(v.history) > 0 && v.history[0].step <= now.step-lag
	if len(v.history) == 0 || now.step-v.history[len(v.history)-1].step >= lag/mostKept {
		v.history = append(slices.Clip(v.history), now)
	}
}

// changeFrom returns the largest change over the largest amplitude or, if that is more, the mean over the mean.
func (s sighting) changeFrom(earlier sighting) float64 {
	var worst, total float64
	peak, sum := math.SmallestNonzeroFloat64, math.SmallestNonzeroFloat64
	for k, z := range s.phasors {
		change := cmplx.Abs(z - earlier.phasors[k])
		size := max(cmplx.Abs(z), cmplx.Abs(earlier.phasors[k]))
		worst = max(worst, change)
		total += change
		peak = max(peak, size)
		sum += size
	}
	return max(worst/peak, total/sum)
}

// Settle implements [solver.Settler].
func (m *membrane) Settle(ctx context.Context, progress func(share float64)) error {
	if err := checkSteady(m.model.Scene); err != nil {
		return err
	}
	v := &m.steady.vigil
	v.follow(m.model, m.Step(), true)
	first := m.Step()
	last := first + mostCrossings*m.model.CrossingSteps()
	comes := func(o scene.Object) bool { return m.model.StepOf(o) < last }
	for m.Step() < last && (!v.hasSettled() || slices.ContainsFunc(m.schedule.future, comes)) {
		if err := m.AdvanceTo(ctx, min(m.nextCheck(m.Step()), last)); err != nil {
			return err
		}
		progress(max(float64(m.Step()-first)/float64(last-first), v.share()))
	}
	return nil
}

// share returns how far the wave is on its way to being settled.
func (v *vigil) share() float64 {
	if !v.known {
		return 0
	}
	return shareOfSettling(v.change)
}

// shareOfSettling returns how far a relative change has come down, on a log scale.
func shareOfSettling(change float64) float64 {
	return min(max(math.Log(change)/math.Log(settled), 0), 0.99)
}

func (m *membrane) annotateSteady(f *frame.Frame) {
	if !m.steady.isShown() {
		return
	}
	f.Settling = !m.steady.vigil.hasSettled()
	if !f.Settling {
		f.Steady = m.steady.cycles / m.model.DT
	}
}

// steadyWarnings says so while the wave that is watched has not settled.
func (m *membrane) steadyWarnings() []frame.Warning {
	v := &m.steady.vigil
	if !v.on || m.Step() == 0 || v.hasSettled() {
		return nil
	}
	var w frame.Warnings
	remedy := settlingRemedy(m.model.Scene)
	if !v.known {
		w.Add("the wave has not settled yet: %s", remedy)
		return whileWaiting(w, m.model.Scene, "the wave is settling…")
	}
	percent := units.Format(100*min(v.change, 1), "", 2)
	w.Add("the wave has not settled (its amplitude or phase is still changing by %s%%): %s", percent, remedy)
	return whileWaiting(w, m.model.Scene, "the wave is settling, and still changes by "+percent+"%")
}
