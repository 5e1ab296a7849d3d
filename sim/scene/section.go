package scene

import (
	"fmt"
	"slices"

	"fieldlab/internal/physics"
)

// section is a table of the file that appears once.
type section struct {
	name       string // empty for the top level
	properties []Property
	check      func() error
}

func (s *Scene) sections() []section {
	top := []Property{
		{Key: "title", Value: &s.Title},
		physicsProperty(&s.Physics),
		{Key: "notes", Value: &s.Notes},
	}
	return []section{
		{"", top, nil},
		{"domain", s.Domain.Properties(s.Physics), s.checkDomain},
		{s.Physics, s.Settings(), s.checkSettings},
		{"view", s.View.Properties(s.Physics), s.View.Check},
	}
}

// Properties returns the values of the domain, the settings and the view, which lead into the scene itself.
func (s *Scene) Properties() []Property {
	return slices.Concat(s.Domain.Properties(s.Physics), s.Settings(), s.View.Properties(s.Physics))
}

func physicsProperty(name *string) Property {
	return Property{Key: "physics", Value: name, Required: true, Choices: physics.Names()}
}

func (s section) locate(err error) error {
	if s.name == "" {
		return err
	}
	return fmt.Errorf("[%s]: %w", s.name, err)
}
