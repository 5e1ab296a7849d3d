package render

import (
	"image/color"
	"math"

	"fieldlab/internal/canvas"
	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	// particleRadius is that of a single particle's icon, in ems.
	particleRadius = 0.42
	// mostWithArrows is the number of a scene's particles beyond which their arrows would only be clutter.
	mostWithArrows = 6
)

// reached is the colour of a loop that a particle has flown into.
var reached = color.NRGBA{22, 163, 74, 255}

// trails draws the paths of the particles: boldly as far as they have come, and faintly from there on.
// Those of a second engine are dashed.
func (o overlays) trails() {
	if o.flight == nil {
		return
	}
	for n, beam := range o.flight.Beams {
		if len(beam.Particles) > 1 {
			width := 0.7 + 3/math.Sqrt(float64(len(beam.Particles))+4)
			o.Stroke(o.lines(beam.Ahead), o.Pen(faded(SeriesColour(n), 0.35), width))
			o.Stroke(o.lines(beam.Behind), o.Pen(SeriesColour(n), width))
		}
	}
	for n, beam := range o.flight.Beams {
		if len(beam.Particles) == 1 {
			ahead := o.lines(beam.Ahead)
			o.Stroke(ahead, o.Pen(faded(white, 0.45), 2.8))
			o.Stroke(ahead, o.Pen(faded(SeriesColour(n), 0.8), 1.2))
			o.haloed(o.Pen(SeriesColour(n), 2.2), o.lines(beam.Behind)...)
		}
	}
	c := o.frame.Comparison
	if c != nil && c.Flight != nil {
		for _, beam := range c.Flight.Beams {
			o.Stroke(o.lines(beam.Behind), canvas.Pen{Colour: o.ink, Width: o.Em / 12, Dash: o.Em / 3})
		}
	}
}

// launchers marks where each of the scene's particles starts, with the arrow that launches it.
func (o overlays) launchers() {
	particles := scene.All[*scene.Particle](o.scene)
	if len(particles) == 0 {
		return
	}
	scale := model.NewArrowScale(o.scene)
	for n, p := range particles {
		pen := o.Pen(SeriesColour(n), 2)
		at := o.ToCanvas(p.At)
		if p.Count > 1 {
			places := model.Launches(o.scene, p)
			o.haloed(pen, o.line(places[0], places[len(places)-1]))
		}
		tip := o.ToCanvas(p.At.Add(scale.Arrow(p)))
		if tip != at {
			o.haloed(pen, []field.Point{at, tip}, arrowhead(tip, tip.Sub(at), 0.6*o.Em))
		}
		o.Disc(at, 0.36*o.Em, pen.Colour)
		o.Disc(at, 0.2*o.Em, white)
		o.tags.keepClear(at, 0.4*o.Em)
	}
}

// particles draws each where it is now.
func (o overlays) particles() {
	if o.flight == nil {
		return
	}
	sources := scene.All[*scene.Particle](o.frame.Scene)
	for n, beam := range o.flight.Beams {
		if len(beam.Particles) > 1 {
			o.swarm(beam, SeriesColour(n))
			continue
		}
		at := o.ToCanvas(beam.Middle().At)
		if len(sources) <= mostWithArrows && !beam.Middle().Stopped {
			o.motionArrows(beam.Middle())
		}
		o.particle(at, SeriesColour(n), sources[n].Q)
		o.tags.keepClear(at, signRim*particleRadius*o.Em)
	}
}

func (p Painter) particle(at field.Point, colour color.NRGBA, charge float64) {
	radius := particleRadius * p.Em
	p.Disc(at, 1.25*radius, white)
	p.Disc(at, radius, colour)
	p.Stroke(bars(at, 0.55*radius, charge), canvas.Pen{Colour: white, Width: 0.28 * radius})
}

