package fieldlines

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/contour"
	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// haze is the positive charge of a scene's density formulas and files, in which lines start.
type haze struct {
	*tracer
	positive *field.Field
	level    float64         // the density at which it is taken to end
	outlines []frame.Surface // at that level and along metal, with the flux that leaves them
}

func (t *tracer) haze(conductors []frame.Surface) haze {
	h := haze{tracer: t}
	if t.density == nil {
		return h
	}
	h.positive = t.positivePart(t.density)
	total := floats.Sum(h.positive.Values)
	if total == 0 {
		return h
	}
	typical := floats.Dot(h.positive.Values, h.positive.Values) / total
	h.level = typical / 20
	for _, line := range contour.NewFinder(h.positive).Lines(h.level) {
		h.outlines = append(h.outlines, t.withFlux(h.elementsOf(line)))
	}
	for _, surface := range conductors {
		h.outlines = append(h.outlines, h.bathed(surface))
	}
	return h
}

// positivePart returns a density where it is above 0. It is 0 in metal and round the edge, so that its contours close.
func (t *tracer) positivePart(density *field.Field) *field.Field {
	g := density.Grid
	part := field.New(g)
	for j := 1; j < g.Y.N-1; j++ {
		for k := j*g.X.N + 1; k < (j+1)*g.X.N-1; k++ {
			if !t.metal[k] {
				part.Values[k] = max(density.Values[k], 0)
			}
		}
	}
	return part
}

// bathed returns the part of a conductor's surface that lies in the haze, turned round, so that flux leaves there.
func (h haze) bathed(surface frame.Surface) frame.Surface {
	var part frame.Surface
	for _, e := range surface {
		if h.positive.Value(e.Start) > h.level {
			e.Density = -e.Density
			part = append(part, e)
		}
	}
	return part
}

// elementsOf divides a contour of the density into elements that face away from the charge, but for those along metal.
// Each lies a little way within it, where the field can be read even beside the edge.
func (h haze) elementsOf(line []field.Point) frame.Surface {
	var elements frame.Surface
	for k := 1; k < len(line); k++ {
		edge := geometry.Edge{From: line[k-1], To: line[k]}
		if edge.From == edge.To {
			continue
		}
		at, tangent := edge.At(0.5), edge.Tangent()
		normal := field.Point{X: tangent.Y, Y: -tangent.X}
		step := normal.Scale(h.spacing / 100)
		if h.positive.Value(at.Add(step)) > h.positive.Value(at.Sub(step)) {
			normal = normal.Scale(-1)
		}
		if h.besideMetal(at) {
			continue
		}
		at = at.Sub(normal.Scale(standOff * h.spacing))
		elements = append(elements, frame.Element{At: at, Normal: normal, Start: at, Length: edge.Length()})
	}
	return elements
}

// besideMetal reports whether any corner of the cell round a point is in a conductor.
func (h haze) besideMetal(p field.Point) bool {
	s, ok := h.ex.Stencil(p)
	return ok && slices.ContainsFunc(s.Index[:], func(sample int) bool { return h.metal[sample] })
}

// seeds returns one for each quantum of flux that leaves the haze, with the way back to where its line starts.
func (h haze) seeds(quantum float64) []seed {
	seeds := h.seedsOn(h.outlines, along, quantum)
	for k := range seeds {
		seeds[k].lead = h.follow(seeds[k].at, against)[1:]
		slices.Reverse(seeds[k].lead)
	}
	return slices.DeleteFunc(seeds, h.passesThrough)
}

// passesThrough reports whether a line comes from elsewhere. One that starts in the haze has no field there.
func (h haze) passesThrough(s seed) bool {
	const skipped = 2 // points, which may lie on the edge
	if len(s.lead) <= skipped {
		return false
	}
	startsHere := func(c *scene.Charge) bool {
		return c.Q > 0 && c.At.Sub(s.lead[0]).Norm() < max(c.Sigma, 2*h.spacing)
	}
	if slices.ContainsFunc(h.charges, startsHere) { // which has lines of its own
		return true
	}
	weak := h.read(s.lead[0]).field.Norm() < h.read(s.at).field.Norm()/2
	within := h.positive.Value(s.lead[skipped]) > h.level
	return !weak || !within
}
