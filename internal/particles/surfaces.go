package particles

import (
	"image"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"fieldlab/internal/geometry"
	"fieldlab/internal/poisson"
	"fieldlab/sim/field"
)

// These are in cells.
const (
	// curveTolerance is how far the chords that stand for a curve may stray from it.
	curveTolerance = 4e-4
	// onSurface is how near to an outline a sample is taken to lie on it.
	onSurface = 2e-3
	// Within these distances of an outline, or of a wire, a cell is rough.
	outlineMargin, wireMargin = 4, 7
)

// surfaces gives the potential in the rough cells, whose samples lie on both sides of an outline.
//
// A corner that a particle can see is read by [poisson.Reader]. One that is hidden, within a conductor or beyond a
// face, is given what the field on the particle's own side would be there if it went on. So the potential stays
// smooth right up to the surface, and a plate of no thickness has a field for each side.
type surfaces struct {
	*gridField
	reader   poisson.Reader
	outlines *geometry.Index
	cells    sync.Map // a *roughCell for each image.Point
	nodes    sync.Map // likewise, what the reader gives at each sample
}

// roughCell has a patch for each set of corners that can be seen from some part of it.
type roughCell struct {
	index   image.Point
	walls   []geometry.Edge // that pass through it
	buried  [4]bool         // whether a corner lies on one
	patches [16]atomic.Pointer[patch]
}

func newSurfaces(g *gridField, reader poisson.Reader) *surfaces {
	h := g.grid.X.Step
	box := geometry.Grown(g.grid.Bounds(), outlineMargin*h)
	figures := slices.Concat(reader.Conductors, reader.Dielectrics)
	return &surfaces{gridField: g, reader: reader, outlines: geometry.NewIndex(figures, box, 8*h, curveTolerance*h)}
}

// mark sets the rough cells of a tile that starts at cell (i, j).
func (s *surfaces) mark(t *tile, i, j int) {
	h := s.grid.X.Step
	origin := s.grid.At(i, j)
	box := field.Box{Min: origin, Max: s.grid.At(i+tileCells, j+tileCells)}
	markAround := func(p field.Point, margin int) {
		x := int(math.Floor((p.X - origin.X) / h))
		y := int(math.Floor((p.Y - origin.Y) / h))
		first := min(max(x-margin, 0), tileCells)
		end := min(max(x+margin+1, 0), tileCells)
		for row := max(y-margin, 0); row <= min(y+margin, tileCells-1); row++ {
			t.rough[row] |= uint32(uint64(1)<<end - uint64(1)<<first)
		}
	}
	grown := geometry.Grown(box, outlineMargin*h)
	for _, k := range s.outlines.Within(box.Centre(), grown.Size().Norm()/2) {
		edge, within := s.outlines.Edges[k].Clipped(grown)
		pieces := math.Floor(edge.Length()/h) + 1
		for piece := 0.0; within && piece <= pieces; piece++ {
			markAround(edge.At(piece/pieces), outlineMargin)
		}
	}
	for _, wire := range s.reader.Wires {
		for _, shift := range dot(wire.At).Images(s.grid) {
			markAround(wire.At.Add(shift), wireMargin)
		}
	}
}

// dot returns a point as a figure.
func dot(p field.Point) geometry.Figure { return geometry.Figure{Polygons: [][]field.Point{{p}}} }

// at is [Field.At] for the point at (u, v) within cell (i, j). It returns false where nothing can be read.
func (s *surfaces) at(i, j int, u, v float64) (float64, field.Point, bool) {
	h := s.grid.X.Step
	c := s.cell(image.Pt(i, j))
	p := s.grid.At(i, j).Add(field.Point{X: u * h, Y: v * h})
	seen := 0
	for corner := range 4 {
		if !c.buried[corner] && isClear(geometry.Edge{From: p, To: s.place(c, corner)}, c.walls) {
			seen |= 1 << corner
		}
	}
	if seen == 0 { // in a gap that holds no sample
		n, ok := s.read(p)
		return n.value, n.slope.Scale(-1 / h), ok
	}
	found := c.patches[seen].Load()
	if found == nil {
		found = s.newPatch(c, seen)
		c.patches[seen].Store(found)
	}
	n := found.at(field.Point{X: u, Y: v})
	return n.value, n.slope.Scale(-1 / h), true
}

