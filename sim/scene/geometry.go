package scene

import (
	"errors"
	"fmt"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/internal/physics"
)

// The geometries of electrostatics, which say what the picture is a picture of.
const (
	Planar       = "planar"       // a section of things that run on along z
	Points       = "points"       // the plane z = 0 of open space
	Axisymmetric = "axisymmetric" // a section of things turned about the y axis
)

func (s *Scene) geometry() *physics.Geometry { return physics.GeometryOf(s.Geometry) }

func (s *Scene) geometryProperty() Property {
	return Property{
		Key:      "geometry",
		Label:    "Geometry",
		Value:    &s.Geometry,
		Inherits: true,
		Choices:  physics.GeometryNames(),
	}
}

// PropertiesOf returns the properties of an object with the labels and units that the scene's geometry gives them.
// The object's own method gives the planar ones.
func (s Scene) PropertiesOf(o Object) []Property { return s.inGeometry(o, o.Properties()) }

// PropertiesOfEntry is [Scene.PropertiesOf] for all of an entry's properties.
func (s Scene) PropertiesOfEntry(e *Entry) []Property { return s.inGeometry(e.Object, e.Properties()) }

func (s Scene) inGeometry(o Object, properties []Property) []Property {
	g := s.geometry()
	_, charged := o.(*Charged)
	for k, p := range properties {
		if p.Unit == "C/m" {
			properties[k].Label = g.ChargeLabel
			properties[k].Unit = g.Unit(p.Unit)
		}
		if charged {
			properties[k].Idle = p.Idle || isIdleInCharged(p.Key, g)
		}
	}
	return properties
}

// isIdleInCharged reports whether a key of a charged shape has no use in a geometry.
func isIdleInCharged(key string, g *physics.Geometry) bool {
	if g.OfBalls {
		return key == "outside" || lastPart(key) == "width"
	}
	return key == "outside" || key == "sigma"
}

// checkDomain is the domain's own check, but for an axis, which is one whatever the left side is said to be.
func (s *Scene) checkDomain() error {
	d := s.Domain
	g := s.geometry()
	switch {
	case g.OnlyOpen && d != d.WithSides(Open):
		return fmt.Errorf(`geometry = %q is open space: set boundary = "open", or leave it out`, g.Name)
	case g.Mirrored && d.Min.X != 0:
		const format = "x starts at %g, and with geometry = %q it is the radius: write x = [0, %g]"
		return fmt.Errorf(format, d.Min.X, g.Name, max(d.Max.X, -d.Min.X))
	case g.Mirrored && d.Right == Periodic:
		return errors.New("boundary: the right side cannot be periodic, since the left one is the axis")
	case g.Mirrored && s.standsOnPlane():
		return s.checkPlane()
	case g.Mirrored && ((d.Right == Open) != (d.Bottom == Open) || (d.Right == Open) != (d.Top == Open)):
		const remedy = "name a kind for each. Only the bottom or the top alone may be closed, as an endless plane"
		return errors.New("boundary: right, bottom and top must all be open, or none: " + remedy)
	case g.Mirrored:
		d.Left = d.Right
	}
	return d.check()
}

// standsOnPlane reports whether the bottom or the top is closed, in a domain that is otherwise open.
func (s *Scene) standsOnPlane() bool {
	d := s.Domain
	return d.Right == Open && (d.Bottom == Open) != (d.Top == Open)
}

func (s *Scene) checkPlane() error {
	d := s.Domain
	if (d.Bottom == Insulating || d.Top == Insulating) && s.AppliedField.Y != 0 {
		return errors.New("boundary: applied_field cannot pass through an insulating plane: ground it, or open it")
	}
	if d.Bottom != Periodic && d.Top != Periodic {
		d = d.WithSides(Open)
	}
	return d.check()
}

// checkGeometry reports what the geometry cannot hold.
func (s *Scene) checkGeometry() error {
	g := s.geometry()
	if g != physics.Planar && !slices.Contains(physics.Of(s.Physics).Settings, "geometry") {
		return fmt.Errorf("geometry is %q, and %s is always planar", g.Name, s.Physics)
	}
	if g.Mirrored && s.AppliedField.X != 0 {
		return fmt.Errorf("with geometry = %q, applied_field must lie along the axis: write [0, …]", g.Name)
	}
	for _, o := range s.Objects {
		if err := checkInGeometry(o, g); err != nil {
			return fmt.Errorf("%s: %w", s.Name(o), err)
		}
	}
	return nil
}

func checkInGeometry(o Object, g *physics.Geometry) error {
	if !g.Has(o.Kind()) {
		return fmt.Errorf("geometry = %q has no such object: remove it, or use %q", g.Name, Axisymmetric)
	}
	if !g.OfBalls {
		return nil
	}
	switch o := o.(type) {
	case *Charged:
		if !o.IsThin() {
			const remedy = "use a segment, a path or an arc with no width; an arc from 0 to 360 is a ring"
			return fmt.Errorf("with geometry = %q it is a row of balls: %s", g.Name, remedy)
		}
	case *Loop:
		if _, round := o.Shape.(*Circle); !round {
			return fmt.Errorf("with geometry = %q a loop is a sphere: give it a circle", g.Name)
		}
	}
	return nil
}

// FigureOf returns a shape as it is drawn: with its images across periodic sides, and on both sides of an axis.
func (s Scene) FigureOf(shaped Shaped) geometry.Figure {
	figure := shaped.Area().Figure().Wrapped(s.Domain.Grid())
	if s.geometry().Mirrored {
		return figure.Mirrored()
	}
	return figure
}
