package lessons

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"fieldlab/internal/render"
	"fieldlab/sim/field"
)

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

// drawnDivisors is the most divisors that a diagram shows.
const drawnDivisors = 4

// chainDiagram draws the divisions in turn.
func chainDiagram(n int) diagram {
	root := &node{name: "v"}
	for k := range min(n, drawnDivisors) {
		root = &node{left: root, right: &node{name: fmt.Sprint("d", k)}}
	}
	return diagram{title: "Right: the chain", root: root}
}

// treeDiagram draws the divisions as a reduction pairs them.
func treeDiagram(n int) diagram {
	var level []*node
	for k := range min(n, drawnDivisors) {
		level = append(level, &node{name: fmt.Sprint("d", k)})
	}
	for len(level) > 1 {
		var next []*node
		for pair := range slices.Chunk(level, 2) {
			if len(pair) == 1 {
				next = append(next, pair[0])
			} else {
				next = append(next, &node{left: pair[0], right: pair[1]})
			}
		}
		level = next
	}
	return diagram{title: "Wrong: the tree", root: &node{left: &node{name: "v"}, right: level[0]}}
}

func (d diagram) DrawIn(p render.Painter, area field.Box) {
	area = entitle(p, area, d.title)
	names, divides := d.root.leaves(false)
	levels := max(d.root.height(), drawnDivisors)
	tree := treePainter{
		Painter: p,
		origin:  pt(area.Min.X, area.Min.Y+2*p.Em),
		step:    pt(area.Size().X/float64(len(names)+1), (area.Size().Y-9*p.Em)/float64(levels)),
		radius:  1.15 * p.Em,
		divides: divides,
	}
	tree.draw(d.root)

	var above, below []string
	for k, name := range names {
		if divides[k] {
			below = append(below, name)
		} else {
			above = append(above, name)
		}
	}
	formula := d.root.String()
	formula = formula[1 : len(formula)-1] // without the outer brackets
	fraction := fmt.Sprintf("= %s / (%s)", strings.Join(above, "·"), strings.Join(below, "·"))
	p.Write(pt(area.Centre().X, area.Max.Y-3.6*p.Em), formula, 0.5, p.Ink())
	p.Write(pt(area.Centre().X, area.Max.Y-1.8*p.Em), fraction, 0.5, p.Ink())
}

// treePainter draws the leaves in a row from left to right, and each division below the two nodes that it joins.
type treePainter struct {
	render.Painter
	origin  field.Point
	step    field.Point // from a leaf to the next, and from a level to the next
	radius  float64
	divides []bool // for each leaf
	column  int    // how many leaves have been drawn
}

// draw returns the centre of the node.
func (p *treePainter) draw(n *node) field.Point {
	if n.left == nil {
		return p.drawLeaf(n.name)
	}
	left := p.draw(n.left)
	right := p.draw(n.right)
	at := pt((left.X+right.X)/2, p.origin.Y+p.step.Y*float64(n.height()))
	for _, from := range []field.Point{left, right} {
		link := at.Sub(from)
		rim := link.Scale(p.radius / link.Norm())
		p.Line(p.Pen(p.Ink(), 1.2), from.Add(rim), at.Sub(rim))
	}
	p.drawDisc(at, "÷", render.SeriesColour(5))
	return at
}

func (p *treePainter) drawLeaf(name string) field.Point {
	colour := render.SeriesColour(0)
	if p.column > 0 && !p.divides[p.column] { // a divisor that multiplies
		colour = render.SeriesColour(1)
	}
	p.column++
	at := pt(p.origin.X+p.step.X*float64(p.column), p.origin.Y)
	p.drawDisc(at, name, colour)
	return at
}

func (p *treePainter) drawDisc(at field.Point, text string, colour color.NRGBA) {
	colour.A = 90 // so that the text stands out
	p.Disc(at, p.radius, colour)
	p.Write(at, text, 0.5, p.Ink())
}
