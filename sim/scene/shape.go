package scene

import (
	"fmt"
	"math"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// Shape is a pointer to one of this package's shapes.
type Shape interface {
	// Name returns the shape's key in the file.
	Name() string
	properties() []Property
	figure() geometry.Figure
}

var shapes = []func() Shape{
	func() Shape { return &Circle{} },
	func() Shape { return &Ellipse{} },
	func() Shape { return &Rect{} },
	func() Shape { return &Segment{} },
	func() Shape { return &Polygon{} },
	func() Shape { return &Polygons{} },
	func() Shape { return &Path{} },
	func() Shape { return &Arc{} },
	func() Shape { return &Slits{} },
	func() Shape { return &Parabola{} },
	func() Shape { return &Lens{} },
}

func polygons(outlines ...[]field.Point) geometry.Figure { return geometry.Figure{Polygons: outlines} }

func width(w *float64) Property {
	return Property{Key: "width", Label: "Thickness", Unit: "m", Value: w, Rule: NotNegative}
}

func normal(p field.Point) field.Point { return field.Point{X: -p.Y, Y: p.X} }

// Circle is a disc.
type Circle struct {
	At     field.Point
	Radius float64
}

// Name returns "circle".
func (*Circle) Name() string { return "circle" }

func (c *Circle) properties() []Property {
	return []Property{position("at", "Centre", &c.At), radius("radius", "Radius", &c.Radius)}
}

func (c *Circle) figure() geometry.Figure {
	round := Ellipse{At: c.At, Radii: field.Point{X: c.Radius, Y: c.Radius}}
	return round.figure()
}

// Ellipse has its first radius at Angle degrees from the x axis, anticlockwise.
type Ellipse struct {
	At, Radii field.Point
	Angle     float64
}

// Name returns "ellipse".
func (*Ellipse) Name() string { return "ellipse" }

func (e *Ellipse) properties() []Property {
	return []Property{
		position("at", "Centre", &e.At),
		{Key: "radii", Label: "Radii", Unit: "m", Value: &e.Radii, Required: true, Rule: Positive},
		{Key: "angle", Label: "Angle", Unit: "°", Value: &e.Angle},
	}
}

func (e *Ellipse) figure() geometry.Figure {
	sin, cos := math.Sincos(e.Angle * math.Pi / 180)
	axis := field.Point{X: cos, Y: sin}
	ellipse := geometry.Ellipse{
		Centre: e.At,
		U:      axis.Scale(e.Radii.X),
		V:      normal(axis).Scale(e.Radii.Y),
	}
	return geometry.Figure{Ellipses: []geometry.Ellipse{ellipse}}
}

func (e *Ellipse) handles() []Handle {
	axes := e.figure().Ellipses[0]
	dragFirst := func(to field.Point) {
		d := to.Sub(e.At)
		e.Radii.X = d.Norm()
		e.Angle = math.Atan2(d.Y, d.X) * 180 / math.Pi
	}
	dragSecond := func(to field.Point) { e.Radii.Y = to.Sub(e.At).Norm() }
	return []Handle{
		{At: e.At.Add(axes.U), Drag: dragFirst},
		{At: e.At.Add(axes.V), Drag: dragSecond},
	}
}

// Rect is a rectangle between two opposite corners.
type Rect struct{ From, To field.Point }

// Name returns "rect".
func (*Rect) Name() string { return "rect" }

func (r *Rect) properties() []Property {
	return []Property{position("from", "From", &r.From), position("to", "To", &r.To)}
}

func (r *Rect) figure() geometry.Figure {
	return polygons([]field.Point{r.From, {X: r.To.X, Y: r.From.Y}, r.To, {X: r.From.X, Y: r.To.Y}})
}

// Segment is a straight bar with square ends.
type Segment struct {
	From, To field.Point
	Width    float64
}

// Name returns "segment".
func (*Segment) Name() string { return "segment" }

func (s *Segment) properties() []Property {
	return []Property{position("from", "From", &s.From), position("to", "To", &s.To), width(&s.Width)}
}

func (s *Segment) figure() geometry.Figure { return polygons(geometry.Stroke(s.From, s.To, s.Width)) }

// Polygon is filled by the even-odd rule.
type Polygon struct{ Points []field.Point }

// Name returns "polygon".
func (*Polygon) Name() string { return "polygon" }

func (p *Polygon) properties() []Property {
	return []Property{positions("", "Corners", &p.Points)}
}

func (p *Polygon) figure() geometry.Figure { return polygons(p.Points) }

func (p *Polygon) check() error { return checkCount("polygon", len(p.Points), 3) }

// Polygons is several outlines that are filled together by the even-odd rule: one inside another is a hole.
type Polygons struct{ Outlines [][]field.Point }

// Name returns "polygons".
func (*Polygons) Name() string { return "polygons" }

func (p *Polygons) properties() []Property {
	return []Property{{Label: "Corners", Unit: "m", Value: &p.Outlines, Required: true, Role: Position}}
}

func (p *Polygons) figure() geometry.Figure {
	return geometry.Figure{Polygons: p.Outlines, Together: true}
}

func (p *Polygons) check() error {
	total := 0
	for k, outline := range p.Outlines {
		if err := checkCount(fmt.Sprintf("outline %d of polygons", k+1), len(outline), 3); err != nil {
			return err
		}
		total += len(outline)
	}
	return checkCount("polygons", total, 3)
}

const maxPoints = 10000

func checkCount(key string, points, least int) error {
	if points < least || points > maxPoints {
		return fmt.Errorf("%s has %d points, and must have from %d to %d", key, points, least, maxPoints)
	}
	return nil
}
