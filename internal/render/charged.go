package render

import (
	"math"

	"fieldlab/internal/canvas"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// markGap is the distance between the signs on a charged shape, in ems.
const markGap = 1.7

// charged draws a charged shape in the colour of its sign, and scatters that sign over it.
func (o overlays) charged(c *scene.Charged) {
	const leastArea = 0.7 // the thickness, in ems, below which a shape is drawn as a line
	figure := o.scene.FigureOf(c)
	outlines := o.lines(figure.Outlines(128))
	if c.IsThin() || meanThickness(outlines, figure) < leastArea*o.Em {
		o.chargedLine(c, outlines)
		return
	}
	o.region(c)
	var strokes [][]field.Point
	for _, at := range o.latticeIn(figure) {
		strokes = append(strokes, bars(at, 0.25*o.Em, c.Q)...)
	}
	o.haloed(o.Pen(chargeColour(c.Q), 1.3), strokes...)
}

// meanThickness returns twice the area of a figure's outlines over their length.
func meanThickness(outlines [][]field.Point, figure geometry.Figure) float64 {
	const mostHoles = 16 // that are looked for
	area, length := 0.0, 0.0
	for n, outline := range outlines {
		twice := 0.0
		for k, p := range outline {
			next := outline[(k+1)%len(outline)]
			twice += geometry.Cross(p, next)
			length += next.Sub(p).Norm()
		}
		if n < mostHoles && figure.IsHole(n) {
			area -= math.Abs(twice)
		} else {
			area += math.Abs(twice)
		}
	}
	return area / length
}

// latticeIn returns the places of a lattice on the canvas that lie within a figure.
func (o overlays) latticeIn(figure geometry.Figure) []field.Point {
	gap := markGap * o.Em / o.Scale()
	box := figure.Bounds()
	centre := box.Centre()
	first := func(from, middle float64) float64 { return middle + gap*math.Ceil((from-middle)/gap) }
	var places []field.Point
	bottom, top := first(max(box.Min.Y, o.Box.Min.Y), centre.Y), min(box.Max.Y, o.Box.Max.Y)
	for row := range int(min((top-bottom)/gap+1, o.Rect.Size().Y)) {
		y := bottom + float64(row)*gap
		for _, chord := range figure.Chords(y, 0) {
			left, right := first(max(chord.Lo+gap/4, o.Box.Min.X), centre.X), min(chord.Hi-gap/4, o.Box.Max.X)
			for column := range int(min((right-left)/gap+1, o.Rect.Size().X)) {
				at := pt(left+float64(column)*gap, y)
				if figure.Contains(at.Add(pt(0, gap/4))) && figure.Contains(at.Sub(pt(0, gap/4))) {
					places = append(places, o.ToCanvas(at))
				}
			}
		}
	}
	return places
}

// chargedLine draws a band that is wide enough to hold its signs.
func (o overlays) chargedLine(c *scene.Charged, outlines [][]field.Point) {
	for k, outline := range outlines {
		outlines[k] = canvas.Closed(outline)
	}
	width := 0.62 * o.Em
	o.haloed(canvas.Pen{Colour: chargeColour(c.Q), Width: width}, outlines...)
	o.region(c)
	var marks []chargeMark
	gap := markGap * o.Em
	owed := gap / 2
	for _, outline := range outlines {
		for k := 1; k < len(outline); k++ {
			edge, seen := geometry.Edge{From: outline[k-1], To: outline[k]}.Clipped(o.Rect)
			if !seen {
				continue
			}
			for ; owed < edge.Length(); owed += gap {
				marks = append(marks, chargeMark{at: edge.At(owed / edge.Length())})
			}
			owed -= edge.Length()
		}
	}
	var strokes [][]field.Point
	for _, mark := range apart(marks, 0.5*gap) { // an outline passes each place twice
		strokes = append(strokes, bars(mark.at, 0.33*width, c.Q)...)
	}
	o.Stroke(strokes, o.Pen(white, 1.2))
}

// middleOf returns the place at which a charged shape is labelled, and where a force on it is drawn.
func middleOf(s scene.Scene, c *scene.Charged) field.Point {
	if arc, ok := c.Shape.(*scene.Arc); ok && arc.Sweep() < 360 && !isMirrored(s) {
		return arc.Point(0.5)
	}
	if isRing(s, c) {
		return c.Figure().Bounds().Centre()
	}
	return s.FigureOf(c).Bounds().Centre()
}
