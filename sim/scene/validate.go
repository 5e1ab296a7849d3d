package scene

import (
	"fmt"
	"slices"
)

// MaxObjects is the most objects that a scene may hold.
const MaxObjects = 20000

// Validate reports the first thing that makes the scene impossible to compute, with its remedy.
func (s Scene) Validate() error {
	if len(s.Objects) > MaxObjects {
		return fmt.Errorf("the scene has %d objects, and may have at most %d", len(s.Objects), MaxObjects)
	}
	if err := checkParameters(s.Parameters); err != nil {
		return fmt.Errorf("[parameters]: %w", err)
	}
	for _, section := range s.sections() {
		if err := checkAll(section.properties, section.check); err != nil {
			return section.locate(err)
		}
	}
	if err := s.Experiment.check(); err != nil {
		return inExperiment(err)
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
	if err := s.checkNames(); err != nil {
		return err
	}
	if err := s.checkRepeats(); err != nil {
		return err
	}
	if err := s.checkParticles(); err != nil {
		return err
	}
	return s.checkGeometry()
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
