package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// curvePieces is the number of straight pieces in a curved shape.
const curvePieces = 256

// Path is a line of some thickness through any number of points.
type Path struct {
	Points []field.Point
	Width  float64
}

// Name returns "path".
func (*Path) Name() string { return "path" }

func (p *Path) properties() []Property {
	return []Property{positions("points", "Points", &p.Points), width(&p.Width)}
}

func (p *Path) check() error { return checkCount("path.points", len(p.Points), 2) }

func (p *Path) figure() geometry.Figure {
	var f geometry.Figure
	var last []field.Point
	for k := 1; k < len(p.Points); k++ {
		bar := geometry.Stroke(p.Points[k-1], p.Points[k], p.Width)
		if last != nil { // fill the wedge that a bend opens
			f.Polygons = append(f.Polygons, []field.Point{last[3], bar[0], last[2], bar[1]})
		}
		f.Polygons = append(f.Polygons, bar)
		last = bar
	}
	return f
}

// Slits is a straight bar with evenly spaced openings round its middle.
type Slits struct {
	From, To         field.Point
	Width            float64
	Count            int
	Opening, Spacing float64 // the width of a slit, and the distance between their centres
}

// Name returns "slits".
func (*Slits) Name() string { return "slits" }

func (s *Slits) properties() []Property {
	return []Property{
		{Key: "count", Label: "Slits", Value: &s.Count, Required: true, Rule: Positive},
		{Key: "opening", Label: "Slit width", Unit: "m", Value: &s.Opening, Required: true, Rule: Positive},
		{Key: "spacing", Label: "Slit spacing", Unit: "m", Value: &s.Spacing, Rule: NotNegative},
		position("from", "From", &s.From),
		position("to", "To", &s.To),
		width(&s.Width),
	}
}

func (s *Slits) check() error {
	const most = 1000
	if s.Count > most {
		return fmt.Errorf("slits.count is %d, and must be at most %d", s.Count, most)
	}
	if s.Count > 1 && s.Spacing <= s.Opening {
		return errors.New("slits.spacing must be greater than slits.opening, or the slits merge")
	}
	return nil
}

func (s *Slits) figure() geometry.Figure {
	length := s.To.Sub(s.From).Norm()
	along := s.To.Sub(s.From).Scale(1 / length)
	at := func(distance float64) field.Point { return s.From.Add(along.Scale(distance)) }
	var f geometry.Figure
	bar := func(from, to float64) {
		from = max(from, 0)
		to = min(to, length)
		if from < to {
			f.Polygons = append(f.Polygons, geometry.Stroke(at(from), at(to), s.Width))
		}
	}
	start := 0.0
	for k := range s.Count {
		centre := length/2 + (float64(k)-float64(s.Count-1)/2)*s.Spacing
		bar(start, centre-s.Opening/2)
		start = centre + s.Opening/2
	}
	bar(start, length)
	return f
}

// Parabola is a mirror whose face has its vertex At. Its thickness lies behind that face.
type Parabola struct {
	At, Focus       field.Point
	Aperture, Width float64
}

// Name returns "parabola".
func (*Parabola) Name() string { return "parabola" }

func (p *Parabola) properties() []Property {
	return []Property{
		position("at", "Vertex", &p.At),
		position("focus", "Focus", &p.Focus),
		{Key: "aperture", Label: "Aperture", Unit: "m", Value: &p.Aperture, Required: true, Rule: Positive},
		width(&p.Width),
	}
}

func (p *Parabola) check() error {
	if p.At == p.Focus {
		return errors.New("parabola.focus must differ from parabola.at")
	}
	return nil
}

// face returns the point at a distance s from the axis, and so far behind the face.
func (p *Parabola) face(s, behind float64) field.Point {
	f := p.Focus.Sub(p.At).Norm()
	axis := p.Focus.Sub(p.At).Scale(1 / f)
	return p.At.Add(axis.Scale(s*s/(4*f) - behind)).Add(normal(axis).Scale(s))
}

func (p *Parabola) figure() geometry.Figure {
	return between(p.Aperture, func(s float64) (front, back field.Point) { return p.face(s, 0), p.face(s, p.Width) })
}

func (p *Parabola) handles() []Handle {
	dragRim := func(to field.Point) {
		axis := p.Focus.Sub(p.At)
		p.Aperture = 2 * math.Abs(to.Sub(p.At).Dot(normal(axis))) / axis.Norm()
	}
	return []Handle{{At: p.face(p.Aperture/2, 0), Drag: dragRim}}
}

// between returns the figure between two curves, for s across an aperture.
func between(aperture float64, curves func(s float64) (front, back field.Point)) geometry.Figure {
	front := make([]field.Point, curvePieces+1)
	back := make([]field.Point, curvePieces+1)
	for k := range front {
		front[k], back[curvePieces-k] = curves(aperture * (float64(k)/curvePieces - 0.5))
	}
	return polygons(slices.Concat(front, back))
}

// Lens lies between two circular arcs that meet at its tips.
type Lens struct {
	From, To  field.Point
	Thickness float64 // in the middle
}

// Name returns "lens".
func (*Lens) Name() string { return "lens" }

func (l *Lens) properties() []Property {
	return []Property{
		position("from", "From", &l.From),
		position("to", "To", &l.To),
		{Key: "thickness", Label: "Thickness", Unit: "m", Value: &l.Thickness, Required: true, Rule: Positive},
	}
}

func (l *Lens) check() error {
	if l.Thickness > l.To.Sub(l.From).Norm() {
		return errors.New("lens.thickness must not exceed the distance between its tips")
	}
	return nil
}

func (l *Lens) frame() (centre, along field.Point, aperture float64) {
	d := l.To.Sub(l.From)
	return l.From.Add(d.Scale(0.5)), d.Scale(1 / d.Norm()), d.Norm()
}

func (l *Lens) figure() geometry.Figure {
	centre, along, aperture := l.frame()
	r := (aperture*aperture + l.Thickness*l.Thickness) / (4 * l.Thickness) // of each arc
	return between(aperture, func(s float64) (front, back field.Point) {
		sag := s * s / (r + math.Sqrt(max(r*r-s*s, 0))) // r − √(r² − s²), without the cancellation
		bulge := normal(along).Scale(l.Thickness/2 - sag)
		middle := centre.Add(along.Scale(s))
		return middle.Add(bulge), middle.Sub(bulge)
	})
}

func (l *Lens) handles() []Handle {
	centre, along, aperture := l.frame()
	across := normal(along)
	dragFace := func(to field.Point) {
		l.Thickness = min(aperture, 2*math.Abs(to.Sub(centre).Dot(across)))
	}
	return []Handle{{At: centre.Add(across.Scale(l.Thickness / 2)), Drag: dragFace}}
}
