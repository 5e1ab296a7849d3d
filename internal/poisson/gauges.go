package poisson

import (
	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// gauges is ready to read the field on the outer side of some elements.
type gauges struct {
	points []SurfacePoint // still without their field
	locals []Local
}

func (r Reader) gaugesAt(elements []Element) gauges {
	g := gauges{make([]SurfacePoint, len(elements)), make([]Local, len(elements))}
	parallel.For(len(elements), func(k int) {
		e := elements[k]
		viewpoint := e.At.Add(e.Normal.Scale(nudge * r.h))
		g.locals[k], _ = r.local(r.Grid, e.At, viewpoint) // nothing can be seen only deep in a crack, where E is 0
		g.points[k] = SurfacePoint{Element: e, Relative: r.relativeAt(viewpoint)}
	})
	return g
}

func (g gauges) read(potential backend.Array) []SurfacePoint {
	for k, e := range Fields(potential, g.locals) {
		g.points[k].Field = e
	}
	return g.points
}

// Fields reads E for some locals, from a potential on their grid.
func Fields(potential backend.Array, locals []Local) []field.Point {
	count := 0
	for _, local := range locals {
		count += len(local.Potential.Samples)
	}
	indices := make([]int32, 0, count)
	for _, local := range locals {
		for _, sample := range local.Potential.Samples {
			indices = append(indices, int32(sample))
		}
	}
	values := potential.Gather(indices)
	fields := make([]field.Point, len(locals))
	for k, local := range locals {
		fields[k] = local.field(values)
		values = values[len(local.Potential.Samples):]
	}
	return fields
}
