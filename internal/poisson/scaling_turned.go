package poisson

import (
	"gonum.org/v1/gonum/mat"

	"fieldlab/internal/exact"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// calibrateAtAxis is [Bodies.calibrate] where the axis is too near for the field to be like a planar one.
// Each panel is then a band round the axis, and the patch ends on it. Dielectric faces are left out.
func (b *Bodies) calibrateAtAxis(at field.Point, f geometry.Figure, panels []geometry.Edge, near []Feature) float64 {
	n := len(panels)
	if n == 0 {
		return 1
	}
	origin := field.Point{Y: at.Y}
	bands := rescale(panels, origin, b.h)
	system, ones := mat.NewDense(n, n, nil), mat.NewVecDense(n, nil)
	for i, band := range bands {
		for j, other := range bands {
			system.Set(i, j, bandPotential(other, band.At(0.5)))
		}
		system.Set(i, i, system.At(i, i)*(1+1e-7)) // which lets two bands coincide
		ones.SetVec(i, 1)
	}
	var charges mat.VecDense
	if err := charges.SolveVec(system, ones); err != nil {
		return 1
	}
	grid := b.patchGrid(at)
	grid.X.Origin = 0
	local := &Bodies{Geometry: Geometry{Grid: grid, Turned: true, Conductors: []geometry.Figure{f}}, h: b.h}
	return newPatch(local, near).factorFor(func(p field.Point) float64 {
		drop := 1.0
		for k, band := range bands {
			drop -= charges.AtVec(k) * bandPotential(band, p.Sub(origin).Scale(1/b.h))
		}
		return drop
	})
}

// bandPotential returns the potential of a charge that is spread along an edge, and turned about the axis.
func bandPotential(e geometry.Edge, p field.Point) float64 {
	const gauss, shortest = 0.21132487, 1e-4
	var mean func(from, to float64) float64
	mean = func(from, to float64) float64 {
		middle, share := (from+to)/2, to-from
		if share > shortest && e.At(middle).Sub(p).Norm() < 1.5*share*e.Length() {
			return (mean(from, middle) + mean(middle, to)) / 2
		}
		a, b := e.At(from+gauss*share), e.At(to-gauss*share)
		return (exact.RingPotential(a.X, p.X, p.Y-a.Y) + exact.RingPotential(b.X, p.X, p.Y-b.Y)) / 2
	}
	return mean(0, 1)
}
