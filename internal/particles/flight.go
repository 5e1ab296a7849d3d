package particles

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/parallel"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// The error that a step may make, relative to the speed: as a rule, and during a drag.
const (
	tolerance      = 3e-8
	draftTolerance = 5e-5
)

// Flight is the particles of a scene in its field. It belongs to the goroutine that made it.
type Flight struct {
	scene    scene.Scene
	during   func(work func())
	memory   *allowance
	tracks   []*track
	beams    [][]*track // the same, for each of the scene's particles
	foci     []field.Point
	duration float64
}

// Tick returns the unit in which the time of a scene's particles is counted. It depends on no solve and no grid, so
// all engines share it. It is a power of ten, and so short that any time which is typed is a whole number of ticks.
func Tick(s scene.Scene) float64 {
	const digits = 10
	return math.Pow10(int(math.Floor(math.Log10(model.Crossing(s)))) - digits)
}

// Launch follows the particles of a scene until each has stopped, or has shown that it goes round.
// A draft is quicker, and good enough for a picture.
func Launch(ctx context.Context, s scene.Scene, l Landscape, draft bool) (*Flight, error) {
	f := &Flight{scene: s, during: func(work func()) { work() }}
	if g, ok := l.Field.(*gridField); ok {
		f.during = g.during
		if err := memory.ReserveHost(g.room()); err != nil {
			return nil, err
		}
	}
	c := &course{arena: newArena(s), landscape: l, tolerance: tolerance}
	f.memory = &c.memory
	if draft {
		c.tolerance = draftTolerance
	}
	if c.mirrored {
		c.landscape.Field = mirrored{l.Field}
	}
	for _, p := range scene.All[*scene.Particle](s) {
		var beam []*track
		for _, start := range model.Launches(s, p) {
			beam = append(beam, &track{course: c, particle: p, start: start})
		}
		f.beams = append(f.beams, beam)
	}
	f.tracks = slices.Concat(f.beams...)
	c.share(len(f.tracks))
	times := make([]float64, len(f.tracks))
	if err := f.each(ctx, func(k int, t *track) { times[k] = t.survey() }); err != nil {
		return nil, err
	}
	f.duration = roundedUp(typical(times, model.Crossing(s)))
	for _, beam := range f.beams {
		f.foci = append(f.foci, focusOf(beam))
	}
	return f, nil
}

// share divides a few minutes of work, and 256 MB, among so many tracks.
func (c *course) share(tracks int) {
	const steps, knots = 200_000_000, 4_000_000
	c.mostSteps = min(steps/tracks, 10_000_000)
	c.mostKnots = min(knots/tracks, 1<<16)
}

// each works on all tracks, on all cores.
func (f *Flight) each(ctx context.Context, work func(k int, t *track)) error {
	f.during(func() {
		parallel.For(len(f.tracks), func(k int) {
			if ctx.Err() == nil {
				work(k, f.tracks[k])
			}
		})
	})
	return cmp.Or(ctx.Err(), f.memory.err)
}

// survey launches the particle, and returns the time that it takes to stop, to turn round twice,
// or to go three times as far as the domain is long.
func (t *track) survey() float64 {
	const mostSteps = 10000
	t.launch()
	turned, travelled := 0.0, 0.0
	for range min(mostSteps, t.mostKnots/2) {
		if t.fate != flying || turned > 4*math.Pi || travelled > 3*t.size {
			break
		}
		from := t.last()
		t.advance()
		if from.velocity != (field.Point{}) {
			turned += math.Abs(geometry.Angle(from.velocity, t.last().velocity))
		}
		travelled += length(t.last().at.Sub(from.at))
	}
	return t.last().time
}

// typical returns the longest of some times, leaving out zeros and stragglers, or else a guess.
func typical(times []float64, guess float64) float64 {
	const straggler = 3 // times the median
	times = slices.DeleteFunc(times, func(time float64) bool { return time == 0 })
	if len(times) == 0 {
		return guess
	}
	slices.Sort(times)
	end, _ := slices.BinarySearch(times, straggler*times[len(times)/2])
	return times[end-1]
}

// roundedUp returns a slightly longer time with two digits, by which a particle has stopped on a finer grid too.
func roundedUp(time float64) float64 {
	time *= 1.01
	if time == 0 {
		return 0
	}
	unit := math.Pow10(int(math.Floor(math.Log10(time))) - 1)
	return Tidy(math.Ceil(time/unit) * unit)
}

// Tidy drops the last digit of a time, which is only the rounding of a product with a power of ten.
func Tidy(time float64) float64 {
	tidy, _ := strconv.ParseFloat(strconv.FormatFloat(time, 'e', 14, 64), 64) // it reads what was just written
	return tidy
}

// Times returns a flight that has only its duration and its end.
func (f *Flight) Times() *frame.Flight {
	end := 0.0
	for _, t := range f.tracks {
		if t.fate == flying {
			end = math.Inf(1)
		}
		end = max(end, t.last().time)
	}
	if !math.IsInf(end, 1) {
		end = roundedUp(end)
	}
	return &frame.Flight{Duration: f.duration, End: end}
}

// Readings returns the state of every particle at a time, beam by beam.
func (f *Flight) Readings(ctx context.Context, time float64) ([]frame.ParticleReading, error) {
	readings := make([]frame.ParticleReading, len(f.tracks))
	err := f.each(ctx, func(k int, t *track) {
		t.reach(ctx, time)
		readings[k] = t.reading(t.stateAt(time))
	})
	return readings, err
}

// Foci returns where each of the scene's particles, if it is a beam that converges, is narrowest. The others are NaN.
func (f *Flight) Foci() []field.Point { return f.foci }

// Tracks returns the path of every particle up to a time. Each has its state at so many even intervals,
// until it stops, and then the state in which it stopped.
func (f *Flight) Tracks(ctx context.Context, until float64, intervals int) ([]frame.Track, error) {
	tracks := make([]frame.Track, len(f.tracks))
	err := f.each(ctx, func(k int, t *track) {
		if !f.memory.take((intervals + 1) * readingBytes) {
			return
		}
		tracks[k] = make(frame.Track, 0, intervals+1)
		for n := 0; n <= intervals && ctx.Err() == nil; n++ {
			time := Tidy(until * float64(n) / float64(intervals))
			t.reach(ctx, time)
			r := t.reading(t.stateAt(time))
			tracks[k] = append(tracks[k], r)
			if r.Stopped || r.Time < time || until == 0 {
				break
			}
		}
	})
	return tracks, err
}

// Warnings returns the reasons why the flight, as far as it has been followed up to a time, may mislead.
func (f *Flight) Warnings(time float64) []frame.Warning {
	var w frame.Warnings
	for _, beam := range f.beams {
		name := frame.Name{Scene: &f.scene, Object: beam[0].particle}
		if slices.ContainsFunc(beam, func(t *track) bool { return t.tooFast <= time }) {
			w.Add("%s goes faster than 0.1c, a tenth of the speed of light, and its motion here is not relativistic: "+
				"lower its energy or the voltages", name)
		}
		if !slices.ContainsFunc(beam, func(t *track) bool { return !t.misplaced }) {
			w.Add("%s starts inside a conductor or outside the domain, and so does not fly: move it", name)
		}
		k := slices.IndexFunc(beam, func(t *track) bool { return t.fate == lost && t.last().time < time })
		if k >= 0 {
			w.Add("%s could be followed only to t = %s: choose a shorter time, fewer particles or a weaker field",
				name, units.Format(beam[k].last().time, "s", 3))
		}
	}
	return w
}
