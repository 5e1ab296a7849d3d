package poisson

import (
	"math"

	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// throughLayer reads within a dielectric layer that is too thin to hold samples, from the field just beyond its face.
// Across the face, E along it and D through it are continuous.
func (r Reader) throughLayer(g field.Grid, p, viewpoint field.Point) (Local, bool) {
	index := r.matterEdges()
	var best Local
	least := math.Inf(1)
	for _, k := range r.facesAround(viewpoint) {
		foot := index.Edges[k].Nearest(viewpoint)
		normal := normalOf(index.Edges[k].Tangent())
		normal = normal.Scale(math.Copysign(1, normal.Dot(foot.Sub(viewpoint))))
		beyond := foot.Add(normal.Scale(nudge * r.h))
		distance := foot.Sub(p).Norm()
		if distance >= least || !r.inField(beyond) {
			continue
		}
		outer, ok := r.fitted(g, foot, beyond)
		if ok && len(outer.Potential.Samples) >= manySamples {
			best = refracted(outer, normal, r.relativeAt(beyond)/r.relativeAt(viewpoint), p.Sub(foot))
			least = distance
		}
	}
	return best, !math.IsInf(least, 1)
}

// facesAround returns the nearest dielectric face, and the nearest one on the opposite side of a point.
func (b *Bodies) facesAround(p field.Point) []int {
	index := b.matterEdges()
	reach := fieldMargin * b.h
	nearest, ok := index.Nearest(p, reach)
	if !ok {
		return nil
	}
	towards := index.Edges[nearest].Nearest(p).Sub(p)
	ray := geometry.Edge{From: p, To: p.Sub(towards.Scale(reach / towards.Norm()))}
	faces := []int{nearest}
	first := math.Inf(1)
	for _, k := range index.Within(p, reach) {
		if t, meets := ray.Meets(index.Edges[k]); meets && t < first {
			first = t
			faces = append(faces[:1], k)
		}
	}
	return faces
}

// refracted returns the field at an offset from a face, on the side where the normal part of E is ratio times as large.
func refracted(outer Local, normal field.Point, ratio float64, offset field.Point) Local {
	inner := func(direction field.Point) frame.Blend {
		direction = direction.Add(normal.Scale((ratio - 1) * normal.Dot(direction)))
		return sumOf(outer.Ex, direction.X, outer.Ey, direction.Y)
	}
	return Local{sumOf(outer.Potential, 1, inner(offset), -1), inner(field.Point{X: 1}), inner(field.Point{Y: 1})}
}

// sumOf returns x·a + y·b, for blends of the same samples.
func sumOf(a frame.Blend, x float64, b frame.Blend, y float64) frame.Blend {
	weights := tabulate(len(a.Weights), func(k int) float64 { return x*a.Weights[k] + y*b.Weights[k] })
	return frame.Blend{Samples: a.Samples, Weights: weights, Constant: x*a.Constant + y*b.Constant}
}
