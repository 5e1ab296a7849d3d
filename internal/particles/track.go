package particles

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// fate says what has become of a particle.
type fate int

const (
	flying  fate = iota
	resting      // where nothing moves it
	stopped      // by a conductor or a side
	lost         // after too many steps, or at numbers too large to compute with
)

const (
	// stepsAcross is the fewest steps that take a particle across the domain.
	stepsAcross = 24
	// fastest is a tenth of the speed of light.
	fastest = 299792458.0 / 10
)

// touchdown is the last stretch before a wall, in cells, over which the field is taken to be constant.
const touchdown = 2e-3

// These are in units of the landscape's detail.
const (
	// shortStep is the length below which a change of energy is put down to a seam in the potential.
	shortStep = 0.25
	// shortestStep is taken whatever its error, so that a particle gets past any jump in the force.
	shortestStep = 1e-6
)

// course is what the tracks of a flight share.
type course struct {
	*arena
	landscape Landscape
	tolerance float64 // of a step, relative to the speed
	mostSteps int     // that a track may try
	mostKnots int     // that it keeps. It then forgets the older half, and flies again if they are wanted.
	memory    allowance
}

// track is the path of one particle, as far as it has been followed.
type track struct {
	*course
	motion
	particle  *scene.Particle
	start     field.Point
	misplaced bool // whether that is in a conductor or beyond the domain

	knots []knot
	fate  fate
	dt    float64 // that the next step will try
	tried int

	topSpeed, topField float64
	tooFast            float64         // when it first went faster than [fastest], or +Inf
	entered            map[int]float64 // when it first flew into each loop
}

// launch puts the particle at its start. On a surface it takes a face that it moves away from, or else stops at once.
func (t *track) launch() {
	*t = track{course: t.course, particle: t.particle, start: t.start, dt: math.Inf(1), tooFast: math.Inf(1)}
	t.motion = motion{t.landscape.Field, t.particle.Q / t.particle.Mass}
	t.fate = stopped
	first := knot{at: t.start, velocity: t.particle.Velocity}
	starts := t.startsNear(t.start)
	t.misplaced = starts == nil
	for _, start := range starts {
		first.at = start.at
		first.potential, first.field = t.At(start.at)
		if length(first.field) <= t.landscape.Noise {
			first.field = field.Point{}
		}
		acceleration := first.field.Scale(t.ratio)
		if cmp.Or(first.velocity.Dot(start.away), acceleration.Dot(start.away)) >= 0 {
			t.fate = flying
			break
		}
	}
	if t.fate == flying && first.velocity == (field.Point{}) && first.field.Scale(t.ratio) == (field.Point{}) {
		t.fate = resting
	}
	t.add(first)
}

func (t *track) last() knot { return t.knots[len(t.knots)-1] }

// advance takes one step, or finds that the flight is over.
func (t *track) advance() {
	if !t.makeRoom() {
		return
	}
	from := t.last()
	dt := min(t.dt, t.timeFor(from, t.longestStep()))
	for ; t.tried < t.mostSteps && dt > 0 && dt < math.Inf(1); t.tried++ {
		// A step stays short of a wall, beyond which the field is another.
		share := t.firstWall(joining(from, t.coast(from, dt)))
		if share <= 1 && t.travel(from, share*dt) <= touchdown*t.h {
			t.land(from, share*dt)
			return
		}
		if share <= 1 {
			dt *= 0.99 * share
		}
		to, miss := t.step(from, dt)
		excess := t.excess(from, to, miss)
		if !(excess <= 1) {
			dt *= resizing(excess)
			continue
		}
		share = t.firstWall(joining(from, to))
		if share <= 1 && t.travel(from, share*dt) <= touchdown*t.h {
			t.land(from, share*dt)
			return
		}
		if share <= 1 {
			dt *= 0.95 * share
			continue
		}
		t.dt = dt * resizing(excess)
		t.tried++
		t.add(t.mended(from, to))
		return
	}
	t.fate = lost
}

// longestStep is short enough that a step passes over no feature unseen, and crosses a periodic side only once.
func (t *track) longestStep() float64 {
	return min(t.size/stepsAcross, float64(min(t.grid.X.Cells(), t.grid.Y.Cells()))*t.h/2)
}

// resizing returns the factor for the next step, after one whose error was so many times what is allowed.
func resizing(excess float64) float64 {
	const least, most = 0.2, 4
	if !(excess < 2000) {
		return least
	}
	return min(0.88*math.Sqrt(math.Sqrt(1/excess)), most)
}

