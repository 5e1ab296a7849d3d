package model

import (
	"math"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Charges is the Gaussian charges of a scene, on its grid.
type Charges struct {
	Warnings
	Grid field.Grid
	// Total is the charge that lies within the domain, and Magnitude the sum of the charges' sizes.
	Total, Magnitude float64
	shapes           []backend.Blob // each sums to 1 over the unbounded grid
	q                []float64
}

// NewCharges samples the charges of a scene.
func NewCharges(s scene.Scene) *Charges {
	c := &Charges{Grid: s.Domain.Grid()}
	c.checkDomain(&s)
	for _, charge := range scene.All[*scene.Charge](s) {
		shape := gaussian(c.Grid, charge.At, charge.Sigma, 1, true)
		inside := weighted(shape, c.Grid)
		kept := sum(inside.X) * sum(inside.Y)
		c.shapes, c.q = append(c.shapes, shape), append(c.q, charge.Q)
		c.Total, c.Magnitude = c.Total+kept*charge.Q, c.Magnitude+math.Abs(kept*charge.Q)
		c.checkWidth(name{&s, charge}, charge.Sigma)
		if 1-kept > 1e-6 {
			c.Add("%s is cut off by the edge of the domain, which loses %.3g%% of it: move it inwards or enlarge the domain",
				name{&s, charge}, 100*(1-kept))
		}
	}
	return c
}

// Blobs returns each charge's share in every cell, in C/m, times a scale.
func (c *Charges) Blobs(scale float64) []backend.Blob {
	blobs := make([]backend.Blob, len(c.shapes))
	for k, shape := range c.shapes {
		blobs[k] = scaled(shape, c.q[k]*scale)
	}
	return blobs
}

// Integrals returns ∫ρ·f dA for each charge.
func (c *Charges) Integrals(f backend.Array) []float64 {
	blobs := make([]backend.Blob, len(c.shapes))
	for k, shape := range c.shapes {
		blobs[k] = weighted(shape, c.Grid)
	}
	integrals := f.Project(blobs)
	for k, q := range c.q {
		integrals[k] *= q
	}
	return integrals
}

// AppliedPotential returns −E·r for a uniform field E.
func AppliedPotential(g field.Grid, e field.Point) []backend.Blob {
	return []backend.Blob{
		Separable(g, func(x float64) float64 { return -e.X * x }, constant(1)),
		Separable(g, constant(1), func(y float64) float64 { return -e.Y * y }),
	}
}

var edges = map[string]backend.Edge{
	scene.Open: backend.Empty, scene.Grounded: backend.Odd, scene.Insulating: backend.Even, scene.Periodic: backend.Wrap,
}

// SpectralPlan returns the plan for a domain, without the Green's function that open space needs.
func SpectralPlan(d scene.Domain) *backend.SpectralPlan {
	g := d.Grid()
	return &backend.SpectralPlan{
		X: backend.NewSpectralAxis(g.X.Cells(), edges[d.Left], edges[d.Right]),
		Y: backend.NewSpectralAxis(g.Y.Cells(), edges[d.Bottom], edges[d.Top]),
	}
}

// HasGround reports whether any side is grounded.
func HasGround(d scene.Domain) bool {
	return d.Left == scene.Grounded || d.Right == scene.Grounded || d.Bottom == scene.Grounded || d.Top == scene.Grounded
}
