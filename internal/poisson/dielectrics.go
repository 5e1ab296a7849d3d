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
	// thinSheet is the thickness, in cells, below which a dielectric may count as a sheet or a coat.
	thinSheet = 4.0
	// sheetContrast is how many times higher than its surroundings the permittivity of a sheet is.
	sheetContrast = 8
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
	case alongAxis(face) && !b.isCoat(middle, face, 1.5):
		return width / b.tubeResistance(p, from, to)
	case whole && b.isSheet(p, middle, face):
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

// isSheet reports whether a face, near the middle of a link, belongs to a sheet. The thickness is measured along the
// link or across it, whichever is nearer to the face's normal.
func (b *builder) isSheet(p place, middle, tangent field.Point) bool {
	at := p.point(middle.X, middle.Y) // along the link, and across it
	direction := p.point(tangent.X, tangent.Y)
	line, x, cosine := b.axes[p.axis].matter[p.line], at.X, math.Abs(direction.Y)
	if math.Abs(direction.X) > cosine {
		line, x, cosine = b.axes[1-p.axis].between[p.k], at.Y, math.Abs(direction.X)
	}
	for _, c := range line.within(x-b.h, x+b.h) {
		if (c.Hi-c.Lo)*cosine > thinSheet*b.h {
			continue
		}
		around := max(line.valueAt(c.Lo-nudge*b.h, b.Relative), line.valueAt(c.Hi+nudge*b.h, b.Relative))
		if b.Relative[c.figure] > sheetContrast*around {
			return !b.isCoat(middle, tangent, thinSheet+1)
		}
	}
	return false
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
		across := newProfile(other.dielectrics, other.matterExtents, (cuts[k]+end)/2, 0)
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

// Facet is a cell that a slanting dielectric face cuts. It adds Stiffness·(Σ weight·potential)²/2 to the energy.
//
// The sum is the slope along the face, taken from the flux in the cell's four links. It is zero for a field that
// crosses the face squarely. For one along the face, the stiffness brings the cell to its true, mean permittivity.
type Facet struct {
	Samples   [4]int32 // lower left, lower right, upper left, upper right
	Weights   [4]float64
	Stiffness float64
}

// facetAt returns the facet of the cell whose lower left sample is (i, j), if it needs one.
func (b *builder) facetAt(i, j int) (Facet, bool) {
	// mostStiffness, relative to that of the links, keeps the network a good preconditioner. More would only be
	// relaxed by the samples on the face's weak side.
	const mostStiffness = 3
	g := b.Grid
	centre := g.At(i, j).Add(field.Point{X: b.h / 2, Y: b.h / 2})
	if b.isGrainy(place{0, j, i}) || b.isGrainy(place{1, i, j}) {
		return Facet{}, false
	}
	tangent, near := b.faceNear(centre)
	if !near || alongAxis(tangent) || b.nearMetal(centre, 2.5) {
		return Facet{}, false
	}
	right, top := (i+1)%g.X.N, (j+1)%g.Y.N
	if ownerIn(b.insides[j], i) != free || ownerIn(b.insides[top], right) != free {
		return Facet{}, false
	}
	f := Facet{Samples: [4]int32{b.sample(i, j), b.sample(right, j), b.sample(i, top), b.sample(right, top)}}
	links := [4]struct {
		place
		from, to int
	}{{place{0, j, i}, 0, 1}, {place{0, top, i}, 2, 3}, {place{1, i, j}, 0, 2}, {place{1, right, j}, 1, 3}}
	ofLinks := 0.0
	for _, link := range links {
		l := b.axes[link.axis]
		if b.isSheet(link.place, b.middleOf(link.place), tangent) {
			return Facet{}, false
		}
		whole := float32(b.conductance(link.place, l.along.At(link.k), l.along.At(link.k+1)))
		half := float64(whole) / (2 * l.across.Weight(link.line))
		t := link.point(tangent.X, tangent.Y).X
		f.Weights[link.from] -= half * t
		f.Weights[link.to] += half * t
		ofLinks += half * t * t
	}
	for k := range f.Weights {
		f.Weights[k] /= ofLinks
	}
	f.Stiffness = min(b.meanOverCell(i, j, tangent)-ofLinks, mostStiffness*ofLinks)
	return f, math.Abs(f.Stiffness) > 1e-6*ofLinks
}

func (b *builder) nearMetal(p field.Point, cells float64) bool {
	_, near := b.metalEdges().Nearest(p, cells*b.h)
	return near
}

// meanOverCell returns the mean permittivity of a cell, by Simpson's rule over three lines that cross its face.
func (b *builder) meanOverCell(i, j int, tangent field.Point) float64 {
	p := place{axis: 0, line: j, k: i}
	if math.Abs(tangent.X) > math.Abs(tangent.Y) {
		p = place{axis: 1, line: i, k: j}
	}
	l := b.axes[p.axis]
	mean := func(line profile) float64 { return line.mean(l.along.At(p.k), l.along.At(p.k+1), b.Relative) }
	return (mean(l.matter[p.line]) + 4*mean(l.between[p.line]) + mean(l.matter[(p.line+1)%l.across.N])) / 6
}

// facets returns those of the cells round the samples whose links may differ from their neighbours'.
func (b *builder) facets(j int) []Facet {
	g := b.Grid
	if len(b.Relative) == 0 || j >= g.Y.Cells() {
		return nil
	}
	var cells []int
	for _, i := range slices.Concat(b.axes[0].near[j], b.axes[0].near[(j+1)%g.Y.N]) {
		cells = append(cells, int(i)-1, int(i))
	}
	slices.Sort(cells)
	var facets []Facet
	for _, i := range slices.Compact(cells) {
		if i < 0 || i >= g.X.Cells() {
			continue
		}
		if f, ok := b.facetAt(i, j); ok {
			facets = append(facets, f)
		}
	}
	return facets
}
