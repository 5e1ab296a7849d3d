package editor

import (
	"math"
	"slices"
	"unicode/utf8"

	"fieldlab/internal/geometry"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// The ranks of a hit, of which the lowest wins. Within a rank, the distance in reaches is added.
const (
	onPoint   = 0
	onEnd     = 2
	onOutline = 4
	inArea    = 6
	missed    = math.MaxFloat64
)

// pointReaches is the size of the icon of a point.
const pointReaches = 1.5

// Hit returns the object under the pointer. Points come before lines and outlines, and those before areas.
func (e *Editor) Hit(p Pointer) (object int, ok bool) { return e.hit(p, ToolOf(SelectTool)) }

// hit is Hit for any tool. With one that places things, only points and the ends of lines can be hit.
func (e *Editor) hit(p Pointer, tool *Tool) (object int, ok bool) {
	best := missed
	for k, o := range e.scene.Objects {
		rank := e.rankOfCopies(k, p, tool.Places())
		if rank < missed && rank <= best && tool.picks(o) {
			object = k
			best = rank
		}
	}
	return object, best < missed
}

// rankOfCopies returns the best rank of an object, or of the copies that its repeat makes.
func (e *Editor) rankOfCopies(object int, p Pointer, placing bool) float64 {
	best := missed
	o := e.scene.Objects[object]
	if e.onImage(o, p.At) {
		p.At = geometry.Mirror(p.At)
	}
	for _, offset := range e.scene.Entry(object).Repeat.Offsets() {
		onOriginal := p
		onOriginal.At = p.At.Sub(offset)
		best = min(best, e.rankOf(o, onOriginal, placing))
	}
	return best
}

func (e *Editor) rankOf(o scene.Object, p Pointer, placing bool) float64 {
	role := physics.RoleOf(o.Kind())
	shaped, isShaped := o.(scene.Shaped)
	near := func(at *field.Point) bool { return at.Sub(p.At).Norm() <= pointReaches*p.Reach }
	_, isArc := BandOf(o, 0) // whose centre is often that of something else
	atPoint := !isShaped && !isArc && slices.ContainsFunc(scene.Positions(o), near)
	if placing && (!atPoint || role == physics.Disturbance) {
		return missed
	}
	reaches := e.distance(o, p.At) / p.Reach
	switch {
	case atPoint && len(scene.Positions(o)) == 1:
		return onPoint + reaches
	case atPoint:
		return onEnd + reaches
	case reaches <= 1 || isOnText(o, p):
		reaches = min(reaches, 1)
		return onOutline + reaches
	case isShaped && role != physics.Instrument && e.figureOf(shaped).Contains(p.At):
		return inArea
	}
	return missed
}

// isOnText reports whether the pointer is on a label, each of whose letters is about a reach wide.
func isOnText(o scene.Object, p Pointer) bool {
	label, ok := o.(*scene.Label)
	if !ok {
		return false
	}
	away := p.At.Sub(label.At).Scale(1 / p.Reach)
	return math.Abs(away.X) <= float64(utf8.RuneCountInString(label.Text))/2 && math.Abs(away.Y) <= pointReaches
}

// figureOf returns a shape as it is drawn, which is on both sides where it crosses a periodic one.
func (e *Editor) figureOf(s scene.Shaped) geometry.Figure {
	return s.Area().Figure().Wrapped(e.scene.Domain.Grid())
}

// BandOf returns a band of some width along a cut that is an arc, or false for any other object.
func BandOf(o scene.Object, width float64) (geometry.Figure, bool) {
	cut, ok := o.(*scene.Cut)
	if !ok || !cut.Curved {
		return geometry.Figure{}, false
	}
	arc := cut.Arc
	arc.Width = width
	band := scene.Region{Shape: &arc}
	return band.Figure(), true
}

// distance returns how far a point is from an object's outline or its points.
func (e *Editor) distance(o scene.Object, p field.Point) float64 {
	if shaped, ok := o.(scene.Shaped); ok {
		return e.figureOf(shaped).Distance(p)
	}
	if arc, ok := BandOf(o, 0); ok {
		return arc.Distance(p)
	}
	points := scene.Positions(o)
	if len(points) == 0 {
		return math.Inf(1)
	}
	return geometry.SegmentDistance(p, *points[0], *points[len(points)-1])
}
