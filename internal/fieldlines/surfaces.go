package fieldlines

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Element is a short piece of a surface.
type Element struct {
	At, Normal field.Point // the normal is a unit vector, which points into the field
	Start      field.Point // just off the surface, where the grid resolves the field
	Length     float64
	Density    float64 // the relative permittivity times E·Normal: the surface charge over the scene's ε
}

// Surface is the elements of a conductor's outline, in order.
type Surface []Element

// flux returns what leaves an element (+1) or enters it (−1), which is never negative.
func (e Element) flux(sign float64) float64 { return max(sign*e.Density, 0) * e.Length }

// Flux returns what leaves the surface (+1) or enters it (−1): its charge of that sign, over the scene's ε.
func (s Surface) Flux(sign float64) (total float64) {
	for _, e := range s {
		total += e.flux(sign)
	}
	return total
}

// stretches splits the surface wherever it has a gap, or no flux of a sign. One that closes on itself is split where
// its density is lowest.
func (s Surface) stretches(sign float64) (stretches []Surface) {
	var starts []int
	for k, e := range s {
		if before := s[(k+len(s)-1)%len(s)]; !(before.flux(sign) > 0) || e.At.Sub(before.At).Norm() > e.Length+before.Length {
			starts = append(starts, k)
		}
	}
	if starts == nil && len(s) > 0 {
		starts = []int{slices.Index(s, slices.MinFunc(s, func(a, b Element) int { return cmp.Compare(sign*a.Density, sign*b.Density) }))}
	}
	for k, start := range starts {
		if k+1 < len(starts) {
			stretches = append(stretches, s[start:starts[k+1]])
		} else {
			stretches = append(stretches, slices.Concat(s[start:], s[:starts[0]]))
		}
	}
	return stretches
}

// Shares divides the flux of one sign into shares of about a quantum, and returns the element in the middle of each.
// Each stretch has a whole number of them, so that a symmetric body gets a symmetric pattern.
func (s Surface) Shares(sign, quantum float64) (middles []Element) {
	for _, stretch := range s.stretches(sign) {
		count := math.Round(stretch.Flux(sign) / quantum)
		if !(count >= 1) {
			continue
		}
		share := stretch.Flux(sign) / count
		owed := share / 2
		for _, e := range stretch {
			if owed += e.flux(sign); owed >= share {
				owed, middles = owed-share, append(middles, e)
			}
		}
	}
	return middles
}

// elements walks along a closed outline, and keeps the sides of it that are in the field.
func (t *Tracer) elements(outline []field.Point, offset float64) (found Surface) {
	box := t.ex.Bounds()
	for k, a := range outline {
		edge := outline[(k+1)%len(outline)].Sub(a)
		pieces := int(min(math.Ceil(edge.Norm()/t.spacing), 4096))
		for piece := range pieces {
			at, normal := a.Add(edge.Scale((float64(piece)+0.5)/float64(pieces))), field.Point{X: edge.Y, Y: -edge.X}.Scale(offset/math.Abs(offset)/edge.Norm())
			if start := at.Add(normal.Scale(math.Abs(offset))); box.Contains(start) && !t.read(start).inMetal {
				found = append(found, Element{at, normal, start, edge.Norm() / float64(pieces), t.relative(start) * t.Field(start).Dot(normal)})
			}
		}
	}
	return found
}

// Surfaces returns the surface of each conductor.
func (t *Tracer) Surfaces() (surfaces []Surface) {
	for _, c := range scene.All[*scene.Conductor](t.scene) {
		var surface Surface
		for _, outline := range c.Figure().Outlines(256) {
			area := 0.0
			for k, a := range outline {
				b := outline[(k+1)%len(outline)]
				area += (a.X - b.X) * (a.Y + b.Y - 2*outline[0].Y)
			}
			offset := 1.6 * t.spacing
			if (area < 0) != c.Outside {
				offset = -offset
			}
			surface = append(surface, t.elements(outline, offset)...)
		}
		surfaces = append(surfaces, surface)
	}
	return surfaces
}
