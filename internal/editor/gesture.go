package editor

import (
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Pointer is a press of the pointer.
type Pointer struct {
	At     field.Point
	Reach  float64 // how near something must be to be hit: a few pixels
	Extend bool    // whether Shift is down, which adds to the selection and keeps a line level
	Now    float64 // the simulated time
}

// Press starts a gesture: on a handle it reshapes, on an object it moves, and elsewhere it uses the tool.
func (e *Editor) Press(p Pointer) {
	e.End()
	e.Release()
	e.Begin()
	e.Level = p.Extend
	if _, ok := e.guideForTool(p).landmark(p.At); ok {
		e.place(p)
		return
	}
	if e.grab(p) {
		return
	}
	object, ok := e.hit(p, e.Tool)
	switch {
	case ok:
		e.pressOn(object, p)
	case e.Tool.Places():
		e.place(p)
	default:
		e.lasso(p)
	}
}

// Drag goes on with the gesture that Press began, unless that has ended.
func (e *Editor) Drag(to field.Point, now float64) {
	if e.gesture != nil {
		e.gesture(to, now)
	}
}

// try follows a gesture's change of the scene that it started from. One that is not valid is skipped, and the last
// good one stays.
func (e *Editor) try(start, changed scene.Scene) { _ = e.follow(start, changed) }

func (e *Editor) pressOn(object int, p Pointer) {
	if p.Extend {
		e.Toggle(object)
	} else if !e.IsSelected(object) {
		e.Select(object)
	}
	if !e.IsSelected(object) {
		return
	}
	if e.grab(p) {
		return
	}
	if !e.onImage(e.scene.Objects[object], p.At) {
		e.carry(object, p)
		return
	}
	p.At = geometry.Mirror(p.At)
	e.carry(object, p)
	e.throughMirror()
}

// carry starts to move the selection, so that one of its objects snaps.
func (e *Editor) carry(leader int, p Pointer) {
	start := e.state
	anchor := *scene.Positions(start.scene.Objects[leader])[0]
	g := guide{Editor: e, reach: p.Reach, pivot: &anchor}
	e.gesture = func(to field.Point, _ float64) {
		target := g.aim(anchor.Add(to.Sub(p.At)))
		e.try(start.scene, e.keptOnRight(moved(start.scene, start.selection, target.Sub(anchor))))
	}
}

// lasso starts to select the objects that lie within a box.
func (e *Editor) lasso(p Pointer) {
	if !p.Extend {
		e.Deselect()
	}
	kept := e.selection
	isKept := setOf(kept)
	e.gesture = func(to field.Point, _ float64) {
		e.marquee = geometry.BoundsOf([]field.Point{p.At, to})
		caught := e.indicesWhere(func(k int) bool { return !isKept[k] && e.isCaught(e.scene.Objects[k]) })
		e.Select(slices.Concat(kept, caught)...)
	}
}

// isCaught reports whether an object, or its image, lies within the marquee.
func (e *Editor) isCaught(o scene.Object) bool {
	return liesWithin(o, e.marquee) || e.hasImage(o) && liesWithin(reflected(o), e.marquee)
}

func liesWithin(o scene.Object, box field.Box) bool {
	points := scene.Positions(o)
	for _, at := range points {
		if !box.Contains(*at) {
			return false
		}
	}
	return len(points) > 0
}

// Marquee returns the box that is being drawn to select with, or an empty one.
func (e *Editor) Marquee() field.Box { return e.marquee }

func (e *Editor) guideForTool(p Pointer) guide {
	return guide{
		Editor: e,
		reach:  p.Reach,
		kind:   e.Tool.Kind,
		others: e.scene.Objects,
		square: e.Tool.Shaped && e.ShapeOf(e.Tool) == Rectangle,
	}
}

// place adds the tool's object at once, and makes it again from the pointer's whole path as that grows.
func (e *Editor) place(p Pointer) {
	tool := e.Tool
	g := e.guideForTool(p)
	s := stroke{
		path:  []field.Point{g.aim(p.At)},
		unit:  e.unit(),
		scene: e.scene,
		shape: e.ShapeOf(tool),
		now:   p.Now,
	}
	if !s.isFreehand(tool) {
		g.pivot = new(s.start())
	}
	put := e.redrawing()
	if tool.trail {
		put = e.drop
	}
	put(e.onRight(tool.make(s)))
	e.gesture = func(to field.Point, now float64) {
		to = g.aim(to)
		if !s.advances(to, tool, p.Reach) {
			return
		}
		s.path = append(s.path, to)
		s.now = now
		put(e.onRight(tool.make(s)))
	}
}

// redrawing returns a function that adds an object, and from then on replaces it. It skips any that is not valid.
func (e *Editor) redrawing() func(scene.Object) {
	index := -1
	return func(o scene.Object) {
		if index >= 0 {
			e.try(e.scene, e.scene.Replace(map[int]scene.Object{index: o}))
			return
		}
		if err := e.add(o); err == nil {
			index = e.selection[0]
		}
	}
}

// drop adds one object of a trail, and leaves nothing selected.
func (e *Editor) drop(o scene.Object) {
	if err := e.add(o); err == nil {
		e.Deselect()
	}
}
