package model

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// gradeLevels is the number of steps in which a graded speed is tabulated.
const gradeLevels = 1024

// substance is what the membrane is made of at some place.
type substance struct {
	density float64 // (highest speed/speed)²
	damping float64
}

type wall uint8

const (
	noWall wall = iota
	fixedWall
	freeWall
	absorbingWall
)

var walls = map[string]wall{scene.Fixed: fixedWall, scene.Free: freeWall, scene.Absorbing: absorbingWall}

// stopsLinks reports whether the wall acts where a link meets it. A free wall acts on areas and faces instead.
func (w wall) stopsLinks() bool { return w == fixedWall || w == absorbingWall }

func mediumSpeeds(s scene.Scene, m *scene.Medium) (start, end float64) {
	start = cmp.Or(m.Speed, s.Speed)
	if m.Grade == scene.Ungraded {
		return start, start
	}
	return start, cmp.Or(m.EndSpeed, s.Speed)
}

// filling is what a wall, a medium or the bare membrane is made of.
type filling struct {
	object     scene.Object
	wall       wall
	start, end float64 // speeds
	damping    float64
	formula    *speedFormula // in place of those, or nil
	grade      string
	box        field.Box // over which the speed is graded
}

func (m *Membrane) fillingOf(o scene.Object) filling {
	f := filling{object: o, start: m.Scene.Speed, end: m.Scene.Speed, damping: m.Scene.Damping}
	switch o := o.(type) {
	case *scene.Wall:
		f.wall = walls[o.Side]
	case *scene.Medium:
		f.start, f.end = mediumSpeeds(m.Scene, o)
		f.formula = m.formulas[o]
		f.grade = o.Grade
		f.box = o.Figure().Bounds()
		if o.Damped {
			f.damping = o.Damping
		}
	}
	return f
}

func (f *filling) isGraded() bool { return f.start != f.end || f.formula != nil }

// substanceOf returns what a filling is made of at a place, in cells.
func (m *Membrane) substanceOf(f *filling, at field.Point) substance {
	const densest = 1e200 // which leaves room for sums
	if f.formula != nil {
		slowness := max(m.Fastest/f.formula.speedAt(m.Grid, at), 1)
		return substance{density: coarsened(min(slowness*slowness, densest)), damping: f.damping}
	}
	speed := f.start
	if f.isGraded() {
		speed += (f.end - f.start) * f.gradeAt(m.Grid, at)
	}
	slowness := max(m.Fastest/speed, 1)
	return substance{density: min(slowness*slowness, densest), damping: f.damping}
}

// gradeAt returns how far along its grade a filling is at a place in cells, from 0 to 1.
func (f *filling) gradeAt(g field.Grid, at field.Point) float64 {
	x := shareOf(g.X, at.X, f.box.Min.X, f.box.Max.X)
	y := shareOf(g.Y, at.Y, f.box.Min.Y, f.box.Max.Y)
	along := x
	switch f.grade {
	case scene.GradeY:
		along = y
	case scene.Radial:
		along = (2*x-1)*(2*x-1) + (2*y-1)*(2*y-1)
	}
	if !(along > 0) {
		return 0
	}
	return math.Round(min(along, 1)*gradeLevels) / gradeLevels
}

// shareOf returns how far a place, in cells, lies from lo to hi, or to their nearest periodic image.
// The absorbers repeat the edge of the domain.
func shareOf(a field.Axis, place, lo, hi float64) float64 {
	period := a.End() - a.Origin
	if !a.Periodic {
		place = min(max(place, 0), float64(a.Cells()))
	} else if place < 0 {
		place += float64(a.N)
	}
	x := a.Origin + place*a.Step
	if a.Periodic && hi-lo <= period+1e-9*a.Step {
		x -= period * math.Round((x-(lo+hi)/2)/period)
	}
	return (x - lo) / (hi - lo)
}

// SpeedAt returns the speed of the last medium that holds a point, or else that of the bare membrane.
func (m *Membrane) SpeedAt(p field.Point) float64 {
	for _, o := range slices.Backward(MaterialsOf(m.Scene)) {
		if o.Area().Figure().Wrapped(m.Grid).Contains(p) {
			f := m.fillingOf(o)
			inCells := p.Sub(m.Grid.At(0, 0)).Scale(1 / m.Grid.X.Step)
			return m.Fastest / math.Sqrt(m.substanceOf(&f, inCells).density)
		}
	}
	return m.Scene.Speed
}
