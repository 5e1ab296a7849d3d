package model

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Sources turns a scene's sources into taps and signals.
type Sources struct {
	tank      *Tank
	materials *Materials
	still     []emitter
	moving    []*scene.Source
	taps      []backend.Tap // of the still sources; channel k is still[k]
}

// emitter is a source, or a part of one that has a phase of its own.
type emitter struct {
	*scene.Source
	along float64 // metres from the start of a line
}

// contact is the share of a source that falls on one sample.
type contact struct {
	sample int
	weight float64
}

// NewSources places the sources of a tank on its materials.
func NewSources(t *Tank, materials *Materials) *Sources {
	s := &Sources{tank: t, materials: materials}
	for _, source := range scene.All[*scene.Source](t.Scene) {
		if source.Velocity != (field.Point{}) {
			s.moving = append(s.moving, source)
			continue
		}
		for _, c := range s.contacts(source, field.Point{}) {
			if e := s.emitter(source, c.sample, field.Point{}); len(s.still) == 0 || s.still[len(s.still)-1] != e {
				s.still = append(s.still, e)
			}
			s.taps = append(s.taps, backend.Tap{Sample: int32(c.sample), Channel: int32(len(s.still) - 1), Weight: c.weight})
		}
	}
	sortTaps(s.taps)
	return s
}

func sortTaps(taps []backend.Tap) {
	slices.SortStableFunc(taps, func(a, b backend.Tap) int { return cmp.Compare(a.Sample, b.Sample) })
}

// MaxBatch returns the most steps for which one drive stays small.
func (s *Sources) MaxBatch() int {
	if len(s.moving) > 0 {
		return 48
	}
	return max(48, 1<<18/max(1, len(s.still))/48*48)
}

// Drive returns the taps and signals of so many steps, which start at a step and go forwards (+1) or backwards (−1).
func (s *Sources) Drive(first, steps, direction int) backend.Drive {
	d := backend.Drive{Taps: slices.Clone(s.taps), Channels: len(s.still)}
	time := func(k int) float64 { return float64(first+direction*k) * s.tank.DT }

	// A moving source gets a channel for each sample that it passes.
	type push struct {
		step, channel int
		value         float64
	}
	var pushes []push
	for _, source := range s.moving {
		channels := map[int]int{}
		for k := range steps {
			shift := source.Velocity.Scale(time(k))
			for _, c := range s.contacts(source, shift) {
				channel, ok := channels[c.sample]
				if !ok {
					channel, channels[c.sample] = d.Channels, d.Channels
					d.Channels++
					d.Taps = append(d.Taps, backend.Tap{Sample: int32(c.sample), Channel: int32(channel), Weight: 1})
				}
				pushes = append(pushes, push{k, channel, c.weight * s.emitter(source, c.sample, shift).signal(time(k), s.tank.DT)})
			}
		}
	}
	if len(s.moving) > 0 {
		sortTaps(d.Taps)
	}
	d.Signals = make([]float64, steps*d.Channels)
	for k := range steps {
		for channel, e := range s.still {
			d.Signals[k*d.Channels+channel] = e.signal(time(k), s.tank.DT)
		}
	}
	for _, p := range pushes {
		d.Signals[p.step*d.Channels+p.channel] = p.value
	}
	return d
}

func (s *Sources) emitter(source *scene.Source, sample int, shift field.Point) emitter {
	if !source.Line || source.PhaseGradient == 0 {
		return emitter{Source: source}
	}
	g, line := s.tank.Padded, source.To.Sub(source.From)
	return emitter{source, g.At(sample%g.X.N, sample/g.X.N).Sub(source.From.Add(shift)).Dot(line) / line.Norm()}
}

// signal returns what multiplies the weights at a time. A line must push with the slope of its waveform,
// since a plane wave is the time integral of what drives it.
func (e emitter) signal(t, dt float64) float64 {
	if e.Line {
		return (e.waveform(t+dt) - e.waveform(t-dt)) / 2
	}
	return e.waveform(t)
}

func (e emitter) waveform(t float64) float64 {
	cycles, own, lead := t*e.Frequency, e.Phase/360, e.PhaseGradient*e.along/360
	if e.Waveform == scene.Sine {
		ramp := math.Sin(math.Pi / 4 * min(max(cycles, 0), 2))
		return ramp * ramp * math.Sin(2*math.Pi*(cycles+own+lead))
	}
	// In a signal of finite length the gradient is a delay, which is zero at the end that leads.
	if cycles += lead; e.Line {
		cycles -= max(0, e.PhaseGradient*e.To.Sub(e.From).Norm()/360)
	}
	if e.Waveform == scene.Burst {
		if cycles < 0 || cycles >= e.Cycles {
			return 0
		}
		return math.Sin(2 * math.Pi * (cycles + own))
	}
	x := math.Pi * (cycles - 1.5 - (math.Ceil(own) - own)) // a Ricker wavelet, which peaks after 1.5 periods
	if math.Abs(x) > reach {
		return 0
	}
	return (1 - 2*x*x) * math.Exp(-x*x)
}

