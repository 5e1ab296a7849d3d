package render

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/sim/field"
)

// drawSurfaceAxes puts ticks on a post at the floor's leftmost corner, and on its two edges that face the viewer.
func drawSurfaceAxes(p Painter, v *projection, plane field.Box, panel panel) {
	unit := panel.Field.AxisUnit
	axes := surfaceAxes{Painter: p.scaled(0.9), view: v, labels: &tags{}, wording: panel.wording.alikeIn(plane, unit)}
	axes.drawPost(panel)
	names := panel.wording.axisNames(unit)
	axes.drawEdge(plane, pt(1, 0), names[0], unit)
	axes.drawEdge(plane, pt(0, 1), names[1], unit)
}

type surfaceAxes struct {
	Painter
	view    *projection
	labels  *tags
	wording Wording
}

func (a surfaceAxes) drawPost(panel panel) {
	v := a.view
	length := v.scale * surfaceHeight * v.tilt.X
	if length <= 2.5*a.Em { // it is seen from above
		return
	}
	foot := slices.MinFunc(v.corners(), func(p, q field.Point) int {
		return cmp.Compare(v.place(p, 0).X, v.place(q, 0).X)
	})
	place := panel.place()
	post := slantedAxis{
		from:     v.place(foot, floorLevel),
		to:       v.place(foot, heightOf(1)),
		outwards: pt(-1, 0),
		at:       func(value float64) field.Point { return v.place(foot, heightOf(place(value))) },
	}
	ticks, prefixed := panel.valueTicks(int(length / (1.5 * a.Em)))
	a.drawTicks(post, ticks)
	a.Write(post.to.Sub(pt(0.5*a.Em, 1.4*a.Em)), prefixed, 1, a.Ink())
}

// drawEdge draws the nearer of the two edges that run along x or along y.
func (a surfaceAxes) drawEdge(plane field.Box, along field.Point, name, unit string) {
	v := a.view
	outwards := pt(along.Y, along.X)
	if v.place(outwards, 0).Y < v.centre.Y {
		outwards = outwards.Scale(-1)
	}
	lo, hi := plane.Min.Dot(along), plane.Max.Dot(along)
	middle := pt(outwards.X*v.sides.X, outwards.Y*v.sides.Y).Scale(0.5)
	at := func(value float64) field.Point {
		distance := ((value-lo)/(hi-lo) - 0.5) * v.sides.Dot(along)
		return v.place(middle.Add(along.Scale(distance)), floorLevel)
	}
	edge := slantedAxis{from: at(lo), to: at(hi), outwards: v.place(outwards, 0).Sub(v.centre), at: at}
	length := edge.to.Sub(edge.from).Norm()
	if length <= 4*a.Em {
		return
	}
	ticks, prefixed := a.wording.lengthTicks(lo, hi, int(length/(3.2*a.Em)), unit)
	a.drawTicks(edge, ticks)
	title := titled(name, prefixed)
	beyond := 0.7*a.Em + reachAlong(edge.normal(), pt(a.widest(ticks)+a.textWidth(title)/2, 1.7*a.Em))
	a.Write(edge.from.Add(edge.to).Scale(0.5).Add(edge.normal().Scale(beyond)), title, 0.5, a.Ink())
}

// drawTicks leaves out any label that would overlap an earlier one.
func (a surfaceAxes) drawTicks(axis slantedAxis, ticks []tick) {
	a.Line(a.axisPen(), axis.from, axis.to)
	normal := axis.normal()
	for _, t := range ticks {
		root := axis.at(t.value)
		tip := root.Add(axis.outwards.Scale(0.4 * a.Em / axis.outwards.Norm()))
		a.Line(a.axisPen(), root, tip)
		half := pt(a.textWidth(t.label)/2+0.1*a.Em, 0.55*a.Em)
		centre := tip.Add(normal.Scale(0.1*a.Em + reachAlong(normal, half)))
		claimed := a.labels.claim(around(centre, half))
		if claimed {
			a.Write(centre, t.label, 0.5, a.Ink())
		}
	}
}

// slantedAxis lies in any direction on the canvas.
type slantedAxis struct {
	from, to field.Point
	outwards field.Point // the way that its ticks point
	at       func(value float64) field.Point
}

// normal returns the unit vector at right angles to the axis, towards its ticks.
func (a slantedAxis) normal() field.Point {
	d := a.to.Sub(a.from)
	n := pt(-d.Y, d.X)
	return n.Scale(math.Copysign(1/n.Norm(), n.Dot(a.outwards)))
}

// reachAlong returns how far a box of some half size extends from its centre in a direction.
func reachAlong(direction, half field.Point) float64 {
	return math.Abs(direction.X)*half.X + math.Abs(direction.Y)*half.Y
}
