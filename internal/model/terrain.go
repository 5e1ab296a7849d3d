package model

import (
	"image"
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Lengths in cells.
const (
	// onOutline is the distance within which a point lies on a wall. It also keeps a link from being too stiff.
	onOutline = 1.0 / 512
	// hairline is half the width that a wall without any is given.
	hairline = 1e-5
	// grazing is how near a line must pass to a wall to touch it.
	grazing = 1e-6
	// overhang is how far shapes go on beyond the sides of the domain.
	overhang = absorberCells + 8
)

// Terrain is the walls and the media of a membrane, as they lie on its grid. It never changes.
// Its places are in cells, from the first sample of the domain.
type Terrain struct {
	membrane *Membrane
	shapes   []shape // media, and then walls
	pile     *geometry.Pile
	fillings []filling // of the bare membrane, and then of each layer of the pile
}

// shape is an object as layers of the pile.
type shape struct {
	object  scene.Shaped
	figures []geometry.Figure
	bounds  image.Rectangle // of the padded grid's samples whose cells it may touch
}

// NewTerrain lays out the walls and the media of a membrane.
func NewTerrain(m *Membrane) *Terrain {
	t, _ := terrainAfter(m, nil)
	return t
}

// terrainAfter keeps what it can of some earlier shapes on the same grid. It returns the samples that could differ.
func terrainAfter(m *Membrane, old []shape) (t *Terrain, changed image.Rectangle) {
	t = &Terrain{membrane: m, fillings: []filling{m.fillingOf(nil)}}
	old = slices.Clone(old)
	var figures []geometry.Figure
	for k, o := range MaterialsOf(m.Scene) {
		var s shape
		if k < len(old) && scene.SameObject(o, old[k].object) {
			s, old[k] = old[k], shape{}
		} else {
			s = m.newShape(o)
			changed = changed.Union(s.bounds)
		}
		t.shapes = append(t.shapes, s)
		made := m.fillingOf(o)
		made.object = s.object // which the notes of the tiles that are kept also name
		for _, f := range s.figures {
			figures = append(figures, f)
			t.fillings = append(t.fillings, made)
		}
	}
	for _, gone := range old {
		changed = changed.Union(gone.bounds)
	}
	t.pile = geometry.NewPile(figures, geometry.Grown(m.cells(), overhang+1))
	return t, changed
}

// cells returns the domain, in cells.
func (m *Membrane) cells() field.Box {
	return field.Box{Max: field.Point{X: float64(m.Grid.X.Cells()), Y: float64(m.Grid.Y.Cells())}}
}

// inCells returns the place of a point.
func (m *Membrane) inCells(p field.Point) field.Point {
	p = p.Sub(m.Grid.At(0, 0))
	return field.Point{X: p.X / m.Grid.X.Step, Y: p.Y / m.Grid.Y.Step}
}

func (m *Membrane) newShape(o scene.Shaped) shape {
	whole := o.Area().Figure().Wrapped(m.Grid).InCells(m.Grid)
	figure := whole.Flattened(geometry.Grown(m.cells(), 1), onOutline/2)
	figures := []geometry.Figure{figure}
	if w, ok := o.(*scene.Wall); ok {
		figures = append(figures, m.thinParts(figure, walls[w.Side]))
	}
	s := shape{object: o}
	for _, f := range figures {
		f = continued(continued(f, m.Grid.X).Transposed(), m.Grid.Y).Transposed()
		if f.Outside || len(f.Polygons) > 0 {
			s.figures = append(s.figures, f)
			s.bounds = s.bounds.Union(m.samplesNear(f.Extent()))
		}
	}
	return s
}

// thinParts gives some width to the parts of a wall that would otherwise be missed: lines, outlines that lie
// along a side, and a speck that meets no link, which takes the nearest sample.
func (m *Membrane) thinParts(f geometry.Figure, kind wall) geometry.Figure {
	lines := f.EdgesAlong(m.cells(), hairline/2)
	if !f.Outside {
		lines = append(lines, f.Hairlines(hairline)...)
	}
	var thin geometry.Figure
	for _, line := range lines {
		part, inside := line.Clipped(geometry.Grown(m.cells(), 1))
		if inside && part.Length() > 0 {
			thin.Polygons = append(thin.Polygons, part.Thickened(hairline))
		}
	}
	box := f.Bounds()
	betweenLinks := math.Ceil(box.Min.X) > box.Max.X && math.Ceil(box.Min.Y) > box.Max.Y
	if betweenLinks && kind.stopsLinks() && !f.Outside && m.cells().Contains(box.Centre()) {
		sample := field.Point{X: math.Round(box.Centre().X), Y: math.Round(box.Centre().Y)}
		dot := geometry.Edge{From: sample, To: sample.Add(field.Point{X: hairline})}
		thin.Polygons = append(thin.Polygons, dot.Thickened(hairline))
	}
	return thin
}

// continued returns the part of a figure that lies within the domain along x, with what lies beyond the sides:
// its periodic images, or else whatever touches a side, drawn out straight.
func continued(f geometry.Figure, a field.Axis) geometry.Figure {
	length := float64(a.Cells())
	if !a.Periodic {
		return f.Extruded(grazing, length-grazing, overhang)
	}
	reach := min(overhang, length)
	left := f.Extruded(length-reach, length, 0).Shifted(field.Point{X: -length})
	right := f.Extruded(0, reach, 0).Shifted(field.Point{X: length})
	f = f.Extruded(0, length, 0)
	f.Polygons = slices.Concat(f.Polygons, left.Polygons, right.Polygons)
	return f
}

// samplesNear returns the samples of the padded grid whose material may depend on what lies in a box.
func (m *Membrane) samplesNear(box field.Box) image.Rectangle {
	const far = 4 * scene.MaxCells
	sample := func(place float64) int { return int(math.Round(min(max(place, -far), far))) }
	r := image.Rect(sample(box.Min.X), sample(box.Min.Y), sample(box.Max.X)+1, sample(box.Max.Y)+1)
	return r.Add(m.Layout.Domain().Min).Inset(-halo - 1).Intersect(m.Layout.Bounds())
}

// filling returns what a layer of the pile is made of.
func (t *Terrain) filling(layer int) *filling { return &t.fillings[layer-geometry.Bare] }

func (t *Terrain) isOpen(layer int) bool { return t.filling(layer).wall == noWall }

// around returns the box that reaches a distance from a place.
func around(at field.Point, reach float64) field.Box {
	return geometry.Grown(field.Box{Min: at, Max: at}, reach)
}

// wallAt returns the kind of wall that a place lies in or on. Where several meet, a fixed one counts.
func (t *Terrain) wallAt(patch *geometry.Patch, at field.Point) wall {
	if !patch.Touches(around(at, onOutline)) {
		return t.filling(patch.At(at)).wall
	}
	found := noWall
	var room [8]geometry.Stretch
	for _, arm := range [2]field.Point{{X: onOutline, Y: onOutline}, {X: -onOutline, Y: onOutline}} {
		for _, s := range patch.AppendStretches(room[:0], geometry.Edge{From: at.Sub(arm), To: at.Add(arm)}) {
			w := t.filling(s.Layer).wall
			if w != noWall && (found == noWall || w < found) {
				found = w
			}
		}
	}
	return found
}

// wallsIn reports whether any border in a patch belongs to a wall of some kinds.
func (t *Terrain) wallsIn(patch *geometry.Patch, kinds ...wall) bool {
	return slices.ContainsFunc(patch.Borders, func(b geometry.Border) bool {
		return slices.Contains(kinds, t.filling(patch.LayerOf(b)).wall)
	})
}

// has reports whether there is a wall of some kinds.
func (t *Terrain) has(kinds ...wall) bool {
	return slices.ContainsFunc(t.fillings, func(f filling) bool { return slices.Contains(kinds, f.wall) })
}