// contacts returns the samples that a shifted source pushes, in order, and by how much for a unit signal.
func (s *Sources) contacts(source *scene.Source, shift field.Point) []contact {
	g := s.tank.Padded
	var shares []contact
	spread := func(p field.Point, weight float64) {
		moving := source.Velocity != (field.Point{})
		columns := footprint(g.X, p.X, moving)
		for _, row := range footprint(g.Y, p.Y, moving) {
			for _, column := range columns {
				shares = append(shares, contact{row.sample*g.X.N + column.sample, weight * row.weight * column.weight})
			}
		}
	}
	if source.Line {
		s.tank.alongLine(source.From.Add(shift), source.To.Add(shift), spread)
	} else {
		spread(source.At.Add(shift), 1)
	}
	slices.SortStableFunc(shares, func(a, b contact) int { return cmp.Compare(a.sample, b.sample) })

	var contacts []contact
	for _, share := range shares {
		c := s.materials.At(share.sample)
		gain := c.K // (c·dt)²·δ, where δ = 1/h²
		if source.Line {
			sin := source.PhaseGradient / 360 / source.Frequency * math.Sqrt(c.K) * g.X.Step / s.tank.DT // of the beam's angle
			gain = 2 * math.Sqrt(c.K*max(1-sin*sin, 0.01))
		}
		share.weight *= source.Amplitude * gain * c.Gain / (g.X.Weight(share.sample%g.X.N) * g.Y.Weight(share.sample/g.X.N))
		if last := len(contacts) - 1; last >= 0 && contacts[last].sample == share.sample {
			contacts[last].weight += share.weight
		} else if share.weight != 0 {
			contacts = append(contacts, share)
		}
	}
	return contacts
}

// footprint shares a point out among the samples of an axis. A still point is shared linearly. One that moves
// is shared by a cubic B-spline, since a sharper shape would chatter from cell to cell and shed short waves.
func footprint(a field.Axis, x float64, moving bool) []contact {
	lo, hi, t, ok := a.Locate(x)
	if !ok {
		return nil
	}
	if !moving {
		return []contact{{lo, 1 - t}, {hi, t}}
	}
	s := 1 - t
	shares := []contact{{lo - 1, s * s * s / 6}, {lo, 2.0/3 - t*t*(1-t/2)}, {lo + 1, 2.0/3 - s*s*(1-s/2)}, {lo + 2, t * t * t / 6}}
	for k, share := range shares {
		if shares[k].sample = min(max(share.sample, 0), a.N-1); a.Periodic {
			shares[k].sample = (share.sample + a.N) % a.N
		}
	}
	return shares
}

// alongLine visits the points and weights, in cells, of a rule that integrates a bilinear function exactly along
// a line. A line that reaches an absorbing side goes on through the absorber, so that its wave has no end there.
func (t *Tank) alongLine(from, to field.Point, visit func(field.Point, float64)) {
	d := to.Sub(from)
	lo, hi := clip(from, d, t.Grid.Bounds(), t.Grid, 0, 1)
	if lo > hi {
		return
	}
	first, last := clip(from, d, t.Grid.Bounds(), t.Grid, math.Inf(-1), math.Inf(1))
	padFirst, padLast := clip(from, d, t.Padded.Bounds(), t.Grid, math.Inf(-1), math.Inf(1))
	const slack = 1e-9
	if lo <= first+slack {
		lo = padFirst
	}
	if hi >= last-slack {
		hi = padLast
	}
	cells := d.Norm() / t.Grid.X.Step
	hi = min(hi, lo+4*float64(t.Padded.X.N+t.Padded.Y.N)/cells) // round a periodic domain a few times at most

	cuts := []float64{lo, hi}
	crossings := func(a field.Axis, start, step float64) {
		u, v := (start+lo*step-a.Origin)/a.Step, (start+hi*step-a.Origin)/a.Step
		for k := range int(math.Abs(v-u)) + 1 {
			if line := math.Floor(min(u, v)) + 1 + float64(k); line < max(u, v) {
				cuts = append(cuts, lo+(hi-lo)*(line-u)/(v-u))
			}
		}
	}
	crossings(t.Grid.X, from.X, d.X)
	crossings(t.Grid.Y, from.Y, d.Y)
	slices.Sort(cuts)
	for k := 1; k < len(cuts); k++ {
		middle, half := (cuts[k]+cuts[k-1])/2, (cuts[k]-cuts[k-1])/2
		for _, node := range [2]float64{-1, 1} { // two-point Gauss
			visit(from.Add(d.Scale(middle+node*half/math.Sqrt(3))), half*cells)
		}
	}
}

// clip narrows [lo, hi] to where from + t·d lies in a box. Periodic axes do not bound it.
func clip(from, d field.Point, box field.Box, g field.Grid, lo, hi float64) (float64, float64) {
	bound := func(a field.Axis, start, step, least, most float64) {
		switch slack := 1e-9 * a.Step; {
		case a.Periodic:
		case step != 0:
			enter, leave := (least-start)/step, (most-start)/step
			lo, hi = max(lo, min(enter, leave)), min(hi, max(enter, leave))
		case start < least-slack || start > most+slack:
			lo, hi = 1, 0
		}
	}
	bound(g.X, from.X, d.X, box.Min.X, box.Max.X)
	bound(g.Y, from.Y, d.Y, box.Min.Y, box.Max.Y)
	return lo, hi
}

// Waveform returns the signal of a source, at the start of its line if it has one, for a unit amplitude.
func Waveform(s *scene.Source, time float64) float64 { return emitter{Source: s}.waveform(time) }
