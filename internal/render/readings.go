package render

import (
	"fmt"
	"math"
	"strings"

	"fieldlab/internal/frame"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Readings returns a report, and a capacitance matrix if that is not nil, as lines of text.
func Readings(s scene.Scene, r frame.Report, c *frame.Capacitance, digits int) []string {
	if s.Physics == scene.Membrane {
		return []string{"energy: " + units.Format(r.Energy, "m²", digits)}
	}
	value := func(v float64, unit string) string { return units.Format(v, unit, digits) }
	vector := func(p field.Point, unit string) string {
		return fmt.Sprintf("%s at %.1f°", value(p.Norm(), unit), math.Round(math.Atan2(p.Y+1e-9*p.Norm(), p.X)*1800/math.Pi)/10+0)
	}
	lines := []string{"stored energy: " + value(r.Energy, "J/m")}
	if r.EnergyNote != "" {
		lines[0] += " (" + r.EnergyNote + ")"
	}
	for k, c := range r.Conductors {
		lines = append(lines, fmt.Sprintf("conductor %d: %s, %s", k+1, value(c.Potential, "V"), value(c.Charge, "C/m")))
	}
	if c != nil {
		lines = append(lines, "capacitance matrix; the reference is "+c.Reference)
		for k, row := range c.Matrix {
			cells := make([]string, len(row))
			for i, v := range row {
				cells[i] = value(v, "F/m")
			}
			lines = append(lines, fmt.Sprintf("    with conductor %d at 1 V: %s", k+1, strings.Join(cells, ",  ")))
		}
	}
	for k, l := range r.Loops {
		lines = append(lines, fmt.Sprintf("loop %d: flux %s, enclosed charge %s", k+1, value(l.Flux, "C/m"), value(l.Enclosed, "C/m")))
	}
	for k, p := range r.Probes {
		lines = append(lines, fmt.Sprintf("probe %d: φ = %s, E = %s", k+1, value(p.Potential, "V"), vector(p.Field, "V/m")))
	}
	for k, force := range r.Forces {
		lines = append(lines, fmt.Sprintf("force on charge %d: %s", k+1, vector(force, "N/m")))
	}
	return lines
}
