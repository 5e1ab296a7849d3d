package fieldlines

import (
	"math"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/internal/model"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// standOff is how many samples from a surface the grid resolves the field.
const standOff = 1.6

// surfaces returns the surface of each conductor.
func (t *tracer) surfaces() []frame.Surface {
	var surfaces []frame.Surface
	for _, c := range scene.All[*scene.Conductor](t.scene) {
		surfaces = append(surfaces, t.withFlux(t.outlineOf(c.Area())))
	}
	return surfaces
}

// border returns the domain's sides as a surface that faces inwards.
func (t *tracer) border() frame.Surface {
	box := t.ex.Bounds()
	outline := []field.Point{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
	return t.withFlux(t.elements(outline, -0.01*t.spacing))
}

// withFlux keeps the elements that face the field, and gives them the flux that leaves them.
func (t *tracer) withFlux(elements frame.Surface) frame.Surface {
	kept := elements[:0]
	for _, e := range elements {
		there := t.read(e.Start)
		if !there.inMetal {
			e.Density = t.normalD(there, e.Normal)
			kept = append(kept, e)
		}
	}
	return kept
}

// normalD returns a component of D over the scene's ε, or 0 if it is only noise.
func (t *tracer) normalD(r reading, normal field.Point) float64 {
	if !(r.field.Norm() > t.feeble) {
		return 0
	}
	return r.relative * r.field.Dot(normal)
}

// boundCharge returns the surfaces of the dielectrics, with the normals pointing out of them. On each, D is the same
// on both sides and E jumps by D/ε outside less D/ε inside.
func (t *tracer) boundCharge(conductors []frame.Surface) []frame.Surface {
	var surfaces []frame.Surface
	for k, d := range scene.All[*scene.Dielectric](t.scene) {
		surfaces = append(surfaces, t.interfaceOf(d, k+1))
	}
	for _, conductor := range conductors {
		var contact frame.Surface
		for _, e := range conductor {
			relative := t.read(e.Start).relative
			if relative != 1 {
				e.Density *= 1/relative - 1
				e.Normal = e.Normal.Scale(-1)
				e.Thickness = math.Inf(1)
				contact = append(contact, e)
			}
		}
		surfaces = append(surfaces, contact)
	}
	return surfaces
}

// interfaceOf returns where a dielectric, counted from 1, meets empty space or one that it covers.
func (t *tracer) interfaceOf(d *scene.Dielectric, number int) frame.Surface {
	var found frame.Surface
	for _, e := range t.outlineOf(d.Area()) {
		outside := t.read(e.Start)
		inside := t.read(e.At.Sub(e.Normal.Scale(min(standOff*t.spacing, e.Thickness/2))))
		if outside.inMetal || inside.inMetal || inside.dielectric != number || outside.dielectric >= number {
			continue
		}
		e.Density = t.normalD(outside, e.Normal) * (1/outside.relative - 1/inside.relative)
		found = append(found, e)
	}
	return found
}

// outlineOf divides the outline of a region into elements that face away from it.
func (t *tracer) outlineOf(r *scene.Region) frame.Surface {
	const corners = 256 // of a curved outline
	var surface frame.Surface
	figure := figureOf(t.scene, r)
	for k, outline := range figure.Outlines(corners) {
		facesIn := r.Outside != figure.IsHole(k)
		area, perimeter := measure(outline)
		offset := standOff * t.spacing
		if perimeter < 4*t.spacing { // the samples next to a thin wire tell little
			offset *= 2
		}
		if (area < 0) != facesIn {
			offset = -offset
		}
		for _, e := range t.elements(outline, offset) {
			if model.IsTurned(t.scene) && e.At.X <= 0 && e.Normal.X > 0.99 { // a cut along the axis is no surface
				continue
			}
			e.Thickness = 2 * math.Abs(area) / perimeter
			if facesIn {
				e.Thickness = math.Inf(1)
			}
			surface = append(surface, e)
		}
	}
	return surface
}

// measure returns the area of an outline, which is negative if that runs clockwise, and its length.
func measure(outline []field.Point) (area, perimeter float64) {
	for k, a := range outline {
		b := outline[(k+1)%len(outline)]
		area += (a.X - b.X) * (a.Y + b.Y - 2*outline[0].Y) / 2
		perimeter += b.Sub(a).Norm()
	}
	return area, perimeter
}

// elements walks along a closed outline, and keeps the parts that start within the domain. They start at an offset to
// the right, or to the left if that is negative. Round a corner they fan out, so that no flux slips between them.
func (t *tracer) elements(outline []field.Point, offset float64) frame.Surface {
	const mostPieces = 4096 // of one edge
	_, perimeter := measure(outline)
	found := make(frame.Surface, 0, 2*len(outline)+int(min(perimeter/t.spacing, mostPieces)))
	domain := t.ex.Bounds()
	add := func(at, normal field.Point, length float64) {
		start := at.Add(normal.Scale(math.Abs(offset)))
		if domain.Contains(start) {
			found = append(found, frame.Element{At: at, Normal: normal, Start: start, Length: length})
		}
	}
	edges := edgesOf(outline)
	side := math.Copysign(1, offset)
	for k, edge := range edges {
		tangent := edge.Tangent()
		normal := field.Point{X: tangent.Y, Y: -tangent.X}.Scale(side)
		pieces := min(math.Ceil(edge.Length()/t.spacing), mostPieces)
		for piece := 0.5; piece < pieces; piece++ {
			add(edge.At(piece/pieces), normal, edge.Length()/pieces)
		}
		next := edges[(k+1)%len(edges)].Tangent()
		turn := math.Atan2(1e-9-next.Dot(normal), next.Dot(tangent)) // the end of a flat plate turns by +π
		pieces = math.Ceil(turn * math.Abs(offset) / t.spacing)
		for piece := 0.5; piece < pieces; piece++ {
			sin, cos := math.Sincos(turn * piece / pieces)
			add(edge.To, normal.Scale(cos).Add(tangent.Scale(sin)), turn*math.Abs(offset)/pieces)
		}
	}
	return found
}

// edgesOf returns those of a closed outline that have a length.
func edgesOf(outline []field.Point) []geometry.Edge {
	edges := make([]geometry.Edge, len(outline))
	for k, corner := range outline {
		edges[k] = geometry.Edge{From: corner, To: outline[(k+1)%len(outline)]}
	}
	return slices.DeleteFunc(edges, func(e geometry.Edge) bool { return e.From == e.To })
}
