package model

import (
	"math"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Charges is the Gaussian charges of a scene, on its grid.
type Charges struct {
	Grid      field.Grid
	Total     float64 // the charge that lies within the domain
	Magnitude float64 // the sum of the charges' sizes
	Warnings  frame.Warnings

	shapes []backend.Blob // each sums to 1 over the unbounded grid
	q      []float64
}

// NewCharges samples the charges of a scene.
func NewCharges(s scene.Scene) *Charges {
	c := &Charges{Grid: s.Domain.Grid()}
	warnOfDomain(&c.Warnings, &s)
	for _, charge := range scene.All[*scene.Charge](s) {
		shape := gaussian(c.Grid, charge.At, charge.Sigma, unitSum)
		c.shapes = append(c.shapes, shape)
		c.q = append(c.q, charge.Q)

		inside := weighted(shape, c.Grid)
		kept := sum(inside.X) * sum(inside.Y)
		c.Total += kept * charge.Q
		c.Magnitude += math.Abs(kept * charge.Q)
		warnOfWidth(&c.Warnings, name(&s, charge), charge.Sigma)
		if 1-kept > 1e-6 {
			c.Warnings.Add("%s is cut off by the edge of the domain, which loses %.3g%% of it: "+
				"move it inwards or enlarge the domain", name(&s, charge), 100*(1-kept))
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

// Weights returns each charge's share in every cell that it has within the domain, in C/m.
// The sum of a field under them is ∫ρ·f dA.
func (c *Charges) Weights() []backend.Blob {
	blobs := c.Blobs(1)
	for k, blob := range blobs {
		blobs[k] = weighted(blob, c.Grid)
	}
	return blobs
}
