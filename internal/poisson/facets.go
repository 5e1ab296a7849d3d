package poisson

import (
	"math"
	"slices"

	"fieldlab/sim/field"
)

// Facet is a cell that a slanting dielectric face cuts. It adds Stiffness·(Σ weight·potential)²/2 to the energy.
//
// The sum is the slope along the face, taken from the flux in the cell's four links. It is zero for a field that
// crosses the face squarely. For one along the face, the stiffness brings the cell to its true, mean permittivity.
type Facet struct {
	Samples   [4]int32 // lower left, lower right, upper left, upper right
	Weights   [4]float64
	Stiffness float64
}

// facetsOf returns those that the cell whose lower left sample is (i, j) needs.
func (b *builder) facetsOf(i, j int) []Facet {
	// mostStiffness, relative to that of the links, keeps the network a good preconditioner. More would only be
	// relaxed by the samples on the face's weak side, so it goes to a cell on the strong side instead.
	const mostStiffness = 3
	g := b.Grid
	centre := g.At(i, j).Add(field.Point{X: b.h / 2, Y: b.h / 2})
	if b.isGrainy(place{0, j, i}) || b.isGrainy(place{1, i, j}) {
		return nil
	}
	tangent, near := b.faceNear(centre)
	if !near || alongAxis(tangent) || b.nearMetal(centre, 2.5) {
		return nil
	}
	right, top := (i+1)%g.X.N, (j+1)%g.Y.N
	if ownerIn(b.insides[j], i) != free || ownerIn(b.insides[top], right) != free {
		return nil
	}
	f := Facet{Samples: [4]int32{b.sample(i, j), b.sample(right, j), b.sample(i, top), b.sample(right, top)}}
	links := [4]struct {
		place
		from, to int
	}{{place{0, j, i}, 0, 1}, {place{0, top, i}, 2, 3}, {place{1, i, j}, 0, 2}, {place{1, right, j}, 1, 3}}
	ofLinks := 0.0
	for _, link := range links {
		l := b.axes[link.axis]
		if b.sheetAt(link.place, b.middleOf(link.place), tangent) > 0 {
			return nil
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
	lacking := b.meanOverCell(i, j, tangent) - ofLinks
	if math.Abs(lacking) < 1e-6*ofLinks {
		return nil
	}
	f.Stiffness = min(lacking, mostStiffness*ofLinks)
	if inner, ok := b.facetInside(centre, tangent, lacking-f.Stiffness); ok {
		return []Facet{f, inner}
	}
	return []Facet{f}
}

// facetInside returns a facet of some stiffness, in the nearest cell beside a face that lies wholly in a dielectric
// of at least that permittivity.
func (b *builder) facetInside(centre, tangent field.Point, stiffness float64) (Facet, bool) {
	if stiffness == 0 {
		return Facet{}, false
	}
	g := b.Grid
	x, y := tangent.X/2, tangent.Y/2
	for _, cells := range []float64{1, -1, 1.5, -1.5} {
		cell, ok := g.Stencil(centre.Add(normalOf(tangent).Scale(cells * b.h)))
		f := Facet{Weights: [4]float64{-x - y, x - y, y - x, x + y}, Stiffness: stiffness}
		for k, sample := range cell.Index {
			i, j := sample%g.X.N, sample/g.X.N
			f.Samples[k] = int32(sample)
			ok = ok && b.axes[0].matter[j].valueAt(g.X.At(i), b.Relative) >= stiffness
		}
		if ok && cell.TX > 0 && cell.TY > 0 {
			return f, true
		}
	}
	return Facet{}, false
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
		if i >= 0 && i < g.X.Cells() {
			for _, f := range b.facetsOf(i, j) {
				f.Stiffness *= b.girth(g.X.At(i) + b.h/2)
				facets = append(facets, f)
			}
		}
	}
	return facets
}
