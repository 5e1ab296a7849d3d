package live

import (
	"testing"
	"time"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

const deflected = `
physics = "electrostatics"
domain = { cells = 64 }
charge = [{ at = [0, 0.2], q = 1e-9, sigma = 0.04 }]
particle = [{ at = [-0.4, 0], velocity = [5e6, 0], q = "-qe", mass = "me" }]
`

func particleOf(s Status) frame.ParticleReading { return s.Frame.Flight.Beams[0].Middle() }

func TestAFlightPlaysToItsEndOverOneField(t *testing.T) {
	request := Request{Scene: parse(t, deflected), Engine: onCPU}
	c := newClient(t, newSession())
	first := c.get(request)
	request.Playing = true
	request.Speed = 10
	last := c.get(request)
	for !last.Finished {
		last = c.await()
	}
	if !particleOf(last).Stopped || last.Frame.Field != first.Frame.Field {
		t.Errorf("it ends as %v, and the field is new: %v", particleOf(last), last.Frame.Field != first.Frame.Field)
	}
}

func TestAFlightKeepsItsShareThroughAnEdit(t *testing.T) {
	s := parse(t, deflected)
	slower := s.Edit(1, func(o scene.Object) { o.(*scene.Particle).Velocity.X = 3e6 })
	c := newClient(t, newSession())
	c.get(Request{Scene: s, Engine: onCPU, Steps: FlightSteps / 2})
	f := c.get(Request{Scene: slower, Engine: onCPU, Dragging: true}).Frame
	check.Within(t, "the time", f.Time, f.Flight.Duration/2, 1e-9)

	c.get(Request{Scene: s, Engine: onCPU, Steps: 2 * FlightSteps})
	status := c.get(Request{Scene: slower, Engine: onCPU})
	if !status.Landed || !particleOf(status).Stopped {
		t.Error("an edit has taken the particle back into the air")
	}
	check.Near(t, "the time after a reset", c.get(Request{Scene: s, Engine: onCPU, Reset: true}).Frame.Time, 0, 0)
}

func TestBothEnginesFlyTheirParticles(t *testing.T) {
	request := Request{Scene: parse(t, deflected), Engine: onCPU, Steps: FlightSteps / 2}
	request.Other = simulation.Engine{Device: simulation.Exact}
	apart, both := newClient(t, newSession()).get(request).Frame.ParticlesApart()
	if !both || !(apart > 0 && apart < 1e-4) {
		t.Errorf("they are %g apart", apart)
	}
}

func TestAFlightKeepsItsPaceHoweverFewTheFrames(t *testing.T) {
	request := Request{Scene: parse(t, deflected), Playing: true, Speed: 1}
	var p pacer
	began := time.Now()
	p.steps(began, request, 1.0/FlightSteps)
	steps := p.steps(began.Add(time.Second/2), request, 1.0/FlightSteps)
	check.Within(t, "the steps in half a second", float64(steps), FlightSteps/2, 0.02)
	check.Near(t, "the pace", p.pace, 1, 0)
}
