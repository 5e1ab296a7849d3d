package scene

import (
	"fmt"

	"fieldlab/sim/field"
)

// mostParticles is how many a scene may launch, in all its beams together.
const mostParticles = 10000

// Particle is a test particle, or a parallel beam of them. It feels the field and does not change it.
type Particle struct {
	At       field.Point // at time 0
	Velocity field.Point
	Q        float64 // C, in every geometry
	Mass     float64 // kg
	Count    int
	Width    float64 // between the outermost particles of a beam
}

// Kind returns "particle".
func (*Particle) Kind() string { return "particle" }

// Properties implements [Object].
func (p *Particle) Properties() []Property {
	return []Property{
		position("at", "Position", &p.At),
		{Key: "velocity", Label: "Velocity", Unit: "m/s", Value: &p.Velocity},
		{Key: "q", Label: "Charge", Unit: "C", Value: &p.Q, Required: true},
		{Key: "mass", Label: "Mass", Unit: "kg", Value: &p.Mass, Required: true, Rule: Positive},
		{Key: "count", Label: "Particles", Value: &p.Count, Rule: Positive},
		{Key: "width", Label: "Beam width", Unit: "m", Value: &p.Width, Rule: NotNegative, Idle: p.Count == 1},
	}
}

// checkParticles reports whether a scene launches too many.
func (s *Scene) checkParticles() error {
	if len(All[*Particle](*s)) == 0 { // which spares writing out the repeats
		return nil
	}
	total := 0.0
	for _, p := range All[*Particle](s.Expanded()) {
		total += float64(p.Count)
	}
	if total > mostParticles {
		return fmt.Errorf("the scene has %g particles, and may have at most %d: lower a count", total, mostParticles)
	}
	return nil
}
