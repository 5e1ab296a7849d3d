package editor

import (
	"math"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// guide decides where the pointer puts a point of an object that is being drawn or reshaped.
type guide struct {
	*Editor
	reach  float64
	kind   string         // of the object
	others []scene.Object // that it may snap to
	pivot  *field.Point   // the other end of its line, or nil
	square bool           // whether that line is the diagonal of a rectangle
}

// aim returns the point that is meant.
func (g guide) aim(at field.Point) field.Point {
	if !g.Level || g.pivot == nil {
		return g.attracted(at)
	}
	direction := nearestDirection(at.Sub(*g.pivot), g.square)
	onLine := func(p field.Point) field.Point {
		steps := p.Sub(*g.pivot).Dot(direction) / direction.Dot(direction)
		return g.pivot.Add(direction.Scale(steps))
	}
	return tidy(onLine(g.attracted(onLine(at))))
}

// nearestDirection returns the nearest multiple of 45°, or the nearest diagonal, with components of 0 or ±1.
func nearestDirection(d field.Point, diagonal bool) field.Point {
	if diagonal {
		return field.Point{X: math.Copysign(1, d.X), Y: math.Copysign(1, d.Y)}
	}
	const eighth = math.Pi / 4
	sin, cos := math.Sincos(math.Round(math.Atan2(d.Y, d.X)/eighth) * eighth)
	return field.Point{X: math.Round(cos), Y: math.Round(sin)}
}

func (g guide) attracted(at field.Point) field.Point {
	if mark, ok := g.landmark(at); ok {
		return mark
	}
	at = g.ontoAxis(g.snapped(at, g.reach), g.reach)
	if g.kind != "ruler" {
		return at
	}
	return g.ontoOutline(at)
}

// landmark returns the nearest centre, end or corner within reach. Only the instruments that span a distance snap.
func (g guide) landmark(at field.Point) (mark field.Point, ok bool) {
	if g.kind != "ruler" && g.kind != "cut" && g.kind != "loop" {
		return mark, false
	}
	within := pointReaches * g.reach
	for _, o := range g.others {
		for _, p := range scene.Positions(o) {
			away := p.Sub(at).Norm()
			if away <= within && o.Kind() != g.kind {
				mark = *p
				within = away
				ok = true
			}
		}
	}
	return mark, ok
}

// ontoOutline moves a point onto the nearest outline, if one is within reach.
func (g guide) ontoOutline(at field.Point) field.Point {
	around := geometry.Grown(field.Box{Min: at, Max: at}, g.reach)
	nearest := at
	within := g.reach
	for _, o := range g.others {
		shaped, ok := o.(scene.Shaped)
		if !ok {
			continue
		}
		for _, edge := range g.scene.FigureOf(shaped).EdgesIn(around, 1e-5*g.reach) {
			foot := edge.Nearest(at)
			if foot.Sub(at).Norm() <= within {
				nearest = foot
				within = foot.Sub(at).Norm()
			}
		}
	}
	return tidy(nearest)
}

func isRectangle(o scene.Object) bool {
	shaped, ok := o.(scene.Shaped)
	if !ok {
		return false
	}
	_, ok = shaped.Area().Shape.(*scene.Rect)
	return ok
}
