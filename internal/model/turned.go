package model

import (
	"image"
	"math"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/exact"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// IsTurned reports whether a scene is a section of things turned about the y axis.
func IsTurned(s scene.Scene) bool { return s.Geometry == scene.Axisymmetric }

// WithAxis returns a scene whose left side, if that is an axis, lets no flux through.
func WithAxis(s scene.Scene) scene.Scene {
	if IsTurned(s) {
		s.Domain.Left = scene.Insulating
	}
	return s
}

// Depth returns the length of what a point of the picture stands for, at some x: a ring if the scene is turned,
// and otherwise one metre of a line.
func Depth(s scene.Scene) func(x float64) float64 {
	if !IsTurned(s) {
		return constant(1)
	}
	return func(x float64) float64 { return 2 * math.Pi * max(x, 0) }
}

// Volumes returns the volume that each sample stands for, over the area of a cell.
func Volumes(s scene.Scene) backend.Blob {
	s.Objects = nil
	g := Geometry(s)
	volumes := g.Weights()
	floats.Scale(g.Depth(), volumes.X)
	return volumes
}

// Home returns the point of the computed half that stands for one of a turned scene, and any other point as it is.
func Home(s scene.Scene, p field.Point) field.Point {
	if IsTurned(s) {
		p.X = math.Abs(p.X)
	}
	return p
}

// sweptGaussian samples a Gaussian ball that is swept round the axis. Away from the charge, its field is just that of
// a thin ring. Its samples, times their [Volumes], add up to 1 over the unbounded grid.
func sweptGaussian(g field.Grid, at field.Point, sigma float64) backend.Blob {
	const narrowest, widestSum = 1e-3, 1e4 // cells
	h := g.X.Step
	radius, width := math.Abs(at.X)/h, max(sigma/h, narrowest)
	shape := newBell(g.X, math.Abs(at.X), width*h, unitSum)
	value := func(i float64) float64 { return shape.at(i-radius) * exact.ScaledI0(i*radius/(width*width)) }
	first, last := max(math.Floor(radius-reach*width), 0), math.Ceil(radius+reach*width)
	j, y := newBell(g.Y, at.Y, sigma, unitSum).samples(g.Y)
	if len(y) == 0 || first >= float64(g.X.N) {
		return backend.Blob{}
	}
	total := shape.scale * width * width
	if width < widestSum {
		total = 0
		for i := first; i <= last; i++ {
			total += max(i, 0.125) * value(i)
		}
	}
	count := int(min(last+1, float64(g.X.N)) - first)
	x := tabulate(count, func(k int) float64 { return value(first+float64(k)) / (2 * math.Pi * h * total) })
	return backend.Blob{Min: image.Pt(int(first), j), X: x, Y: y}
}