func (s *surfaces) place(c *roughCell, corner int) field.Point {
	return s.grid.At(c.index.X+corner%2, c.index.Y+corner/2)
}

func (s *surfaces) cell(index image.Point) *roughCell {
	if known, ok := s.cells.Load(index); ok {
		return known.(*roughCell)
	}
	const halfDiagonal = 0.72
	h := s.grid.X.Step
	c := &roughCell{index: index}
	c.walls = s.wallsNear(s.place(c, 0).Add(field.Point{X: h / 2, Y: h / 2}), halfDiagonal*h)
	for corner := range 4 {
		c.buried[corner] = slices.ContainsFunc(c.walls, func(wall geometry.Edge) bool {
			return geometry.SegmentDistance(s.place(c, corner), wall.From, wall.To) < onSurface*h
		})
	}
	s.cells.Store(index, c)
	return c
}

func (s *surfaces) wallsNear(p field.Point, distance float64) []geometry.Edge {
	var walls []geometry.Edge
	for _, k := range s.outlines.Within(p, distance) {
		walls = append(walls, s.outlines.Edges[k])
	}
	return walls
}

// isClear reports whether a ray meets none of some walls.
func isClear(ray geometry.Edge, walls []geometry.Edge) bool {
	for _, wall := range walls {
		if _, meets := ray.Meets(wall); meets {
			return false
		}
	}
	return true
}

// read returns the reader's fit at a point, or false if that is too far from any surface to need one.
func (s *surfaces) read(p field.Point) (node, bool) {
	local, ok := s.reader.FieldNear(p)
	if !ok {
		return node{}, false
	}
	values := make([]float64, len(local.Potential.Samples))
	for k, index := range local.Potential.Samples {
		values[k] = s.sample(index)
	}
	e := field.Point{X: local.Ex.Of(values), Y: local.Ey.Of(values)}
	return node{value: local.Potential.Of(values), slope: e.Scale(-s.grid.X.Step), twist: math.NaN()}, true
}

// visible returns the node at a corner that can be seen.
func (s *surfaces) visible(c *roughCell, corner int) node {
	index := c.index.Add(image.Pt(corner%2, corner/2))
	if known, ok := s.nodes.Load(index); ok {
		return known.(node)
	}
	n, ok := s.read(s.place(c, corner))
	if !ok {
		n = s.differences(c.index.X, c.index.Y, corner)
	}
	s.nodes.Store(index, n)
	return n
}

// hidden returns the node at a corner, as the field that is seen from another would have it.
func (s *surfaces) hidden(c *roughCell, corner, from int) node {
	h := s.grid.X.Step
	target := s.place(c, corner)
	eye := s.place(c, from)
	if !c.buried[corner] && isClear(geometry.Edge{From: eye, To: target}, c.walls) { // round the end of a plate
		return s.visible(c, corner)
	}
	walls := s.wallsNear(target, 3*h)
	foot := s.footOf(target, eye, walls)
	onFoot, ok := s.read(foot)
	if !ok {
		foot = eye
		onFoot = s.visible(c, from)
	}
	// The slope changes beyond the surface as it does before it.
	slope := onFoot.slope
	beyond := target.Sub(foot)
	opposite := foot.Sub(beyond)
	if length(beyond) > h/10 && isClear(geometry.Edge{From: foot, To: opposite}, walls) {
		if n, ok := s.read(opposite); ok {
			slope = slope.Scale(2).Sub(n.slope)
		}
	}
	rise := slope.Add(onFoot.slope).Dot(beyond) / (2 * h)
	return node{value: onFoot.value + rise, slope: slope, twist: math.NaN()}
}

// footOf returns the point just off some walls that is nearest to a target, of those that an eye can see.
func (s *surfaces) footOf(target, eye field.Point, walls []geometry.Edge) field.Point {
	best := eye
	for _, wall := range walls {
		along := wall.Tangent()
		offset := math.Copysign(onSurface*s.grid.X.Step, geometry.Cross(along, eye.Sub(wall.From)))
		foot := wall.Nearest(target).Add(field.Point{X: -along.Y, Y: along.X}.Scale(offset))
		nearer := length(foot.Sub(target)) < length(best.Sub(target))
		if nearer && isClear(geometry.Edge{From: eye, To: foot}, walls) {
			best = foot
		}
	}
	return best
}
