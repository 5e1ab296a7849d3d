package poisson

import (
	"math"
	"slices"

	"fieldlab/sim/field"
)

// A link's conductance depends on the dielectric face that passes nearest to it:
//
//   - As a rule, the dielectrics on the link's own line add in series. That is exact for flux that crosses a face, at
//     any angle and contrast. What it leaves out of the flux along the face is added by a [Facet].
//   - Beside a face that runs along an axis, they also add in parallel across the link's tube, which is exact
//     both ways.
//   - A thin sheet of high permittivity guides flux along itself, although no link may lie within it. There a link has
//     the mean permittivity of the line across its middle.
//
// A coat on a conductor carries no flux along itself, so it always has the first rule.

const (
	// thinSheet is the thickness, in cells, below which a dielectric may count as a sheet.
	thinSheet = 6.0
	// sheetContrast is how many times higher than its surroundings the permittivity of a sheet is.
	sheetContrast = 8
	// coatReach is how many cells from a conductor a face counts as that of a coat.
	coatReach = 1.5
	// grains is how many pieces of dielectric on one link make it a mixture.
	grains = 4
	// halfDiagonal, in cells, reaches every part of a cell from its centre.
	halfDiagonal = 0.71
)

// conductance returns that of a line's tube, one cell wide, between two places, in units of the scene's permittivity.
func (b *builder) conductance(p place, from, to float64) float64 {
	l := b.axes[p.axis]
	width := l.across.Weight(p.line) * b.h
	to = max(to, from+minArm*b.h)
	if len(b.Relative) == 0 {
		return width / (to - from)
	}
	if b.isGrainy(p) {
		return width / l.matter[p.line].resistance(from, to, b.Relative)
	}
	middle := p.point((from+to)/2, l.across.At(p.line))
	face, near := b.faceNear(middle)
	whole := to-from > (1-minArm)*b.h
	switch {
	case !near:
	case alongAxis(face) && !b.isCoat(middle, face, coatReach):
		return width / b.tubeResistance(p, from, to)
	case whole && b.sheetAt(p, middle, face) > 0:
		return width / b.h * b.meanOverTube(p, b.axes[1-p.axis].between[p.k])
	}
	return width / l.matter[p.line].resistance(from, to, b.Relative)
}

// isGrainy reports whether so many faces cross a link that the nearest says nothing.
func (b *builder) isGrainy(p place) bool {
	l := b.axes[p.axis]
	return len(l.matter[p.line].within(l.along.At(p.k), l.along.At(p.k+1))) >= grains
}

// grainyDielectrics returns those that are met again and again within one cell of several lines.
func (b *builder) grainyDielectrics() []int {
	const fewLines = 4
	if len(b.Relative) == 0 {
		return nil
	}
	counts := make([]int, len(b.Relative))
	for _, line := range slices.Concat(b.axes[0].matter, b.axes[1].matter) {
		for k := grains; k < len(line); k++ {
			if line[k].figure == line[k-grains].figure && line[k].Lo-line[k-grains].Lo < b.h {
				counts[line[k].figure]++
			}
		}
	}
	var grainy []int
	for k, count := range counts {
		if count > fewLines {
			grainy = append(grainy, k)
		}
	}
	return grainy
}

// faceNear returns the direction of the nearest dielectric face, if one may pass through the square round a point.
func (b *builder) faceNear(p field.Point) (tangent field.Point, ok bool) {
	index := b.matterEdges()
	k, ok := index.Nearest(p, halfDiagonal*b.h)
	if !ok {
		return field.Point{}, false
	}
	return index.Edges[k].Tangent(), true
}

func alongAxis(tangent field.Point) bool { return math.Abs(tangent.X*tangent.Y) < 1e-9 }

// isCoat reports whether a conductor's surface runs beside a face, within so many cells of a point.
func (b *builder) isCoat(p, tangent field.Point, cells float64) bool {
	index := b.metalEdges()
	k, ok := index.Nearest(p, cells*b.h)
	if !ok {
		return false
	}
	toMetal := index.Edges[k].Nearest(p).Sub(p)
	beside := math.Abs(toMetal.Dot(tangent)) <= 0.5*toMetal.Norm()+nudge*b.h
	return beside && math.Abs(index.Edges[k].Tangent().Dot(tangent)) > 0.9
}

// throughSheet returns the conductance of a slanting sheet that passes a sample on its way into a conductor, or 0.
func (b *builder) throughSheet(link place, sample field.Point) float64 {
	if len(b.Relative) == 0 || b.isGrainy(link) {
		return 0
	}
	face, near := b.faceNear(sample)
	if !near || alongAxis(face) {
		return 0
	}
	return b.sheetAt(link, b.middleOf(link), face)
}

// sheetAt returns the permittivity times the thickness, in cells, of the sheet that a face near the middle of a link
// belongs to, or 0 if it belongs to none. The thickness is measured along the link or across it, whichever is nearer
// to the face's normal.
func (b *builder) sheetAt(p place, middle, tangent field.Point) float64 {
	at := p.point(middle.X, middle.Y) // along the link, and across it
	direction := p.point(tangent.X, tangent.Y)
	line, x, cosine := b.axes[p.axis].matter[p.line], at.X, math.Abs(direction.Y)
	if math.Abs(direction.X) > cosine {
		line, x, cosine = b.axes[1-p.axis].between[p.k], at.Y, math.Abs(direction.X)
	}
	for _, c := range line.within(x-b.h, x+b.h) {
		thickness := (c.Hi - c.Lo) * cosine / b.h
		length := b.axes[0].matterExtents[c.figure].Size().Norm() / b.h
		if thickness > min(thinSheet, length/6) {
			continue
		}
		around := max(line.valueAt(c.Lo-nudge*b.h, b.Relative), line.valueAt(c.Hi+nudge*b.h, b.Relative))
		own := c.relativeAt((c.Lo+c.Hi)/2, b.Relative)
		if own > sheetContrast*around && !b.isCoat(middle, tangent, thickness+coatReach) {
			return own * thickness
		}
	}
	return 0
}

// tubeResistance adds the dielectrics in parallel across a tube, and then in series along it.
func (b *builder) tubeResistance(p place, from, to float64) float64 {
	l, other := b.axes[p.axis], b.axes[1-p.axis]
	below := (p.line + l.across.N - 1) % l.across.N
	cuts := append(make([]float64, 0, 8), from, to)
	for _, line := range [3]profile{l.between[below], l.matter[p.line], l.between[p.line]} {
		for _, c := range line.within(from, to) {
			cuts = append(cuts, max(c.Lo, from), min(c.Hi, to))
		}
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	if len(cuts) == 2 && to-from > (1-minArm)*b.h {
		return (to - from) / b.meanOverTube(p, other.between[p.k])
	}
	resistance := 0.0
	for k, end := range cuts[1:] {
		across := other.matterAlong((cuts[k] + end) / 2)
		resistance += (end - cuts[k]) / b.meanOverTube(p, across)
	}
	return resistance
}

// meanOverTube returns the mean permittivity of a line that crosses a link's tube.
func (b *builder) meanOverTube(p place, across profile) float64 {
	a := b.axes[p.axis].across
	y := a.At(p.line)
	half := b.h / 2
	switch {
	case !a.Periodic:
		return across.mean(max(y-half, a.Origin), min(y+half, a.End()), b.Relative)
	case p.line == 0: // the lower half of the tube is at the far side
		return (across.mean(y, y+half, b.Relative) + across.mean(a.End()-half, a.End(), b.Relative)) / 2
	}
	return across.mean(y-half, y+half, b.Relative)
}
