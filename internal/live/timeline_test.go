package live

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"fieldlab/internal/check"
	"fieldlab/internal/document"
	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/internal/timeline"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const busy = `physics = "membrane"
	domain = { cells = 61, boundary = "absorbing" }
	membrane = { damping = 0.3 }
	medium = [{ circle = { at = [-0.2, 0.2], radius = 0.12 }, speed = 0.7 }]
	wall = [
		{ circle = { at = [0.2, 0.1], radius = 0.09 }, kind = "free" },
		{ segment = { from = [-0.1, -0.3], to = [0.2, -0.2] } },
	]
	source = [{ at = [-0.2, -0.1], frequency = 5 }]
	probe = [{ at = [0.3, 0.3] }]`

// withSpacing returns a session that takes a checkpoint after so much computing.
func withSpacing(s session, spacing time.Duration) session {
	s.timeline = timeline.New(spacing)
	return s
}

// seen is what a user saw at some time.
type seen struct {
	time   float64
	values []float64
}

// randomlyEdited moves an object, plucks, or changes the grid or the time step.
func randomlyEdited(s scene.Scene, now float64, random *rand.Rand) scene.Scene {
	near := field.Point{X: random.NormFloat64(), Y: random.NormFloat64()}.Scale(0.01)
	switch random.IntN(12) {
	case 0:
		return s.Add(&scene.Pluck{At: near, Amplitude: 1, Sigma: 0.05, Time: now})
	case 1:
		return s.WithCells(s.Domain.Cells + 2)
	case 2:
		return s.Edit(0, func(o scene.Object) { o.(*scene.Medium).Speed += 0.2 })
	case 3:
		return s.Edit(len(s.Objects)-2, func(o scene.Object) { scene.Move(o, near) })
	}
	return s.Edit(random.IntN(3), func(o scene.Object) { scene.Move(o, near) })
}

// meddle runs and edits a wave, and returns what was seen just before each run of steps.
func (c client) meddle(r *Request, turns int, random *rand.Rand) []seen {
	var all []seen
	for range turns {
		r.Steps = 4 + random.IntN(20)
		f := c.get(*r).Frame
		r.Steps = 0
		for range random.IntN(3) {
			r.Scene = randomlyEdited(r.Scene, f.Time, random)
			f = c.get(*r).Frame
		}
		all = append(all, seen{f.Time, check.Must(c.shown())(c.t)})
	}
	return all
}

func (c client) wantAgain(r Request, moment seen) Status {
	c.t.Helper()
	r.Seek = &moment.time
	status := c.get(r)
	check.SameBits(c.t, fmt.Sprint("the wave at ", moment.time), check.Must(c.shown())(c.t), moment.values)
	return status
}

func TestSeekingGivesTheBitsThatWereThere(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for k, spacing := range []time.Duration{time.Nanosecond, 3 * time.Millisecond, time.Hour} {
			random := rand.New(rand.NewPCG(7, uint64(k)))
			c := newClient(t, withSpacing(newSession(), spacing))
			engine := simulation.Engine{Device: device, Precision: field.Precision(k % 2)}
			r := Request{Scene: parse(t, busy), Engine: engine}
			c.get(r)
			moments := c.meddle(&r, 14, random)
			r.Scene = r.Scene.Edit(len(r.Scene.Objects)-1, func(o scene.Object) { scene.Move(o, field.Point{X: -0.1}) })
			for _, n := range random.Perm(len(moments)) {
				c.wantAgain(r, moments[n])
			}

			// Going on from the middle forgets what came after, and keeps what came before.
			status := c.wantAgain(r, moments[5])
			if !status.Replayed || status.Reached < moments[13].time {
				t.Fatalf("in the middle, the run has reached %g and replays: %v", status.Reached, status.Replayed)
			}
			r.Scene = timeline.Branch(status.Frame.Scene, r.Scene)
			r.Steps = 1
			c.get(r)
			moments = append(moments[:5], c.meddle(&r, 4, random)...)
			for _, n := range random.Perm(len(moments)) {
				c.wantAgain(r, moments[n])
			}
		}
	})
}

func TestSeekingGivesTheIntensityThatWasThere(t *testing.T) {
	plucked := strings.Replace(busy, "source = [{ at = [-0.2, -0.1], frequency = 5 }]",
		"pluck = [{ at = [-0.2, -0.1], amplitude = 1, sigma = 0.05 }]", 1)
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, text := range []string{busy, plucked} { // which is averaged over the whole run
			c := newClient(t, withSpacing(newSession(), time.Nanosecond))
			r := Request{Scene: parse(t, text), Engine: simulation.Engine{Device: device, Precision: field.Float64}}
			r.Scene.View.Field = scene.Intensity
			c.get(r)
			var frames []*frame.Frame
			for range 12 {
				r.Steps = 53
				frames = append(frames, c.get(r).Frame)
			}
			r.Steps = 0
			for _, k := range []int{7, 0, 10, 3, 4} {
				r.Seek = new(frames[k].Time - 20*frames[k].TimeStep)
				c.get(r)
				r.Seek = &frames[k].Time
				got := c.get(r).Frame
				check.Near(t, "intensity", check.Error(got.Field.Values, frames[k].Field.Values), 0, 1e-14)
				if !slices.Equal(frame.Texts(got.Warnings), frame.Texts(frames[k].Warnings)) {
					t.Errorf("the warnings are %v, and were %v", got.Warnings, frames[k].Warnings)
				}
			}
		}
	})
}

func TestStepsBackAndForthAreExactEvenAfterReversing(t *testing.T) {
	c := newClient(t, newSession())
	narrow := simulation.Engine{Device: "cpu", Precision: field.Float32}
	r := Request{Scene: parse(t, busy), Engine: onCPU, Other: narrow}
	move := func(steps, rewind int) Status {
		once := r
		once.Steps = steps
		once.Rewind = rewind
		return c.get(once)
	}
	move(90, 0)
	r.Scene = nudged(r.Scene, 0.05)
	difference := move(30, 0).Frame.Comparison.MaxAbs
	want := check.Must(c.shown())(t)
	for _, steps := range [][4]int{{1, 0, 0, 1}, {0, 50, 50, 0}, {-60, 0, 60, 0}} {
		move(steps[0], steps[1])
		f := move(steps[2], steps[3]).Frame
		check.SameBits(t, fmt.Sprint(steps), check.Must(c.shown())(t), want)
		if f.Step != 120 || f.Comparison.MaxAbs != difference || difference == 0 {
			t.Errorf("%v: at step %d the engines differ by %g, not %g", steps, f.Step, f.Comparison.MaxAbs, difference)
		}
	}
}

func TestTheCPUGoesOnFromTheLastCheckpointOfAFailedGPU(t *testing.T) {
	s, device := flakySession()
	c := newClient(t, withSpacing(s, time.Nanosecond))
	r := Request{Scene: parse(t, busy), Engine: onGPU, Steps: 40}
	c.get(r)
	r.Scene = nudged(r.Scene, 0.05)
	c.get(r)
	want := check.Must(c.shown())(t)
	device.broken.Store(true)
	f := c.get(r).Frame
	if f.Step != 80 || f.Engine != onCPU {
		t.Fatalf("it goes on at step %d, on %s", f.Step, f.Engine)
	}
	check.SameBits(t, "the wave", check.Must(c.shown())(t), want)
}

// BenchmarkSeek goes to moments all over a long run of a 512² ripple tank, and makes their frames.
func BenchmarkSeek(b *testing.B) {
	changed := make(chan struct{}, 1)
	runner := NewRunner(func() { changed <- struct{}{} })
	defer runner.Close()
	ask := func(r Request) Status {
		runner.Submit(r)
		<-changed
		check.OK(b, runner.Status().Err)
		return runner.Status()
	}
	s := check.Must(document.Open("double-slit"))(b).Scene.WithCells(512)
	ask(Request{Scene: s, Engine: onCPU})
	end := ask(Request{Scene: s, Engine: onCPU, Steps: 20000}).Reached
	random := rand.New(rand.NewPCG(1, 2))
	var slowest time.Duration
	for b.Loop() {
		slowest = max(slowest, ask(Request{Scene: s, Engine: onCPU, Seek: new(end * random.Float64())}).Cost)
	}
	b.ReportMetric(slowest.Seconds()*1000, "ms/slowest")
}
