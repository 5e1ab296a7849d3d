package model

import (
	"fmt"
	"math"

	"fieldlab/internal/poisson"
	"fieldlab/internal/varying"
	"fieldlab/sim/scene"
)

// The rules of the values that may vary over an object.
var (
	potentialRule = varying.Finite("potential")
	relativeRule  = varying.Rule{Key: "relative_permittivity", Least: 1e-30}
	speedRule     = varying.Rule{Key: "speed", Least: 1e-100}
)

// Varies reports whether a conductor is held at a potential that varies over it.
func Varies(c *scene.Conductor) bool { return !c.Floating && c.PotentialFormula != "" }

// potentialOf returns the potential that varies over a conductor.
func potentialOf(s scene.Scene, c *scene.Conductor) (*varying.Value, error) {
	return varying.New(c.PotentialFormula, potentialRule, c.Figure(), s.Domain.Grid())
}

// RelativeOf returns the relative permittivity of a dielectric that has a formula.
func RelativeOf(s scene.Scene, d *scene.Dielectric) (*varying.Value, error) {
	return varying.New(d.RelativeFormula, relativeRule, d.Figure(), s.Domain.Grid())
}

// PeakPotential returns about the largest size of the potential that a conductor is given.
func PeakPotential(s scene.Scene, c *scene.Conductor) float64 {
	if !Varies(c) {
		return math.Abs(c.Potential)
	}
	v, err := potentialOf(s, c)
	if err != nil { // which the solver reports
		return 0
	}
	return peakOnOutline(v, 0)
}

// peakOnOutline returns the largest size that a value has on the outline of its object, and at least some floor.
func peakOnOutline(v *varying.Value, floor float64) float64 {
	peak := floor
	for p := range v.Outline() {
		size := math.Abs(v.Unchecked(p))
		if size <= varying.Largest {
			peak = max(peak, size)
		}
	}
	return peak
}

// WithFormulas returns the [Geometry] of a scene, with the potentials and permittivities that vary.
func WithFormulas(s scene.Scene) (poisson.Geometry, error) {
	g := Geometry(s)
	for k, c := range scene.All[*scene.Conductor](s) {
		if !Varies(c) {
			continue
		}
		v, err := potentialOf(s, c)
		if err != nil {
			return g, fmt.Errorf("%s: %w", s.Name(c), err)
		}
		g.Formulas = withEntry(g.Formulas, k, v)
	}
	for k, d := range scene.All[*scene.Dielectric](s) {
		if d.RelativeFormula == "" {
			continue
		}
		v, err := RelativeOf(s, d)
		if err != nil {
			return g, fmt.Errorf("%s: %w", s.Name(d), err)
		}
		grade, err := poisson.NewGrade(v)
		if err != nil {
			return g, err
		}
		g.Grades = withEntry(g.Grades, k, grade)
		g.Relative[k] = peakOnOutline(v, 1)
	}
	return g, nil
}

// withEntry returns a list that is made long enough to end with entry k.
func withEntry[E any](list []*E, k int, entry *E) []*E {
	return append(append(list, make([]*E, k-len(list))...), entry)
}

// FormulaErr names a place where a formula of a scene's geometry has been used, and has failed.
func FormulaErr(s scene.Scene, g poisson.Geometry) error {
	for k, v := range g.Formulas {
		if err := v.Err(); err != nil {
			return fmt.Errorf("%s: %w", s.Name(scene.All[*scene.Conductor](s)[k]), err)
		}
	}
	for k, grade := range g.Grades {
		if grade != nil && grade.Err() != nil {
			return fmt.Errorf("%s: %w", s.Name(scene.All[*scene.Dielectric](s)[k]), grade.Err())
		}
	}
	return nil
}
