package membrane

import (
	"math"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/sim/scene"
)

const (
	// lookBack is the share of a run over which the intensity must hold steady. A slow transient hardly shows from one
	// period to the next.
	lookBack = 0.1
	// steadyChange is the most that the amplitude may change by in that time, summed over the domain.
	steadyChange = 0.01
	// watchedSamples is how many samples are watched along each axis.
	watchedSamples = 48
)

// watch follows the intensity at some samples, to tell whether it has settled.
type watch struct {
	causes  scene.Scene // of the wave that is watched
	since   int         // the step from which they have been the same
	history []snapshot  // from the oldest
	change  float64     // relative, between the last window and an earlier one
	known   bool        // whether there has been an earlier one
}

func (w *watch) clone() watch {
	c := *w
	c.history = slices.Clone(w.history)
	return c
}

// snapshot is the amplitude of the watched samples at the end of a window, measured in two ways.
type snapshot struct {
	step    int
	mean    []float64 // over the window
	present []float64 // from the last two steps, which holds only for a sine of the first source's frequency
}

// changeFrom returns the smaller of the two changes. The means still differ for a whole window after the wave has
// become steady, and the present amplitudes differ for ever under sources of several frequencies.
func (s snapshot) changeFrom(earlier snapshot) float64 {
	return min(relativeChange(earlier.mean, s.mean), relativeChange(earlier.present, s.present))
}

// snapshot reads the window that has just ended.
func (m *membrane) snapshot() snapshot {
	samples := watched(m.model)
	s := snapshot{step: m.Step(), mean: m.average.mean.Gather(samples), present: m.wave.Now().Gather(samples)}
	frequency := scene.All[*scene.Source](m.model.Scene)[0].Frequency
	sin, cos := math.Sincos(2 * math.Pi * frequency * m.model.DT)
	for k, before := range m.wave.Before().Gather(samples) {
		s.mean[k] = math.Sqrt(2 * s.mean[k])
		s.present[k] = math.Hypot(s.present[k]*sin, s.present[k]*cos-before) // times a constant
	}
	return s
}

// record takes the snapshot of a window that began at some step.
func (w *watch) record(m *model.Membrane, now snapshot, start int) {
	causes := model.Causes(m.Scene)
	if !causes.Equal(w.causes) {
		if w.history != nil {
			w.since = start
		}
		w.causes = causes
	}
	end := now.step
	lag := int(lookBack * float64(end-w.since))
	for len(w.history) > 1 && w.history[1].step <= end-lag {
		w.history = w.history[1:]
	}
	w.known = len(w.history) > 0
	if w.known {
		w.change = now.changeFrom(w.history[0])
	}
	if !w.known || end-w.history[len(w.history)-1].step >= lag/4 {
		w.history = append(w.history, now)
	}
}

// watched returns a lattice of the domain's samples.
func watched(m *model.Membrane) []int32 {
	domain := m.Layout.Domain()
	var samples []int32
	for row := range watchedSamples {
		j := domain.Min.Y + (2*row+1)*domain.Dy()/(2*watchedSamples)
		for column := range watchedSamples {
			i := domain.Min.X + (2*column+1)*domain.Dx()/(2*watchedSamples)
			samples = append(samples, int32(j*m.Padded.X.N+i))
		}
	}
	return samples
}

func relativeChange(before, after []float64) float64 {
	change := 0.0
	total := math.SmallestNonzeroFloat64
	for k, a := range after {
		change += math.Abs(a - before[k])
		total += max(a, before[k])
	}
	return change / total
}

// averageWarnings says so while the intensity of a wave that is driven for ever has not settled.
func (m *membrane) averageWarnings() []frame.Warning {
	endless := func(s *scene.Source) bool { return s.Waveform == scene.Sine && s.Amplitude != 0 }
	if !m.average.on || m.Step() == 0 || !slices.ContainsFunc(scene.All[*scene.Source](m.model.Scene), endless) {
		return nil
	}
	var w frame.Warnings
	switch {
	case !m.average.watch.known:
		w.Add("the intensity has not settled, since too few periods have been averaged: run for longer")
	case m.average.watch.change > steadyChange:
		w.Add("the intensity has not settled (the amplitude is still changing by %.0f%%): %s",
			100*m.average.watch.change, settlingRemedy(m.model.Scene))
	}
	return whileWaiting(w, m.model.Scene, "the intensity is settling…")
}

// whileWaiting gives the warnings of a wave that only needs more time the words for a run that is going on.
func whileWaiting(warnings []frame.Warning, s scene.Scene, words string) []frame.Warning {
	if settlingRemedy(s) != patience {
		return warnings
	}
	for k := range warnings {
		warnings[k].Meanwhile = words
	}
	return warnings
}

// settlingRemedy says what keeps a wave from becoming steady.
func settlingRemedy(s scene.Scene) string {
	sources := scene.All[*scene.Source](s)
	moves := func(source *scene.Source) bool { return source.Velocity.Norm() > 0 }
	differs := func(source *scene.Source) bool { return source.Frequency != sources[0].Frequency }
	switch {
	case slices.ContainsFunc(sources, moves):
		return "it follows the source that moves"
	case slices.ContainsFunc(sources, differs):
		return "run for longer, although sources of different frequencies may beat for ever"
	case !losesEnergy(s):
		return noLossRemedy
	}
	return patience
}

const (
	patience     = "run for longer"
	noLossRemedy = "nothing takes energy out, so add damping or an absorbing side"
)

func losesEnergy(s scene.Scene) bool {
	absorbs := func(wall *scene.Wall) bool { return wall.Side == scene.Absorbing }
	hasAbsorber := slices.ContainsFunc(scene.All[*scene.Wall](s), absorbs)
	return hasAbsorber || model.HasSide(s.Domain, scene.Absorbing) || isDamped(s)
}

func isDamped(s scene.Scene) bool {
	damped := func(m *scene.Medium) bool { return m.Damped && m.Damping > 0 }
	return s.Damping > 0 || slices.ContainsFunc(scene.All[*scene.Medium](s), damped)
}
