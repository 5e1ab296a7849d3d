package lessons

import (
	"image/color"
	"math"
	"slices"

	"fieldlab/internal/canvas"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

// Panel is one picture of a [View].
type Panel = render.Drawing

// DrawIn draws the panels side by side.
func (v View) DrawIn(p render.Painter, area field.Box) {
	width := area.Size().X / float64(len(v.Panels))
	for _, panel := range v.Panels {
		area.Max.X = area.Min.X + width
		panel.DrawIn(p, area)
		area.Min.X = area.Max.X
	}
}

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

// entitle writes a title at the top of an area, and returns the rest.
func entitle(p render.Painter, area field.Box, title string) field.Box {
	p.Em *= 1.2
	p.Write(pt(area.Centre().X, area.Min.Y+p.Em), title, 0.5, p.Ink())
	area.Min.Y += 1.8 * p.Em
	return area
}

func faint(c color.NRGBA) color.NRGBA {
	c.A = 90
	return c
}

// heatmap is a picture of a field.
type heatmap struct {
	title  string
	field  *field.Field
	over   *frame.Comparison // if not nil, a difference to lay over the field
	zoom   float64           // in doublings, on the origin
	blocks int               // if not 0, the samples between the lines of a grid
}

// closeUp returns a picture of a square field about the origin, without the empty margins.
func closeUp(title string, f *field.Field) heatmap {
	const negligible = 1e-6
	floor, reach := negligible*math.Abs(peak(f.Values)), 4*f.X.Step
	for k, v := range f.Values {
		if math.Abs(v) >= floor {
			at := f.At(k%f.X.N, k/f.X.N)
			reach = max(reach, math.Abs(at.X), math.Abs(at.Y))
		}
	}
	return heatmap{title: title, field: f, zoom: max(0, math.Log2(-f.X.Origin/reach))}
}

func (h heatmap) DrawIn(p render.Painter, area field.Box) {
	figure := render.OfField(h.field, render.Typeset(h.title))
	figure.Frame.Comparison, figure.Compare = h.over, render.Overlay
	figure.Camera.Zoom = h.zoom
	if h.blocks > 0 {
		figure.Decorate = h.drawBlocks
	}
	figure.DrawIn(p, area)
}

func (h heatmap) drawBlocks(p render.Painter, plot render.Plot) {
	side, pen := h.field.X, p.Pen(color.NRGBA{110, 110, 110, 150}, 0.8)
	if float64(h.blocks)*side.Step*plot.Scale() < p.Em/3 { // so many lines would hide the picture
		return
	}
	for i := h.blocks; i < side.Cells(); i += h.blocks {
		edge := side.At(i) - side.Step/2
		p.Line(pen, plot.ToCanvas(pt(edge, side.Origin)), plot.ToCanvas(pt(edge, side.End())))
		p.Line(pen, plot.ToCanvas(pt(side.Origin, edge)), plot.ToCanvas(pt(side.End(), edge)))
	}
}

type axis = render.ChartAxis

// curve is one line of a chart.
type curve struct {
	name string
	y    []float64
}

// chart is curves over the same positions. The right program's comes first; the others are dashed, so that it shows through.
type chart struct {
	title  string
	x, y   axis
	at     []float64
	curves []curve
	marks  []float64 // positions that get a vertical line
}

func (c chart) DrawIn(p render.Painter, area field.Box) {
	const sample, gap = 1.9, 1.2 // in ems
	area = entitle(p, area, c.title)
	plot, width := render.Chart{X: c.x, Y: c.y, WhenEmpty: "Nothing but zeros"}, -gap*p.Em
	for k, line := range c.curves {
		plot.Series = append(plot.Series, render.Series{X: c.at, Y: line.y, Colour: k, Dashed: k > 0})
		width += canvas.TextWidth(line.name, p.Em) + (sample+gap)*p.Em
	}
	plot.Marks = convert(c.marks, func(x float64) render.Mark { return render.Mark{X: x} })
	if len(c.curves) > 1 {
		at := pt(area.Centre().X-width/2, area.Max.Y-p.Em)
		for k, line := range c.curves {
			pen := p.Pen(render.SeriesColour(k), 2.5)
			pen.Dash = 0.4 * p.Em * float64(min(k, 1))
			p.Line(pen, at, at.Add(pt((sample-0.4)*p.Em, 0)))
			p.Write(at.Add(pt(sample*p.Em, 0)), line.name, 0, p.Ink())
			at.X += canvas.TextWidth(line.name, p.Em) + (sample+gap)*p.Em
		}
	}
	area.Max.Y -= 1.8 * p.Em
	plot.DrawIn(p, area)
}

// bars compares a few amounts.
type bars struct {
	title, unit string
	values      []Number
}

func (b bars) DrawIn(p render.Painter, area field.Box) {
	area = entitle(p, area, b.title)
	longest, names := math.SmallestNonzeroFloat64, 0.0
	for _, v := range b.values {
		longest, names = max(longest, v.Value), max(names, canvas.TextWidth(v.Name, p.Em))
	}
	left, rows := area.Min.X+names+2.5*p.Em, float64(len(b.values))
	room, pitch := max(area.Max.X-left-7*p.Em, p.Em), min(area.Size().Y/(rows+1), 5*p.Em)
	top := area.Centre().Y - pitch*rows/2
	for k, v := range b.values {
		y, end := top+pitch*(float64(k)+0.5), left+room*v.Value/longest
		p.Fill([][]field.Point{canvas.Corners(field.Box{Min: pt(left, y-pitch/3), Max: pt(end, y+pitch/3)})}, render.SeriesColour(3))
		p.Write(pt(left-0.5*p.Em, y), v.Name, 1, p.Ink())
		p.Write(pt(end+0.5*p.Em, y), render.Typeset(units.Format(v.Value, b.unit, 3)), 0, p.Ink())
	}
	p.Line(p.Pen(p.Ink(), 1), pt(left, top), pt(left, top+pitch*rows))
}

// node is a named number or, without a name, left divided by right.
type node struct {
	name        string
	left, right *node
}

// String returns the formula, in brackets if it is a quotient.
func (n *node) String() string {
	if n.left == nil {
		return n.name
	}
	return "(" + n.left.String() + " / " + n.right.String() + ")"
}

func (n *node) height() int {
	if n.left == nil {
		return 0
	}
	return 1 + max(n.left.height(), n.right.height())
}

// leaves returns the names from left to right, and for each whether it ends up below the line of the fraction.
func (n *node) leaves(below bool) (names []string, divides []bool) {
	if n.left == nil {
		return []string{n.name}, []bool{below}
	}
	leftNames, leftDivides := n.left.leaves(below)
	rightNames, rightDivides := n.right.leaves(!below)
	return slices.Concat(leftNames, rightNames), slices.Concat(leftDivides, rightDivides)
}

// diagram shows an order of divisions, with the formula that it amounts to.
type diagram struct {
	title string
	root  *node
}

func (d diagram) DrawIn(p render.Painter, area field.Box) {
	area = entitle(p, area, d.title)
	names, divides := d.root.leaves(false)
	radius, column := 1.15*p.Em, 0
	step := pt(area.Size().X/float64(len(names)+1), (area.Size().Y-9*p.Em)/float64(max(d.root.height(), drawnDivisors)))
	disc := func(at field.Point, text string, colour color.NRGBA) {
		p.Disc(at, radius, faint(colour))
		p.Write(at, text, 0.5, p.Ink())
	}
	var draw func(n *node) field.Point
	draw = func(n *node) field.Point {
		y := area.Min.Y + 2*p.Em + step.Y*float64(n.height())
		if n.left == nil {
			colour := render.SeriesColour(0)
			if column > 0 && !divides[column] { // a divisor that multiplies
				colour = render.SeriesColour(1)
			}
			column++
			at := pt(area.Min.X+step.X*float64(column), y)
			disc(at, n.name, colour)
			return at
		}
		left, right := draw(n.left), draw(n.right)
		at := pt((left.X+right.X)/2, y)
		for _, from := range []field.Point{left, right} {
			rim := at.Sub(from).Scale(radius / at.Sub(from).Norm())
			p.Line(p.Pen(p.Ink(), 1.2), from.Add(rim), at.Sub(rim))
		}
		disc(at, "÷", render.SeriesColour(5))
		return at
	}
	draw(d.root)

	formula, parts := d.root.String(), map[bool]string{}
	for k, name := range names {
		if parts[divides[k]] != "" {
			parts[divides[k]] += "·"
		}
		parts[divides[k]] += name
	}
	p.Write(pt(area.Centre().X, area.Max.Y-3.6*p.Em), formula[1:len(formula)-1], 0.5, p.Ink())
	p.Write(pt(area.Centre().X, area.Max.Y-1.8*p.Em), "= "+parts[false]+" / ("+parts[true]+")", 0.5, p.Ink())
}