// excess returns the error of a step over what is allowed.
func (t *track) excess(from, to knot, miss float64) float64 {
	travel := t.travel(from, to.time-from.time)
	excess := miss / (t.tolerance * t.pace(to))
	switch {
	case travel > shortStep*t.landscape.Detail:
		return max(excess, math.Abs(t.gain(from, to))/t.slack(to))
	case travel < shortestStep*t.landscape.Detail && excess > 0.5:
		return 0.5
	}
	return excess
}

// pace returns the speed that errors are measured against, which does not vanish at a turning point.
func (t *track) pace(to knot) float64 { return max(length(to.velocity), t.topSpeed/8, 1e-150) }

// slack returns the [motion.gain] that is allowed in a step.
func (t *track) slack(to knot) float64 {
	pace := t.pace(to)
	return 2*t.tolerance*pace*pace + 1e-14*math.Abs(t.ratio*to.potential)
}

// mended gives a particle that has crossed a seam in the potential the speed that its energy allows there.
// A seam is where the patches of two sides meet: at a dielectric's face, or off a sharp edge.
func (t *track) mended(from, to knot) knot {
	gain := t.gain(from, to)
	kinetic := to.velocity.Dot(to.velocity) / 2
	if math.Abs(gain) > t.slack(to) && gain < kinetic && kinetic > 0 {
		to.velocity = to.velocity.Scale(math.Sqrt(1 - gain/kinetic))
	}
	return to
}

// land takes the last step, of about some time, up to the wall.
func (t *track) land(from knot, dt float64) {
	share := t.firstWall(joining(from, t.coast(from, 1.5*dt)))
	if share <= 1 {
		dt *= 1.5 * share
	}
	t.add(t.coast(from, dt))
	t.fate = stopped
}

func (t *track) add(k knot) {
	speed := k.velocity.Norm()
	t.topSpeed = max(t.topSpeed, speed)
	t.topField = max(t.topField, length(k.field))
	if speed > fastest && math.IsInf(t.tooFast, 1) {
		t.tooFast = t.whenTooFast(k)
	}
	if len(t.knots) > 0 {
		t.noteLoops(t.last(), k)
	}
	if len(t.knots) == t.mostKnots {
		t.knots = slices.Delete(t.knots, 0, t.mostKnots/2)
	}
	t.knots = append(t.knots, k)
}

// whenTooFast returns the time in the step to a knot at which the speed passes [fastest].
func (t *track) whenTooFast(to knot) float64 {
	if len(t.knots) == 0 {
		return 0
	}
	from := t.last()
	share := (fastest - length(from.velocity)) / (length(to.velocity) - length(from.velocity))
	return from.time + share*(to.time-from.time)
}

// noteLoops records the loops that a step enters, other than any that the particle started in.
func (t *track) noteLoops(from, to knot) {
	t.crossings(t.gates, joining(from, to), func(loop int, share float64) {
		time := from.time + share*(to.time-from.time)
		first, known := t.entered[loop]
		if known && first <= time || t.loops[loop].Contains(t.foldAt(t.start).of(t.start)) {
			return
		}
		if t.entered == nil {
			t.entered = map[int]float64{}
		}
		t.entered[loop] = time
	})
}

// reach follows the particle until its knots span a time, or its flight is over, or the context is done.
func (t *track) reach(ctx context.Context, time float64) {
	if time < t.knots[0].time {
		t.launch()
	}
	for steps := 1; t.fate == flying && t.last().time < time; steps++ {
		if steps%256 == 0 && ctx.Err() != nil {
			return
		}
		t.advance()
	}
}

// knotBefore returns the index of the last knot that is not after a time, or else of the first.
func (t *track) knotBefore(time float64) int {
	return max(sort.Search(len(t.knots), func(k int) bool { return t.knots[k].time > time })-1, 0)
}

// stateAt returns the state at a time that has been reached.
func (t *track) stateAt(time float64) knot {
	k := t.knotBefore(time)
	from := t.knots[k]
	switch {
	case t.fate == resting:
		from.time = time
		return from
	case k == len(t.knots)-1 || time <= from.time:
		return from
	case t.fate == stopped && k == len(t.knots)-2:
		return t.coast(from, time-from.time)
	}
	to, _ := t.step(from, time-from.time)
	to.time = time
	return t.mended(from, to)
}

// reading returns a state as it is reported.
func (t *track) reading(k knot) frame.ParticleReading {
	r := frame.ParticleReading{
		At:        t.home(k.at),
		Velocity:  k.velocity,
		Force:     k.field.Scale(t.particle.Q),
		Time:      k.time,
		Stopped:   t.fate == stopped && k.time >= t.last().time,
		Kinetic:   t.particle.Mass * k.velocity.Dot(k.velocity) / 2,
		Potential: t.particle.Q * k.potential,
	}
	if k.time == 0 { // and not the hair's breadth off a surface where it starts
		r.At = t.home(t.start)
	}
	return r
}
