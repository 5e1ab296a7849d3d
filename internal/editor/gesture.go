package editor

import (
	"math"
	"slices"
	"strconv"

	"fieldlab/internal/geometry"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Pointer is a press of the pointer.
type Pointer struct {
	At     field.Point
	Reach  float64 // how near something must be to be hit: a few pixels
	Extend bool    // whether it adds to the selection
	Now    float64 // the simulated time
}

func rounded(v float64, digits int) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64) // it reads what was just written
	return v
}

// tidy drops the last digits of a point, so that 0.1 + 0.2 is saved as 0.3, and −0 as 0.
func tidy(p field.Point) field.Point {
	return field.Point{X: rounded(p.X, 14) + 0, Y: rounded(p.Y, 14) + 0}
}

// snapped returns the nearest point of the snap grid or, without one, a point with no more digits than a pixel is worth.
func (e *Editor) snapped(p field.Point, reach float64) field.Point {
	step := e.Snap
	if step == 0 {
		step = math.Pow(10, math.Floor(math.Log10(reach/8)))
	}
	return tidy(field.Point{X: math.Round(p.X / step), Y: math.Round(p.Y / step)}.Scale(step))
}

// distance returns how far a point is from an object's outline or its points.
func distance(o scene.Object, p field.Point) float64 {
	if shaped, ok := o.(scene.Shaped); ok {
		return shaped.Area().Figure().Distance(p)
	}
	if points := scene.Positions(o); len(points) > 0 {
		return geometry.SegmentDistance(p, *points[0], *points[len(points)-1])
	}
	return math.Inf(1)
}

// Hit returns the object under the pointer, or −1. Points come before lines and outlines, and those before areas.
// With a tool that places things, only points and the ends of lines can be hit.
func (e *Editor) Hit(p Pointer, placing bool) int {
	best, score := -1, math.Inf(1)
	for k, o := range e.scene.Objects {
		shaped, isShaped := o.(scene.Shaped)
		disturbs := physics.RoleOf(o.Kind()) == physics.Disturbance
		d, rank := distance(o, p.At), math.Inf(1)
		atPoint := !isShaped && slices.ContainsFunc(scene.Positions(o), func(at *field.Point) bool { return at.Sub(p.At).Norm() <= 1.3*p.Reach })
		switch {
		case atPoint && (!placing || !disturbs):
			rank = d / p.Reach
		case placing:
		case d <= p.Reach:
			rank = 2 + d/p.Reach
		case isShaped && o.Kind() != "loop" && shaped.Area().Figure().Contains(p.At):
			rank = 4
		}
		if rank <= score && !math.IsInf(rank, 1) {
			best, score = k, rank
		}
	}
	return best
}

// try sets a scene in the middle of a gesture. One that is not valid is skipped, and the last good one stays.
func (e *Editor) try(s scene.Scene) { _ = e.Set(s) }

// Press starts a gesture: on a handle it reshapes, on an object it moves, and elsewhere it uses the tool.
func (e *Editor) Press(p Pointer) {
	e.End()
	e.Release()
	e.Begin()
	if e.grab(p) {
		return
	}
	switch hit := e.Hit(p, e.Tool.make != nil); {
	case hit >= 0 && p.Extend && slices.Contains(e.selection, hit):
		e.Toggle(hit)
	case hit >= 0:
		if p.Extend {
			e.Toggle(hit)
		} else if !slices.Contains(e.selection, hit) {
			e.Select(hit)
		}
		if !e.grab(p) {
			e.carry(hit, p)
		}
	case e.Tool.make == nil:
		e.lasso(p)
	default:
		e.place(p)
	}
}

// carry starts to move the selection, so that one of its objects snaps.
func (e *Editor) carry(held int, p Pointer) {
	start, anchor := e.scene, *scene.Positions(e.scene.Objects[held])[0]
	e.gesture = func(to field.Point, _ float64) {
		e.try(moved(start, e.selection, e.snapped(anchor.Add(to.Sub(p.At)), p.Reach).Sub(anchor)))
	}
}

func (e *Editor) lasso(p Pointer) {
	if !p.Extend {
		e.Select()
	}
	kept := e.selection
	e.gesture = func(to field.Point, _ float64) {
		e.marquee = geometry.BoundsOf([]field.Point{p.At, to})
		e.Select(kept...)
		for k, o := range e.scene.Objects {
			points := scene.Positions(o)
			if len(points) > 0 && !slices.Contains(kept, k) && !slices.ContainsFunc(points, func(at *field.Point) bool { return !e.marquee.Contains(*at) }) {
				e.selection = append(e.selection, k)
			}
		}
	}
}

// Marquee returns the box that is being drawn to select with, or an empty one.
func (e *Editor) Marquee() field.Box { return e.marquee }

// place adds the tool's object at once, and makes it again from the pointer's whole path as that grows.
func (e *Editor) place(p Pointer) {
	start, tool := e.scene, e.Tool
	s := stroke{path: []field.Point{e.snapped(p.At, p.Reach)}, unit: e.unit(), scene: start, shape: e.Shape, now: p.Now}
	put := func() {
		last := e.state
		if !tool.trail {
			e.scene = start
		}
		if e.Add(tool.make(s)) != nil {
			e.state = last
		} else if tool.trail {
			e.Select()
		}
	}
	put()
	e.gesture = func(to field.Point, now float64) {
		gap := p.Reach / 2
		if tool.trail {
			gap = 3 * s.unit
		}
		if to = e.snapped(to, p.Reach); to.Sub(s.end()).Norm() >= gap || len(s.path) > 1 && !tool.trail && to != s.end() && !s.freehand(tool) {
			s.path, s.now = append(s.path, to), now
			put()
		}
	}
}

// Drag goes on with the gesture that Press began.
func (e *Editor) Drag(to field.Point, now float64) {
	if e.gesture != nil {
		e.gesture(to, now)
	}
}

// Cancel takes back the step that is in progress.
func (e *Editor) Cancel() {
	if e.before != nil {
		e.state = *e.before
	}
	e.End()
}
