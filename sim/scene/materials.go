package scene

import "errors"

// Wall is a region of a membrane that waves cannot enter.
type Wall struct {
	Region
	Side string // its kind: Fixed, Free or Absorbing
}

// Kind returns "wall".
func (*Wall) Kind() string { return "wall" }

// Properties implements [Object].
func (w *Wall) Properties() []Property {
	return w.with(Property{Key: "kind", Label: "Kind", Value: &w.Side, Choices: []string{Fixed, Free, Absorbing}})
}

// The ways in which a medium's speed can be graded across the box round its shape.
const (
	Ungraded = "none"
	GradeX   = "x"      // linearly, from left to right
	GradeY   = "y"      // linearly, from bottom to top
	Radial   = "radial" // with the square of the distance from the centre
)

// Medium is a region of a membrane with its own speed and damping.
type Medium struct {
	Region
	Speed    float64 // or 0, for the membrane's
	Damped   bool    // whether Damping replaces the membrane's
	Damping  float64
	Grade    string
	EndSpeed float64 // where the grade ends

	SpeedFormula string // of x and y, in place of Speed
}

// Kind returns "medium".
func (*Medium) Kind() string { return "medium" }

// Properties implements [Object].
func (m *Medium) Properties() []Property {
	speed := func(key, label string, value *float64) Property {
		return Property{Key: key, Label: label, Unit: "m/s", Value: value, Rule: Positive, Inherits: true}
	}
	ownSpeed := speed("speed", "Wave speed", &m.Speed)
	ownSpeed.Varying = &m.SpeedFormula
	endSpeed := speed("end_speed", "End speed", &m.EndSpeed)
	endSpeed.Idle = m.Grade == Ungraded
	properties := []Property{
		ownSpeed,
		{Key: "grade", Label: "Grade", Value: &m.Grade, Choices: []string{Ungraded, GradeX, GradeY, Radial}},
		endSpeed,
		{Label: "Own damping", Value: &m.Damped},
	}
	if m.Damped {
		properties = append(properties, Property{
			Key:      "damping",
			Label:    "Damping",
			Unit:     "/s",
			Value:    &m.Damping,
			Required: true,
			Rule:     NotNegative,
		})
	}
	return m.with(properties...)
}

func (m *Medium) check() error {
	if m.SpeedFormula != "" && m.Grade != Ungraded && m.Grade != "" {
		return errors.New("a speed that is a formula of x and y cannot have a grade too: leave one out")
	}
	return m.Region.check()
}

func (m *Medium) choose(has func(string) bool) error {
	m.Damped = has("damping")
	return m.Region.choose(has)
}
