package model

import (
	"math"

	"fieldlab/sim/scene"
)

// TypicalAmplitude estimates how large the waves are that spread through a scene, away from where they start.
// A colour range based on it holds steady while they run.
func (m *Membrane) TypicalAmplitude() (displacement, velocity float64) {
	// Sources go on all the time, so their squares add up.
	var steadyDisplacement, steadyVelocity float64
	for _, o := range m.Scene.Objects {
		u, omega := m.typicalWave(o)
		displacement = max(displacement, math.Abs(u))
		velocity = max(velocity, math.Abs(u*omega))
		if _, steady := o.(*scene.Source); steady {
			steadyDisplacement += u * u
			steadyVelocity += u * u * omega * omega
		}
	}
	return max(displacement, math.Sqrt(steadyDisplacement)), max(velocity, math.Sqrt(steadyVelocity))
}

// typicalWave returns the height and the angular frequency of the waves that an object makes.
func (m *Membrane) typicalWave(o scene.Object) (u, omega float64) {
	c := m.Scene.Speed
	size := m.Grid.Bounds().Size()
	// A bump of width σ has spread to about √(σ/r)/2 of its height at a distance r.
	spread := func(sigma float64) float64 { return min(1, math.Sqrt(sigma/(size.Norm()/8))/2) }
	switch o := o.(type) {
	case *scene.Pluck:
		return o.Amplitude * spread(o.Sigma), c / o.Sigma
	case *scene.Strike:
		return 2 * o.Velocity * o.Sigma / c * spread(o.Sigma), c / o.Sigma / 2
	case *scene.Mode:
		return o.Amplitude, math.Pi * c * math.Hypot(float64(o.M)/size.X, float64(o.N)/size.Y)
	case *scene.Eigenmode:
		return o.Amplitude, c * math.Sqrt(8*math.Pi*float64(o.Number)/(size.X*size.Y))
	case *scene.Source:
		omega = 2 * math.Pi * o.Frequency
		if o.Line {
			return 1.25 * o.Amplitude, omega
		}
		return o.Amplitude / 4 * min(1, math.Sqrt(2*c/(math.Pi*omega*size.Norm()/12))), omega
	}
	return 0, 0
}
