package model

import (
	"cmp"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Sources turns a scene's sources into taps and signals.
type Sources struct {
	membrane  *Membrane
	materials *Materials
	still     []emitter
	moving    []*scene.Source
	taps      []backend.Tap // of the still sources; channel k is still[k]
}

// NewSources places the sources of a membrane on its materials.
func NewSources(m *Membrane, materials *Materials) *Sources {
	s := &Sources{membrane: m, materials: materials}
	for _, source := range scene.All[*scene.Source](m.Scene) {
		if moves(source) {
			s.moving = append(s.moving, source)
			continue
		}
		for _, c := range s.contacts(source, field.Point{}) {
			e := s.emitter(source, c.sample, field.Point{})
			if len(s.still) == 0 || s.still[len(s.still)-1] != e {
				s.still = append(s.still, e)
			}
			s.taps = append(s.taps, tap(c.sample, len(s.still)-1, c.weight))
		}
	}
	sortTaps(s.taps)
	return s
}

func moves(source *scene.Source) bool { return source.Velocity != (field.Point{}) }

func tap(sample, channel int, weight float64) backend.Tap {
	return backend.Tap{Sample: int32(sample), Channel: int32(channel), Weight: weight}
}

func sortTaps(taps []backend.Tap) {
	slices.SortStableFunc(taps, func(a, b backend.Tap) int { return cmp.Compare(a.Sample, b.Sample) })
}

// MaxBatch returns the most steps for which one drive stays small.
func (s *Sources) MaxBatch() int {
	const (
		shortest    = 2 * backend.StepQuantum
		mostSignals = 1 << 18
	)
	if len(s.moving) > 0 {
		return s.movingBatch(shortest, mostSignals/4)
	}
	return max(shortest, mostSignals/max(1, len(s.still))/shortest*shortest)
}

// movingBatch is MaxBatch with sources that move. Each sample that they pass needs a signal for every step.
func (s *Sources) movingBatch(shortest, mostSignals int) int {
	m := s.membrane
	channels := func(steps int) float64 {
		count := float64(len(s.still))
		for _, source := range s.moving {
			width := 3.0
			if source.Line {
				width += 2 * source.To.Sub(source.From).Norm() / m.Grid.X.Step
			}
			count += width * (2 + source.Velocity.Norm()*float64(steps)*m.DT/m.Grid.X.Step)
		}
		return count
	}
	steps := shortest
	for float64(2*steps)*channels(2*steps) <= float64(mostSignals) && steps < 8*shortest {
		steps *= 2
	}
	return steps
}

// Drive returns the taps and signals of so many steps, which start at a step and go forwards (+1) or backwards (−1).
// The taps may be shared, and must not be changed.
func (s *Sources) Drive(first, steps, direction int) backend.Drive {
	d := backend.Drive{Taps: s.taps, Channels: len(s.still)}
	dt := s.membrane.DT
	times := tabulate(steps, func(k int) float64 { return float64(first+direction*k) * dt })
	var pushes []push
	if len(s.moving) > 0 {
		d.Taps = slices.Clone(s.taps)
		for _, source := range s.moving {
			pushes = append(pushes, s.addMoving(&d, source, times)...)
		}
		sortTaps(d.Taps)
	}
	d.Signals = make([]float64, steps*d.Channels)
	const share = 4096 // signals that are worth waking a core for. A slanted wave has one for each sample of its line
	parallel.Each(min(parallel.Workers(), len(d.Signals)/share), steps, func(_, k int) {
		for channel, e := range s.still {
			d.Signals[k*d.Channels+channel] = e.signal(times[k], dt)
		}
	})
	for _, p := range pushes {
		d.Signals[p.step*d.Channels+p.channel] = p.value
	}
	return d
}

// push is one signal of a moving source.
type push struct {
	step, channel int
	value         float64
}

// addMoving gives a moving source a tap and a channel for each sample that it passes, and returns their signals.
func (s *Sources) addMoving(d *backend.Drive, source *scene.Source, times []float64) []push {
	var pushes []push
	channels := map[int]int{}
	for step, time := range times {
		shift := source.Velocity.Scale(time)
		for _, c := range s.contacts(source, shift) {
			if _, ok := channels[c.sample]; !ok {
				channels[c.sample] = d.Channels
				d.Taps = append(d.Taps, tap(c.sample, d.Channels, 1))
				d.Channels++
			}
			signal := s.emitter(source, c.sample, shift).signal(time, s.membrane.DT)
			pushes = append(pushes, push{step, channels[c.sample], c.weight * signal})
		}
	}
	return pushes
}

func (s *Sources) emitter(source *scene.Source, sample int, shift field.Point) emitter {
	if !source.Line || source.PhaseGradient == 0 {
		return emitter{Source: source}
	}
	g := s.membrane.Padded
	line := source.To.Sub(source.From)
	offset := g.At(sample%g.X.N, sample/g.X.N).Sub(source.From.Add(shift))
	return emitter{source, offset.Dot(line) / line.Norm()}
}
