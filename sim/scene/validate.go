package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fieldlab/sim/field"
)

// MaxObjects is the most objects that a scene may hold.
const MaxObjects = 20000

// Validate reports the first thing that makes the scene impossible to compute, with its remedy.
func (s Scene) Validate() error {
	if len(s.Objects) > MaxObjects {
		return fmt.Errorf("the scene has %d objects, and may have at most %d", len(s.Objects), MaxObjects)
	}
	for _, section := range s.sections() {
		if err := checkAll(section.properties, section.check); err != nil {
			return section.locate(err)
		}
	}
	allowed := Kinds(s.Physics)
	for _, o := range s.Objects {
		if !slices.Contains(allowed, o.Kind()) {
			return fmt.Errorf("%s: %s has no such object", s.Name(o), s.Physics)
		}
		if err := CheckObject(o); err != nil {
			return fmt.Errorf("%s: %w", s.Name(o), err)
		}
	}
	return nil
}

// CheckObject reports what is wrong with an object, if anything.
func CheckObject(o Object) error {
	if c, ok := o.(checker); ok {
		return checkAll(o.Properties(), c.check)
	}
	return checkAll(o.Properties(), nil)
}

func checkAll(properties []Property, together func() error) error {
	for _, p := range properties {
		if err := p.Check(); err != nil {
			return err
		}
	}
	if together == nil {
		return nil
	}
	return together()
}

// section is a table of the file that appears once.
type section struct {
	name       string // empty for the top level
	properties []Property
	check      func() error
}

func (s *Scene) sections() []section {
	return []section{
		{"", []Property{
			{Key: "title", Value: &s.Title},
			{Key: "physics", Value: &s.Physics, Required: true, Choices: []string{Electrostatics, Membrane}},
			{Key: "notes", Value: &s.Notes},
		}, nil},
		{"domain", s.Domain.Properties(s.Physics), s.Domain.check},
		{s.Physics, s.Settings(), s.checkSettings},
		{"view", s.View.Properties(s.Physics), s.View.Check},
	}
}

func (s section) locate(err error) error {
	if s.name == "" {
		return err
	}
	return fmt.Errorf("[%s]: %w", s.name, err)
}

func (s *Scene) checkSettings() error {
	if s.Physics == Membrane && s.Courant > math.Sqrt2/2 && !s.AllowUnstable {
		return fmt.Errorf("courant is %g, and above 1/√2 = 0.7071 the membrane is unstable: lower it, or set allow_unstable = true to watch it blow up", s.Courant)
	}
	if s.Physics == Electrostatics && s.AppliedField != (field.Point{}) && s.Domain.Left != Open {
		return errors.New(`applied_field needs boundary = "open": change the boundary, or set the field to [0, 0]`)
	}
	return nil
}
