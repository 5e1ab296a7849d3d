package render

import (
	"slices"

	"fieldlab/sim/field"
)

// tags gathers the labels of a plot, so that they can be drawn last, over the lines and clear of each other.
type tags struct {
	within field.Box
	gap    float64 // that a new tag leaves round itself
	taken  []field.Box
	placed []tag
}

type tag struct {
	painter Painter
	text    string
	centre  field.Point
}

// keepClear stops later tags from covering a marker.
func (t *tags) keepClear(centre field.Point, radius float64) {
	t.taken = append(t.taken, around(centre, pt(radius, radius)))
}

// claim takes a box, and reports whether that was free.
func (t *tags) claim(box field.Box) bool {
	lo, hi := box.Min.Sub(pt(t.gap, t.gap)), box.Max.Add(pt(t.gap, t.gap))
	overlaps := func(b field.Box) bool { return b.Min.X < hi.X && lo.X < b.Max.X && b.Min.Y < hi.Y && lo.Y < b.Max.Y }
	if slices.ContainsFunc(t.taken, overlaps) {
		return false
	}
	t.taken = append(t.taken, box)
	return true
}

// force centres a tag on a place, whatever is there.
func (t *tags) force(p Painter, text string, at field.Point) {
	t.taken = append(t.taken, around(at, p.tagReach(text)))
	t.placed = append(t.placed, tag{p, text, at})
}

// add centres a tag on the first of some places that is free and within the plot. If there is none, it is left out.
// It reports whether the tag was placed.
func (t *tags) add(p Painter, text string, places ...field.Point) bool {
	text = Typeset(text)
	half := p.tagReach(text)
	for _, at := range places {
		box := around(at, half)
		if !t.within.Contains(box.Min) || !t.within.Contains(box.Max) {
			continue
		}
		claimed := t.claim(box)
		if claimed {
			t.placed = append(t.placed, tag{p, text, at})
			return true
		}
	}
	return false
}

// beside puts a tag a distance below a point, or above it if that is negative.
// If there is no room, it tries right and left, the other way, and then the corners.
// The tag is moved into the plot.
func (t *tags) beside(p Painter, text string, at field.Point, distance float64) {
	half := p.tagReach(Typeset(text)).Add(pt(0.2*p.Em, 0.2*p.Em))
	aside := half.X + 0.8*p.Em
	var places []field.Point
	shifts := []field.Point{
		{Y: distance}, {X: aside}, {X: -aside}, {Y: -distance},
		{X: aside, Y: distance}, {X: -aside, Y: distance}, {X: aside, Y: -distance}, {X: -aside, Y: -distance},
	}
	for _, shift := range shifts {
		places = append(places, keptIn(t.within, at.Add(shift), half))
	}
	t.add(p, text, places...)
}

func (t *tags) draw() {
	for _, tag := range t.placed {
		tag.painter.Tag(tag.centre, tag.text)
	}
}
