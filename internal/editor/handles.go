package editor

import (
	"fmt"
	"slices"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// handles returns those of the selected object, if there is just one.
func (e *Editor) handles() []scene.Handle {
	object, ok := e.Only()
	if !ok {
		return nil
	}
	return scene.Handles(e.scene.Objects[object])
}

// Handles returns those that the pointer can grab. A long freehand line has none, so that it can be moved as a whole.
func (e *Editor) Handles() []scene.Handle {
	const most = 64
	handles := e.handles()
	if len(handles) > most {
		return nil
	}
	return handles
}

// grab starts to drag the handle under the pointer, unless a rival point is nearer. It reports whether there is one.
func (e *Editor) grab(p Pointer) bool {
	nearest := -1
	within := p.Reach
	for k, h := range e.Handles() {
		away := h.At.Sub(p.At).Norm()
		if away <= within {
			nearest = k
			within = away
		}
	}
	if nearest < 0 {
		return false
	}
	start := e.scene
	object := e.selection[0]
	points := scene.Positions(start.Objects[object])
	if len(points) == 1 && points[0].Sub(p.At).Norm() <= within {
		return false
	}
	e.gesture = func(to field.Point, _ float64) {
		e.try(reshaped(start, object, nearest, e.snapped(to, p.Reach)))
	}
	return true
}

// reshaped returns a scene with a handle of an object moved. The sizes and angles that this changes keep four digits.
func reshaped(s scene.Scene, object, handle int, to field.Point) scene.Scene {
	before := s.Objects[object].Properties()
	return s.Edit(object, func(o scene.Object) {
		scene.Handles(o)[handle].Drag(to)
		for k, property := range o.Properties() {
			if property.Role != scene.Position {
				roundChanged(property.Numbers(), before[k].Numbers())
			}
		}
	})
}

func roundChanged(numbers, before []*float64) {
	for k, v := range numbers {
		if *v != *before[k] {
			*v = Rounded(*v, 4)
		}
	}
}

// HoldNext gives the keys the next handle (+1) of the selected object, or the one before (−1).
// Between the last and the first, they move the whole object again.
func (e *Editor) HoldNext(direction int) {
	stops := len(e.handles()) + 1
	e.held = (e.held + direction + stops) % stops
}

// Release lets go of the handle that is held.
func (e *Editor) Release() { e.held = 0 }

// Held returns the place of the handle that the keys move, if there is one.
func (e *Editor) Held() (at field.Point, ok bool) {
	handles := e.handles()
	if e.held == 0 || e.held > len(handles) {
		return field.Point{}, false
	}
	return handles[e.held-1].At, true
}

// corners returns the points of a polygon or a path, which are also its handles, or nil for any other object.
func corners(o scene.Object) *[]field.Point {
	for _, p := range o.Properties() {
		if points, ok := p.Value.(*[]field.Point); ok {
			return points
		}
	}
	return nil
}

func (e *Editor) holdsCorner() bool {
	_, ok := e.Held()
	return ok && corners(e.scene.Objects[e.selection[0]]) != nil
}

// Properties returns those of the selected object, or of a copy of it.
// The corner that is held takes the place of the list of all.
func (e *Editor) Properties(o scene.Object) []scene.Property {
	properties := o.Properties()
	if !e.holdsCorner() {
		return properties
	}
	for k, p := range properties {
		if points, ok := p.Value.(*[]field.Point); ok {
			properties[k].Label = fmt.Sprintf("Corner %d of %d", e.held, len(*points))
			properties[k].Value = &(*points)[e.held-1]
		}
	}
	return properties
}

// editCorners changes the list of corners, and then holds the one whose index the change returns.
func (e *Editor) editCorners(change func(points *[]field.Point, held int) (next int)) error {
	var next int
	edited := e.scene.Edit(e.selection[0], func(o scene.Object) { next = change(corners(o), e.held-1) })
	if err := e.apply(edited); err != nil {
		return err
	}
	e.held = next + 1
	return nil
}

func (e *Editor) removeCorner() error {
	return e.editCorners(func(points *[]field.Point, held int) int {
		*points = slices.Delete(*points, held, held+1)
		return max(held-1, 0)
	})
}

// addCorner halves the edge after the corner that is held. After the end of a path, it halves the one before.
func (e *Editor) addCorner() error {
	shape := e.scene.Objects[e.selection[0]].(scene.Shaped).Area().Shape
	_, open := shape.(*scene.Path)
	return e.editCorners(func(points *[]field.Point, held int) int {
		old := *points
		if open {
			held = min(held, len(old)-2)
		}
		middle := old[held].Add(old[(held+1)%len(old)]).Scale(0.5)
		*points = slices.Insert(old, held+1, tidy(middle))
		return held + 1
	})
}
