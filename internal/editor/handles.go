package editor

import (
	"maps"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// handles returns those of the selected object, if there is just one.
func (e *Editor) handles() []scene.Handle {
	object, ok := e.Only()
	if !ok {
		return nil
	}
	return handlesOf(e.scene, e.scene.Objects[object])
}

// clearance is the least distance from the centre of an object to a handle, in reaches. It leaves the icon free.
const clearance = 3

// spread returns where a handle is shown and grabbed, and how many times as far from the object's centre that is.
func (e *Editor) spread(handle field.Point, reach float64) (at field.Point, factor float64) {
	points := scene.Positions(e.scene.Objects[e.selection[0]])
	arm := handle.Sub(*points[0])
	if len(points) > 1 || arm.Norm() == 0 || arm.Norm() >= clearance*reach {
		return handle, 1
	}
	factor = clearance * reach / arm.Norm()
	return points[0].Add(arm.Scale(factor)), factor
}

// Handles returns where the pointer can grab the selected object. A long freehand line has no such places,
// so that it can be moved as a whole. Those on its mirror image, if it has one, come last.
func (e *Editor) Handles(reach float64) []field.Point {
	const most = 64
	handles := e.handles()
	if len(handles) > most {
		return nil
	}
	places := make([]field.Point, len(handles))
	for k, h := range handles {
		places[k], _ = e.spread(h.At, reach)
	}
	if len(places) > 0 && e.hasImage(e.scene.Objects[e.selection[0]]) {
		places = slices.Concat(places, geometry.Mirrored(places))
	}
	return places
}

// HeldHandle returns where the handle that the keys move is shown, or nil if there is none.
func (e *Editor) HeldHandle(reach float64) *field.Point {
	at, ok := e.Held()
	if !ok {
		return nil
	}
	at, _ = e.spread(at, reach)
	return &at
}

// grab starts to drag the handle under the pointer. It reports whether there is one.
func (e *Editor) grab(p Pointer) bool {
	nearest := -1
	within := p.Reach
	for k, at := range e.Handles(p.Reach) {
		away := at.Sub(p.At).Norm()
		if away < within || away == within && nearest < 0 {
			nearest = k
			within = away
		}
	}
	if nearest < 0 || !e.Tool.picks(e.scene.Objects[e.selection[0]]) {
		return false
	}
	own := len(e.handles())
	e.reshape(nearest%own, p.Reach)
	if nearest >= own {
		e.throughMirror()
	}
	return true
}

// reshape starts to drag a handle. One that is shown further out than it is moves in proportion.
func (e *Editor) reshape(handle int, reach float64) {
	start := e.scene
	object := e.selection[0]
	o := start.Objects[object]
	points := scene.Positions(o)
	g := guide{Editor: e, reach: reach, kind: o.Kind(), others: start.Remove(object).Objects, square: isRectangle(o)}
	switch {
	case len(points) == 1:
		g.pivot = points[0]
	case handle < len(points):
		g.pivot = points[(handle+len(points)-1)%len(points)]
	}
	_, factor := e.spread(e.handles()[handle].At, reach)
	e.gesture = func(to field.Point, _ float64) {
		to = g.aim(to)
		if factor > 1 {
			to = points[0].Add(to.Sub(*points[0]).Scale(1 / factor))
		}
		e.try(start, e.keptOnRight(reshaped(start, object, handle, to)))
	}
}

// reshaped returns a scene with a handle of an object moved. The sizes and angles that this changes keep four digits.
func reshaped(s scene.Scene, object, handle int, to field.Point) scene.Scene {
	before := s.Objects[object].Properties()
	return s.Edit(object, func(o scene.Object) {
		handlesOf(s, o)[handle].Drag(to)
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

// cornerIn returns the list of points in a property that holds a handle, and where in it that is.
// The list is nil unless the property is the points of polygons or of a path.
func cornerIn(p scene.Property, handle int) (points *[]field.Point, index int) {
	switch v := p.Value.(type) {
	case *[]field.Point:
		return v, handle
	case *[][]field.Point:
		for k, outline := range *v {
			if handle < len(outline) {
				return &(*v)[k], handle
			}
			handle -= len(outline)
		}
	}
	return nil, 0
}

// cornerOf is cornerIn for a whole object.
func cornerOf(o scene.Object, handle int) (points *[]field.Point, index int) {
	for _, p := range o.Properties() {
		points, index = cornerIn(p, handle)
		if points != nil {
			return points, index
		}
	}
	return nil, 0
}

func (e *Editor) holdsCorner() bool {
	_, ok := e.Held()
	if !ok {
		return false
	}
	points, _ := cornerOf(e.scene.Objects[e.selection[0]], e.held-1)
	return points != nil
}

// editCorners changes the list of corners by one, at the index that the change returns. The formulas of the others
// stay with them. It returns that index among the corners of all outlines.
func (e *Editor) editCorners(change func(points *[]field.Point, held int) (changed int)) (int, error) {
	var corner int
	edited, err := e.withEdited(e.selection[:1], func(_ scene.Object, all []scene.Property) {
		for _, p := range all {
			points, index := cornerIn(p, e.held-1)
			if points == nil {
				continue
			}
			count := len(*points)
			corner = e.held - 1 - index + change(points, index)
			shiftFormulas(p.Formulas, 2*corner, 2*(len(*points)-count))
		}
	})
	if err != nil {
		return 0, err
	}
	return corner, e.apply(edited)
}

// shiftFormulas follows the insertion of so many numbers at an index or, if that is negative, their removal.
func shiftFormulas(texts map[int]string, at, count int) {
	before := maps.Clone(texts)
	clear(texts)
	for index, text := range before {
		switch {
		case index < at:
			texts[index] = text
		case index+count >= at:
			texts[index+count] = text
		}
	}
}

func (e *Editor) removeCorner() error {
	var isFirst bool
	corner, err := e.editCorners(func(points *[]field.Point, held int) int {
		*points = slices.Delete(*points, held, held+1)
		isFirst = held == 0
		return held
	})
	if err == nil && !isFirst {
		e.held = corner
	}
	return err
}

// addCorner halves the edge after the corner that is held. After the end of a path, it halves the one before.
func (e *Editor) addCorner() error {
	shape := e.scene.Objects[e.selection[0]].(scene.Shaped).Area().Shape
	_, open := shape.(*scene.Path)
	corner, err := e.editCorners(func(points *[]field.Point, held int) int {
		old := *points
		if open {
			held = min(held, len(old)-2)
		}
		middle := old[held].Add(old[(held+1)%len(old)]).Scale(0.5)
		*points = slices.Insert(old, held+1, tidy(middle))
		return held + 1
	})
	if err == nil {
		e.held = corner + 1
	}
	return err
}
