package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/physics"
	"fieldlab/sim/field"
)

// Settings returns the values of the scene's own physics, which the file holds in a table of that name.
func (s *Scene) Settings() []Property {
	all := []Property{
		s.geometryProperty(),
		{Key: "permittivity", Label: "Permittivity", Unit: "F/m", Value: &s.Permittivity, Rule: Positive},
		{Key: "applied_field", Label: "Applied field", Unit: "V/m", Value: &s.AppliedField},
		{Key: "speed", Label: "Wave speed", Unit: "m/s", Value: &s.Speed, Rule: Positive},
		{Key: "damping", Label: "Damping", Unit: "/s", Value: &s.Damping, Rule: NotNegative},
		{Key: "courant", Label: "Courant number", Value: &s.Courant, Rule: Positive},
		{Key: "allow_unstable", Label: "Allow unstable", Value: &s.AllowUnstable},
	}
	return withKeys(all, physics.Of(s.Physics).Settings)
}

// withKeys returns the properties that have one of some keys.
func withKeys(properties []Property, keys []string) []Property {
	return slices.DeleteFunc(properties, func(p Property) bool { return !slices.Contains(keys, p.Key) })
}

// settingChecks holds, by key, the rules that tie a setting to other values of the scene.
var settingChecks = map[string]func(*Scene) error{
	"applied_field": (*Scene).checkAppliedField,
	"courant":       (*Scene).checkCourant,
}

func (s *Scene) checkSettings() error {
	for _, key := range physics.Of(s.Physics).Settings {
		check, ok := settingChecks[key]
		if !ok {
			continue
		}
		if err := check(s); err != nil {
			return err
		}
	}
	return nil
}

func (s *Scene) checkAppliedField() error {
	if s.AppliedField == (field.Point{}) || s.Domain.Right == Open {
		return nil
	}
	return errors.New(`applied_field needs boundary = "open": change the boundary, or set the field to [0, 0]`)
}

func (s *Scene) checkCourant() error {
	if s.Courant <= math.Sqrt2/2 || s.AllowUnstable {
		return nil
	}
	const remedy = "lower it, or set allow_unstable = true to watch it blow up"
	return fmt.Errorf("courant is %g, and above 1/√2 = 0.7071 the membrane is unstable: %s", s.Courant, remedy)
}
