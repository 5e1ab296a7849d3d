package scene

// Wall is a region of a membrane that waves cannot enter.
type Wall struct {
	Region
	Side string // Fixed, Free or Absorbing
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
}

// Kind returns "medium".
func (*Medium) Kind() string { return "medium" }

// Properties implements [Object].
func (m *Medium) Properties() []Property {
	properties := []Property{{Key: "speed", Label: "Wave speed", Unit: "m/s", Value: &m.Speed, Rule: Positive, Inherits: true},
		{Key: "grade", Label: "Grade", Value: &m.Grade, Choices: []string{Ungraded, GradeX, GradeY, Radial}},
		{Key: "end_speed", Label: "End speed", Unit: "m/s", Value: &m.EndSpeed, Rule: Positive, Inherits: true, Idle: m.Grade == Ungraded},
		{Label: "Own damping", Value: &m.Damped},
	}
	if m.Damped {
		properties = append(properties, Property{Key: "damping", Label: "Damping", Unit: "/s", Value: &m.Damping, Required: true, Rule: NotNegative})
	}
	return m.with(properties...)
}

func (m *Medium) choose(has func(string) bool) error {
	m.Damped = has("damping")
	return m.Region.choose(has)
}
