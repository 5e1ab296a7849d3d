package editor

import (
	"cmp"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Alignment is a way to line up the selected objects.
type Alignment int

// The alignments.
const (
	AlignLeft Alignment = iota
	AlignInColumn
	AlignRight
	AlignTop
	AlignInRow
	AlignBottom
	SpaceAlongX
	SpaceAlongY
)

// Alignments lists them in the order in which they are offered.
var Alignments = []Alignment{
	AlignLeft, AlignInColumn, AlignRight, AlignTop, AlignInRow, AlignBottom, SpaceAlongX, SpaceAlongY,
}

// lineUp says what an alignment does.
type lineUp struct {
	name   string
	axis   field.Point // along which the objects move
	share  float64     // where on an object its mark is, from 0 at its low end to 1 at its high end
	spaced bool        // whether the marks are spread evenly, and not brought together
}

var lineUps = map[Alignment]lineUp{
	AlignLeft:     {"Align left edges", field.Point{X: 1}, 0, false},
	AlignInColumn: {"Align in a column", field.Point{X: 1}, 0.5, false},
	AlignRight:    {"Align right edges", field.Point{X: 1}, 1, false},
	AlignTop:      {"Align top edges", field.Point{Y: 1}, 1, false},
	AlignInRow:    {"Align in a row", field.Point{Y: 1}, 0.5, false},
	AlignBottom:   {"Align bottom edges", field.Point{Y: 1}, 0, false},
	SpaceAlongX:   {"Space evenly along x", field.Point{X: 1}, 0.5, true},
	SpaceAlongY:   {"Space evenly along y", field.Point{Y: 1}, 0.5, true},
}

// String returns the label of the alignment's command.
func (a Alignment) String() string { return lineUps[a].name }

// placed returns the selected objects that have a place.
func (e *Editor) placed() []int {
	nowhere := func(k int) bool { return len(scene.Positions(e.scene.Objects[k])) == 0 }
	return slices.DeleteFunc(slices.Clone(e.selection), nowhere)
}

// CanAlign reports whether enough is selected: two objects to align, or three to space.
func (e *Editor) CanAlign(a Alignment) bool {
	count := len(e.placed())
	return count > 2 || count == 2 && !lineUps[a].spaced
}

// Align lines up the selected objects within the box round them all, as one step.
func (e *Editor) Align(a Alignment) error {
	e.End()
	if !e.CanAlign(a) {
		return nil
	}
	way := lineUps[a]
	objects := e.placed()
	marks := map[int]float64{}
	var corners []field.Point
	for _, k := range objects {
		box := boundsOf(e.scene.Objects[k])
		marks[k] = way.markOf(box)
		corners = append(corners, box.Min, box.Max)
	}
	slices.SortStableFunc(objects, func(j, k int) int { return cmp.Compare(marks[j], marks[k]) })
	first, last := marks[objects[0]], marks[objects[len(objects)-1]]
	if !way.spaced {
		first = way.markOf(geometry.BoundsOf(corners))
		last = first
	}
	aligned := map[int]scene.Object{}
	for n, k := range objects {
		target := first + (last-first)*float64(n)/float64(len(objects)-1)
		aligned[k] = shifted(e.scene.Objects[k], way.axis.Scale(target-marks[k]))
	}
	return e.follow(e.scene, e.scene.Replace(aligned))
}

func (l lineUp) markOf(box field.Box) float64 {
	return (1-l.share)*box.Min.Dot(l.axis) + l.share*box.Max.Dot(l.axis)
}

func boundsOf(o scene.Object) field.Box {
	if shaped, ok := o.(scene.Shaped); ok {
		return shaped.Area().Figure().Bounds()
	}
	if arc, ok := BandOf(o, 0); ok {
		return arc.Bounds()
	}
	var points []field.Point
	for _, p := range scene.Positions(o) {
		points = append(points, *p)
	}
	return geometry.BoundsOf(points)
}