// swarm draws the particles of a beam as dots, and marks its focus.
func (o overlays) swarm(beam frame.Beam, colour color.NRGBA) {
	dots := make([][]field.Point, len(beam.Particles))
	for k, p := range beam.Particles {
		dots[k] = o.line(p.At, p.At)
	}
	width := 0.2 + 0.8/math.Sqrt(float64(len(dots))+2)
	o.Stroke(dots, canvas.Pen{Colour: black, Width: (width + 0.14) * o.Em})
	o.Stroke(dots, canvas.Pen{Colour: colour, Width: width * o.Em})
	if !math.IsNaN(beam.Focus.X) {
		at := o.ToCanvas(beam.Focus)
		o.haloed(o.Pen(black, 1.2), canvas.Closed(circle(at, 0.45*o.Em)))
		aside := pt(0, -1.5*o.Em)
		v := beam.Middle().Velocity
		if math.Abs(v.Y) >= math.Abs(v.X) {
			aside = pt(2.5*o.Em, 0)
		}
		o.tags.add(o.Painter, "focus", at.Add(aside), at.Sub(aside))
	}
}

// motionArrows draws the velocity of a particle and the force on it. Each has one scale, for all particles and all
// through their flight.
func (o overlays) motionArrows(p frame.ParticleReading) {
	var topSpeed, topForce float64
	for _, beam := range o.flight.Beams {
		if len(beam.Particles) == 1 {
			topSpeed = max(topSpeed, beam.TopSpeed)
			topForce = max(topForce, beam.TopForce)
		}
	}
	at := o.ToCanvas(p.At)
	longest := 0.75 * o.longestArrow()
	o.namedArrow(at, flipped(p.Force).Scale(longest/topForce), "F", amber, black)
	if p.Time > 0 { // before which the launch arrow shows it
		o.namedArrow(at, flipped(p.Velocity).Scale(longest/topSpeed), "v", black, white)
	}
}

// namedArrow draws one from a particle, with a letter at its tip, unless the particle would hide it.
func (o overlays) namedArrow(at, reach field.Point, letter string, fill, rim color.NRGBA) {
	if !(reach.Norm() > 1.6*particleRadius*o.Em) {
		return
	}
	o.arrow(at, at.Add(reach), 0.24, fill, rim)
	o.tags.add(o.scaled(0.9), letter, at.Add(reach.Scale(1+1.2*o.Em/reach.Norm())))
}

// targets fills the loops that a particle has flown into.
func (o overlays) targets() {
	if o.flight == nil {
		return
	}
	for k, loop := range scene.All[*scene.Loop](o.frame.Scene) {
		if math.IsInf(o.flight.Entered[k], 1) {
			continue
		}
		for _, outline := range o.lines(o.frame.Scene.FigureOf(loop).Outlines(96)) {
			o.Fill([][]field.Point{outline}, faded(reached, 0.3))
			o.Line(o.Pen(reached, 3.4), canvas.Closed(outline)...)
		}
	}
}

// targetText returns the label of loop k as a target for particles, or false if there are none.
func (o overlays) targetText(k int) (string, bool) {
	switch {
	case o.flight == nil:
		return "", false
	case math.IsInf(o.flight.Entered[k], 1):
		return "target", true
	}
	return "reached after " + units.Format(o.flight.Entered[k], "s", 3), true
}

// drawFlight lays the trails on a 3-D surface, and the particles like marbles.
func (r relief) drawFlight(p Painter, f *frame.Frame) {
	if f.Flight == nil {
		return
	}
	sources := scene.All[*scene.Particle](f.Scene)
	for n, beam := range f.Flight.Beams {
		p.Stroke(r.draped(beam.Behind), p.Pen(SeriesColour(n), 1.8))
		size := p.scaled(1 / math.Pow(float64(len(beam.Particles)), 0.2))
		for _, particle := range beam.Particles {
			if at, ok := r.locate(particle.At); ok {
				size.particle(at, SeriesColour(n), sources[n].Q)
			}
		}
	}
}
