package scene

import (
	"fmt"

	"fieldlab/sim/field"
)

func moment(t *float64) Property {
	return Property{Key: "time", Label: "Time", Unit: "s", Value: t, Rule: NotNegative}
}

func amplitude(a *float64) Property {
	return Property{Key: "amplitude", Label: "Amplitude", Unit: "m", Value: a, Required: true}
}

// Pluck adds the displacement Amplitude·exp(−r²/2σ²) at a time.
type Pluck struct {
	At                     field.Point
	Amplitude, Sigma, Time float64
}

// Kind returns "pluck".
func (*Pluck) Kind() string { return "pluck" }

// Properties implements [Object].
func (p *Pluck) Properties() []Property {
	return []Property{
		position("at", "Position", &p.At),
		amplitude(&p.Amplitude),
		radius("sigma", "Width σ", &p.Sigma),
		moment(&p.Time),
	}
}

// Strike adds the velocity Velocity·exp(−r²/2σ²) at a time.
type Strike struct {
	At                    field.Point
	Velocity, Sigma, Time float64
}

// Kind returns "strike".
func (*Strike) Kind() string { return "strike" }

// Properties implements [Object].
func (s *Strike) Properties() []Property {
	return []Property{
		position("at", "Position", &s.At),
		{Key: "velocity", Label: "Velocity", Unit: "m/s", Value: &s.Velocity, Required: true},
		radius("sigma", "Width σ", &s.Sigma),
		moment(&s.Time),
	}
}

// Mode starts the membrane with the displacement Amplitude·sin(Mπ(x − x₀)/Lx)·sin(Nπ(y − y₀)/Ly).
type Mode struct {
	M, N      int
	Amplitude float64
}

// Kind returns "mode".
func (*Mode) Kind() string { return "mode" }

// Properties implements [Object].
func (m *Mode) Properties() []Property {
	return []Property{
		{Key: "m", Label: "Half waves, x", Value: &m.M, Required: true, Rule: Positive},
		{Key: "n", Label: "Half waves, y", Value: &m.N, Required: true, Rule: Positive},
		amplitude(&m.Amplitude),
	}
}

// MaxModes is the most natural modes that can be asked for.
const MaxModes = 100

// Eigenmode starts a closed membrane of any shape in one of its natural modes, counted from 1.
type Eigenmode struct {
	Number    int
	Amplitude float64
}

// Kind returns "eigenmode".
func (*Eigenmode) Kind() string { return "eigenmode" }

// Properties implements [Object].
func (e *Eigenmode) Properties() []Property {
	return []Property{
		{Key: "number", Label: "Mode number", Value: &e.Number, Required: true, Rule: Positive},
		amplitude(&e.Amplitude),
	}
}

func (e *Eigenmode) check() error {
	if e.Number > MaxModes {
		return fmt.Errorf("number is %d, and must be at most %d", e.Number, MaxModes)
	}
	return nil
}
