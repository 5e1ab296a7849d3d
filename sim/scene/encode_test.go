package scene

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"fieldlab/internal/check"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
)

func TestSavedScenesReadBackToTheBit(t *testing.T) {
	for _, name := range physics.Names() {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) { wantRoundTrip(t, drawScene(t, name)) }))
	}
}

func wantRoundTrip(t check.T, s Scene) {
	t.Helper()
	back := decoded(t, s.Text())
	if !back.Equal(s) {
		t.Fatalf("saved\n%s\nand read back\n%s", s.Text(), back.Text())
	}
	check.SameBits(t, "numbers", numbersOf(back), numbersOf(s))
}

// numbersOf lists every real number in a scene.
func numbersOf(s Scene) []float64 {
	var properties []Property
	for _, section := range s.sections() {
		properties = append(properties, section.properties...)
	}
	for _, o := range s.Objects {
		properties = append(properties, o.Properties()...)
	}
	var numbers []float64
	for _, p := range properties {
		for _, v := range p.Numbers() {
			numbers = append(numbers, *v)
		}
	}
	return numbers
}

// drawScene returns a valid scene with every kind of object, in every shape.
func drawScene(t *rapid.T, physicsName string) Scene {
	s := New(physicsName)
	drawValues(t, []Property{{Value: &s.Title}, {Value: &s.Notes}})
	drawValues(t, s.View.Properties(physicsName))
	if s.View.Check() != nil {
		s.View.Min, s.View.Max = 0, 0
	}
	s.Domain = drawDomain(t, physicsName)
	drawValues(t, s.Settings())
	s.Geometry = Planar // the others cannot hold every kind
	if s.checkCourant() != nil {
		s.AllowUnstable = true
	}
	if s.checkAppliedField() != nil {
		s.AppliedField = field.Point{}
	}
	for _, kind := range Kinds(physicsName) {
		forms := shapes[:2] // two objects, which ignore their shapes
		if _, ok := blanks[kind]().(Shaped); ok {
			forms = shapes
		}
		for _, shape := range forms {
			s = s.Add(objectsOf(kind, shape).Draw(t, "object"))
		}
	}
	return s
}

func drawDomain(t *rapid.T, physicsName string) Domain {
	scale := rapid.Float64Range(1e-50, 1e50).Draw(t, "scale")
	d := Domain{
		Box:   field.Box{Min: pt(-scale/3, 0), Max: pt(scale, 2*scale)},
		Cells: rapid.IntRange(MinCells, 9000).Draw(t, "cells"),
	}
	sides := rapid.SampledFrom(Sides(physicsName))
	for {
		d.Left = sides.Draw(t, "left")
		d.Right = sides.Draw(t, "right")
		d.Bottom = sides.Draw(t, "bottom")
		d.Top = sides.Draw(t, "top")
		if d.check() == nil {
			return d
		}
	}
}

func objectsOf(kind string, shape func() Shape) *rapid.Generator[Object] {
	return rapid.Custom(func(t *rapid.T) Object {
		o := blanks[kind]()
		if shaped, ok := o.(Shaped); ok {
			shaped.Area().Shape = shape()
		}
		otherForm := rapid.Bool().Draw(t, "other form")
		switch v := o.(type) {
		case *Conductor:
			v.Floating = otherForm
		case *Medium:
			v.Damped = otherForm
		case *Source:
			v.Line = otherForm
		}
		for {
			drawValues(t, o.Properties())
			if CheckObject(o) == nil {
				return o
			}
		}
	})
}

func drawValues(t *rapid.T, properties []Property) {
	for _, p := range properties {
		if p.Varying != nil && p.Value == p.Varying {
			*p.Varying = rapid.SampledFrom([]string{"", "2", "x*sin(y)"}).Draw(t, p.Key)
			continue
		}
		switch v := p.Value.(type) {
		case *int:
			*v = rapid.IntRange(1, MaxModes).Draw(t, p.Key)
		case *bool:
			if p.Key != "" { // the others choose the properties
				*v = rapid.Bool().Draw(t, p.Key)
			}
		case *string:
			*v = textsOf(p).Draw(t, p.Key)
		case *[]field.Point:
			*v = make([]field.Point, rapid.IntRange(3, 6).Draw(t, "corners"))
		case *[][]field.Point:
			*v = [][]field.Point{make([]field.Point, 4), make([]field.Point, 3)}
		}
		for _, v := range p.Numbers() {
			*v = drawNumber(t, p.Rule)
		}
	}
}

func textsOf(p Property) *rapid.Generator[string] {
	if p.Choices != nil {
		return rapid.SampledFrom(p.Choices)
	}
	punctuation := rapid.RuneFrom([]rune("\"'\\\r\n\t #[{."))
	return rapid.OneOf(rapid.String(), rapid.StringOf(punctuation))
}

func drawNumber(t *rapid.T, rule Rule) float64 {
	switch rule {
	case Positive:
		return rapid.Float64Range(smallest, largest).Draw(t, "positive")
	case NotNegative:
		return rapid.Float64Range(0, largest).Draw(t, "not negative")
	}
	awkward := rapid.SampledFrom([]float64{math.Copysign(0, -1), 0.30000000000000004, 5e-324, 1 << 63, 123456789})
	return rapid.OneOf(rapid.Float64Range(-largest, largest), awkward).Draw(t, "number")
}
