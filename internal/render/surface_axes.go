package render

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/internal/canvas"
	"fieldlab/sim/field"
)

// drawSurfaceAxes puts ticks on the two edges of the floor that face the viewer, and on a post at its leftmost corner.
func drawSurfaceAxes(p Painter, v projection, plane field.Box, panel panel) {
	p.Em *= 0.9
	labels := &tags{}
	corners, names, unit := v.corners(), axisNames(panel.Field.AxisUnit), panel.Field.AxisUnit

	post := slices.MinFunc(corners, func(a, b field.Point) int { return cmp.Compare(v.place(a, 0).X, v.place(b, 0).X) })
	place := panel.place()
	height := ruler{from: v.place(post, floorLevel), to: v.place(post, heightOf(1)), outwards: pt(-1, 0),
		at: func(value float64) field.Point { return v.place(post, heightOf(place(value))) }}
	if length := v.scale * surfaceHeight * v.tilt.X; length > 2.5*p.Em { // from above, it has none
		ticks, prefixed := panel.ticks(int(length/(1.5*p.Em)), panel.Field.Unit)
		height.draw(p, ticks, labels)
		p.Write(height.to.Sub(pt(0.5*p.Em, 1.4*p.Em)), prefixed, 1, p.Ink())
	}

	for k, along := range []field.Point{{X: 1}, {Y: 1}} {
		outwards := pt(along.Y, along.X)
		if v.place(outwards, 0).Y < v.centre.Y {
			outwards = outwards.Scale(-1)
		}
		lo, hi, middle := plane.Min.Dot(along), plane.Max.Dot(along), pt(outwards.X*v.sides.X, outwards.Y*v.sides.Y).Scale(0.5)
		edge := ruler{outwards: v.place(outwards, 0).Sub(v.centre), at: func(value float64) field.Point {
			return v.place(middle.Add(along.Scale(((value-lo)/(hi-lo)-0.5)*v.sides.Dot(along))), floorLevel)
		}}
		edge.from, edge.to = edge.at(lo), edge.at(hi)
		if length := edge.to.Sub(edge.from).Norm(); length > 4*p.Em {
			ticks, prefixed := linearTicks(lo, hi, int(length/(3.2*p.Em)), unit)
			edge.draw(p, ticks, labels)
			edge.entitle(p, titled(names[k], prefixed), widest(ticks, p.Em))
		}
	}
}

// ruler is an axis that lies in any direction on the canvas.
type ruler struct {
	from, to field.Point
	outwards field.Point // the way that its ticks point
	at       func(value float64) field.Point
}

// reachAlong returns how far a box of some half size extends from its centre in a direction.
func reachAlong(direction, half field.Point) float64 {
	return math.Abs(direction.X)*half.X + math.Abs(direction.Y)*half.Y
}

// normal returns the unit vector at right angles to the ruler, on the side of its ticks.
func (r ruler) normal() field.Point {
	d := r.to.Sub(r.from)
	n := pt(-d.Y, d.X)
	return n.Scale(math.Copysign(1/n.Norm(), n.Dot(r.outwards)))
}

// draw leaves out any label that would overlap an earlier one.
func (r ruler) draw(p Painter, ticks []tick, labels *tags) {
	p.Line(p.axisPen(), r.from, r.to)
	for _, t := range ticks {
		tip, half := r.at(t.value).Add(r.outwards.Scale(0.4*p.Em/r.outwards.Norm())), pt(canvas.TextWidth(t.label, p.Em)/2+0.1*p.Em, 0.55*p.Em)
		p.Line(p.axisPen(), r.at(t.value), tip)
		if centre := tip.Add(r.normal().Scale(0.1*p.Em + reachAlong(r.normal(), half))); labels.claim(around(centre, half)) {
			p.Write(centre, t.label, 0.5, p.Ink())
		}
	}
}

// entitle writes a title beyond labels of some width.
func (r ruler) entitle(p Painter, title string, labelWidth float64) {
	distance := 0.7*p.Em + reachAlong(r.normal(), pt(labelWidth+canvas.TextWidth(title, p.Em)/2, 1.7*p.Em))
	p.Write(r.from.Add(r.to).Scale(0.5).Add(r.normal().Scale(distance)), title, 0.5, p.Ink())
}
