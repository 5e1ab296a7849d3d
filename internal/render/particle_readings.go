package render

import (
	"fmt"
	"math"

	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/sim/scene"
)

// particleReadings lists the state of each of a scene's particles. A beam gives that of its middle, and its focus.
func particleReadings(s scene.Scene, r frame.Report) []Reading {
	const noise = 1e-7 // relative to the largest of a kind
	if len(r.Particles) == 0 {
		return nil
	}
	var all []Reading
	nearby := noise * model.Extent(s)
	first := 0
	for k, source := range scene.All[*scene.Particle](s) {
		p := r.Particles[first+source.Count/2]
		first += source.Count
		unit, joules := model.EnergyUnit(source)
		feeble := noise * (p.Kinetic + math.Abs(p.Potential)) / joules
		all = append(all,
			scalar(ParticleX, k, "x", p.At.X, "m", nearby),
			scalar(ParticleY, k, "y", p.At.Y, "m", nearby),
			vector(ParticleVelocity, k, "velocity", p.Velocity, "m/s", noise*p.Velocity.Norm()),
			scalar(KineticEnergy, k, "kinetic energy", p.Kinetic/joules, unit, feeble),
			scalar(PotentialEnergy, k, "potential energy", p.Potential/joules, unit, feeble),
			scalar(FlightTime, k, "time of flight", p.Time, "s", 0))
		if source.Count > 1 {
			all = append(all,
				scalar(FocusX, k, "focus x", r.Foci[k].X, "m", 100*nearby),
				scalar(FocusY, k, "focus y", r.Foci[k].Y, "m", 100*nearby))
		}
	}
	return all
}

// isMissingFocus reports whether the reading is the focus of a beam that has none.
func (r Reading) isMissingFocus() bool {
	return (r.Measure == FocusX || r.Measure == FocusY) && math.IsNaN(r.Value)
}

// EnergiesChart plots those of one of a frame's particles through its flight, with a line at the present.
func EnergiesChart(f *frame.Frame, particle int) *Chart {
	if f.Flight == nil {
		return &Chart{}
	}
	particle = min(particle, len(f.Flight.Beams)-1)
	beam := f.Flight.Beams[particle]
	e := beam.Energies
	unit, joules := model.EnergyUnit(scene.All[*scene.Particle](f.Scene)[particle])
	kinetic := func(k int) float64 { return e.Kinetic[k] / joules }
	potential := func(k int) float64 { return e.Potential[k] / joules }
	total := func(k int) float64 { return kinetic(k) + potential(k) }
	count := len(e.Times)
	name := "Energy"
	if len(f.Flight.Beams) > 1 {
		name = fmt.Sprint("Particle ", particle+1)
	}
	return &Chart{
		X: timeAxis,
		Y: ChartAxis{Name: name, Unit: unit},
		Series: []Series{
			{Name: "total", X: e.Times, Y: sampledAt(count, total), Colour: -1, Dashed: true},
			{Name: "kinetic", X: e.Times, Y: sampledAt(count, kinetic), Colour: 4},
			{Name: "potential", X: e.Times, Y: sampledAt(count, potential), Colour: 3},
		},
		Marks: []Mark{{X: beam.Middle().Time}},
	}
}
