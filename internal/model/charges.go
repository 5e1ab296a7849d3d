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

	shapes  []backend.Blob // each, times the volumes, sums to 1 over the unbounded grid
	volumes backend.Blob
	q       []float64
}

// NewCharges samples the charges of a scene.
func NewCharges(s scene.Scene) *Charges {
	c := &Charges{Grid: s.Domain.Grid(), volumes: Volumes(s)}
	warnOfDomain(&c.Warnings, &s)
	for _, charge := range scene.All[*scene.Charge](s) {
		var shape backend.Blob
		if IsTurned(s) {
			shape = sweptGaussian(c.Grid, charge.At, charge.Sigma)
		} else {
			shape = gaussian(c.Grid, charge.At, charge.Sigma, unitSum)
		}
		c.shapes = append(c.shapes, shape)
		c.q = append(c.q, charge.Q)

		inside := weighted(shape, c.volumes)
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

// Blobs returns each charge's density times the area of a cell, in C/m, times a scale.
func (c *Charges) Blobs(scale float64) []backend.Blob {
	blobs := make([]backend.Blob, len(c.shapes))
	for k, shape := range c.shapes {
		blobs[k] = scaled(shape, c.q[k]*scale)
	}
	return blobs
}

// Weights returns each charge's share in every cell that it has within the domain.
// The sum of a field under them is the integral of ρ·f.
func (c *Charges) Weights() []backend.Blob {
	blobs := c.Blobs(1)
	for k, blob := range blobs {
		blobs[k] = weighted(blob, c.volumes)
	}
	return blobs
}
