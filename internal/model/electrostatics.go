package model

import (
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/poisson"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// IsOpen reports whether empty space continues beyond a domain.
func IsOpen(d scene.Domain) bool { return d.Right == scene.Open }

// HasGround reports whether any side is grounded.
func HasGround(d scene.Domain) bool { return HasSide(d, scene.Grounded) }

var edges = map[string]backend.Edge{
	scene.Open:       backend.Empty,
	scene.Grounded:   backend.Odd,
	scene.Insulating: backend.Even,
	scene.Periodic:   backend.Wrap,
}

// SpectralPlan returns the plan for a domain, without the Green's function that open space needs.
func SpectralPlan(d scene.Domain) *backend.SpectralPlan {
	g := d.Grid()
	return &backend.SpectralPlan{
		X: backend.NewSpectralAxis(g.X.Cells(), edges[d.Left], edges[d.Right]),
		Y: backend.NewSpectralAxis(g.Y.Cells(), edges[d.Bottom], edges[d.Top]),
	}
}

// AppliedPotential returns −E·r for a uniform field E.
func AppliedPotential(g field.Grid, e field.Point) []backend.Blob {
	return []backend.Blob{
		Separable(g, func(x float64) float64 { return -e.X * x }, constant(1)),
		Separable(g, constant(1), func(y float64) float64 { return -e.Y * y }),
	}
}

// Geometry returns the conductors and dielectrics of a scene.
func Geometry(s scene.Scene) poisson.Geometry {
	d := WithAxis(s).Domain
	g := poisson.Geometry{
		Grid:   d.Grid(),
		Open:   IsOpen(d),
		Turned: IsTurned(s),
		Planes: poisson.Sides{
			Bottom: IsOpen(d) && d.Bottom != scene.Open,
			Top:    IsOpen(d) && d.Top != scene.Open,
		},
		Grounded: poisson.Sides{
			Left:   d.Left == scene.Grounded,
			Right:  d.Right == scene.Grounded,
			Bottom: d.Bottom == scene.Grounded,
			Top:    d.Top == scene.Grounded,
		},
	}
	for _, c := range scene.All[*scene.Conductor](s) {
		g.Conductors = append(g.Conductors, c.Figure())
	}
	for _, dielectric := range scene.All[*scene.Dielectric](s) {
		g.Dielectrics = append(g.Dielectrics, dielectric.Figure())
		g.Relative = append(g.Relative, dielectric.Relative)
	}
	return g
}

// Conductors returns what each conductor is given: a potential, or a charge in some unit.
func Conductors(s scene.Scene, unit float64) []poisson.Conductor {
	var conductors []poisson.Conductor
	for _, c := range scene.All[*scene.Conductor](s) {
		conductors = append(conductors, poisson.Conductor{
			Floating:  c.Floating,
			Potential: c.Potential,
			Charge:    c.Charge / unit,
		})
	}
	return conductors
}

// RelativePermittivity returns a function that gives the relative permittivity anywhere in a scene.
func RelativePermittivity(s scene.Scene) func(field.Point) float64 {
	g, _ := WithFormulas(s) // the solver has reported any error
	return func(p field.Point) float64 {
		for k, dielectric := range slices.Backward(g.Dielectrics) {
			if dielectric.Contains(p) {
				return g.RelativeOf(k, p)
			}
		}
		return 1
	}
}
