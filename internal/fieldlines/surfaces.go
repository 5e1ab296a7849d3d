package fieldlines

import (
	"math"

	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// surfaces returns the surface of each conductor.
func (t *tracer) surfaces() []frame.Surface {
	const corners = 256 // of a curved outline
	var surfaces []frame.Surface
	for _, c := range scene.All[*scene.Conductor](t.scene) {
		var surface frame.Surface
		for _, outline := range c.Figure().Outlines(corners) {
			offset := 1.6 * t.spacing
			if clockwise(outline) != c.Outside {
				offset = -offset
			}
			surface = append(surface, t.elements(outline, offset)...)
		}
		surfaces = append(surfaces, surface)
	}
	return surfaces
}

// border returns the domain's sides as a surface that faces inwards.
func (t *tracer) border() frame.Surface {
	box := t.ex.Bounds()
	outline := []field.Point{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
	return t.elements(outline, -0.01*t.spacing)
}

func clockwise(outline []field.Point) bool {
	area := 0.0 // twice the signed one
	for k, a := range outline {
		b := outline[(k+1)%len(outline)]
		area += (a.X - b.X) * (a.Y + b.Y - 2*outline[0].Y)
	}
	return area < 0
}

// elements walks along a closed outline, and keeps the parts of it that face the field.
// The field is read at an offset to the right, or to the left if that is negative.
func (t *tracer) elements(outline []field.Point, offset float64) frame.Surface {
	const mostPieces = 4096 // of one edge
	domain := t.ex.Bounds()
	var found frame.Surface
	for k, corner := range outline {
		edge := outline[(k+1)%len(outline)].Sub(corner)
		length := edge.Norm()
		normal := field.Point{X: edge.Y, Y: -edge.X}.Scale(math.Copysign(1, offset) / length)
		pieces := int(min(math.Ceil(length/t.spacing), mostPieces))
		for piece := range pieces {
			at := corner.Add(edge.Scale((float64(piece) + 0.5) / float64(pieces)))
			start := at.Add(normal.Scale(math.Abs(offset)))
			there := t.read(start)
			if !domain.Contains(start) || there.inMetal {
				continue
			}
			found = append(found, frame.Element{
				At:      at,
				Normal:  normal,
				Start:   start,
				Length:  length / float64(pieces),
				Density: t.relative(start) * there.field.Dot(normal),
			})
		}
	}
	return found
}
