package model

import (
	"math"

	"fieldlab/internal/backend"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// cell is what the walls and the media make of the square round a sample, whatever its neighbours are.
type cell struct {
	substance
	share  float64 // of its area that belongs to the sample, which is held if that is 0
	walled wall    // that the sample itself lies in or on
	arms   [4]arm

	// A free wall narrows a cell: its faces are then the stretches that belong to the sample, from the sample.
	narrowed bool
	faces    [4][]geometry.Interval
	lost     float64 // the area that the wall cuts off from the sample
	cutter   int     // the layer of that wall
}

// arm is the half of a link that lies in a cell. It knows of the walls that stop links.
type arm struct {
	stopped bool
	out     stop // seen from the sample
	in      stop // seen from the face
}

// stop is the first wall that is met along an arm, if that stops links.
type stop struct {
	wall     wall
	distance float64
}

// directions are those of a sample's links.
var directions = [4]field.Point{
	backend.West:  {X: -1},
	backend.East:  {X: 1},
	backend.South: {Y: -1},
	backend.North: {Y: 1},
}

// rounded keeps 16 bits after the point. Sums of weights are then exact in float32, and equal cells share a material.
func rounded(share float64) float64 { return math.Round(share*0x1p16) / 0x1p16 }

// shortened keeps 24 significant bits, so that equal cells share a material.
func shortened(v float64) float64 {
	fraction, exponent := math.Frexp(v)
	return math.Ldexp(math.Round(fraction*0x1p24), exponent-24)
}

// surveyor works out cells. It keeps its memory from one to the next.
type surveyor struct {
	*Terrain
	patch     geometry.Patch // of the cell
	mosaic    geometry.Mosaic
	stretches []geometry.Stretch
	areas     []float64 // of the mosaic's parts
}

// fill makes a cell that lies wholly in one layer.
func (t *Terrain) fill(c *cell, layer int, at field.Point) {
	f := t.filling(layer)
	*c = cell{walled: f.wall}
	if f.wall == noWall {
		c.substance = t.membrane.substanceOf(f, at)
		c.share = 1
	}
	c.stopArms()
}

// stopArms makes sure that a wall on the sample itself stops every link.
func (c *cell) stopArms() {
	if !c.walled.stopsLinks() {
		return
	}
	for k := range c.arms {
		if !c.arms[k].stopped {
			c.arms[k] = arm{stopped: true, in: stop{c.walled, 0.5}}
		}
	}
}

// survey makes the cell round a place, within a wider patch.
func (s *surveyor) survey(c *cell, wider *geometry.Patch, at field.Point) {
	m := s.membrane
	s.patch.Narrow(wider, geometry.Grown(m.widestCell(at), 2*onOutline))
	*c = cell{walled: s.wallAt(&s.patch, at)}
	stopping := s.wallsIn(&s.patch, fixedWall, absorbingWall)
	if stopping {
		for k := range c.arms {
			c.arms[k] = s.arm(at, directions[k])
		}
	}
	c.stopArms()
	// A sample within a free wall carries the rest of its cell, unless that would let waves round something.
	if c.walled.stopsLinks() || c.walled == freeWall && m.isOnFixedSide(at) {
		c.narrowed = c.walled == freeWall
		return
	}
	if !s.wallsIn(&s.patch, freeWall, noWall) && c.walled == noWall {
		c.substance = m.substanceOf(s.filling(s.patch.At(at)), at)
		c.share = 1
		return
	}
	s.measure(c, at)
}

// arm follows half a link, just to either side, so that a wall which lies along it is met.
func (s *surveyor) arm(at, direction field.Point) arm {
	var a arm
	aside := field.Point{X: direction.Y, Y: direction.X}.Scale(grazing)
	for _, from := range [2]field.Point{at.Add(aside), at.Sub(aside)} {
		path := geometry.Edge{From: from, To: from.Add(direction.Scale(0.5))}
		s.stretches = s.patch.AppendStretches(s.stretches[:0], path)
		var first, last stop
		for k, stretch := range s.stretches {
			w := s.filling(stretch.Layer).wall
			if w == noWall {
				continue
			}
			a.stopped = a.stopped || w.stopsLinks()
			last = stop{w, (1 - stretch.Hi) / 2}
			if first.wall == noWall && (k > 0 || w != freeWall) {
				first = stop{w, stretch.Lo / 2}
			}
		}
		a.out = nearer(a.out, first)
		a.in = nearer(a.in, last)
	}
	return a
}

// nearer returns the nearer of two walls, of those that stop links.
func nearer(a, b stop) stop {
	if b.wall.stopsLinks() && (a.wall == noWall || b.distance < a.distance) {
		return b
	}
	return a
}

// measure finds the part of a cell that belongs to its sample, and averages the substances there.
func (s *surveyor) measure(c *cell, at field.Point) {
	box := s.cellBox(at)
	s.mosaic.Cut(&s.patch, box, s.isOpen)
	stopping := false
	for _, piece := range s.mosaic.Pieces {
		w := s.filling(piece.Layer).wall
		stopping = stopping || w.stopsLinks()
		if w == freeWall {
			c.narrowed = true
			c.cutter = piece.Layer
		}
	}
	c.narrowed = c.narrowed || c.walled == freeWall
	if stopping && c.walled == freeWall {
		return
	}
	own := s.ownPart(c, at)
	var area, mass, drag float64
	for k := range s.mosaic.Pieces {
		piece := &s.mosaic.Pieces[k]
		if !s.isOpen(piece.Layer) {
			continue
		}
		if piece.Part != own {
			c.lost += piece.Area()
			continue
		}
		made := s.membrane.substanceOf(s.filling(piece.Layer), piece.Middle())
		area += piece.Area()
		mass += piece.Area() * made.density
		drag += piece.Area() * made.density * made.damping
		if c.narrowed {
			c.addFaces(piece.Faces(box), at)
		}
	}
	if area == 0 {
		return
	}
	c.substance = substance{density: shortened(mass / area), damping: shortened(drag / mass)}
	c.share = 1
	if c.narrowed {
		c.share = rounded(area / (s.membrane.width(0, at) * s.membrane.width(1, at)))
	}
	if stopping || !c.narrowed {
		c.lost = 0
	}
}

// ownPart returns the part of the mosaic that holds the sample or, if that is in a wall, the largest.
// Of two equal parts it takes neither, so that mirror images stay alike.
func (s *surveyor) ownPart(c *cell, at field.Point) int {
	const none = -1
	s.areas = append(s.areas[:0], make([]float64, len(s.mosaic.Pieces))...)
	for k := range s.mosaic.Pieces {
		piece := &s.mosaic.Pieces[k]
		if !s.isOpen(piece.Layer) {
			continue
		}
		if c.walled == noWall && piece.Holds(at) {
			return piece.Part
		}
		s.areas[piece.Part] += piece.Area()
	}
	own, largest := none, 0.0
	for part, area := range s.areas {
		if math.Abs(area-largest) < grazing {
			own = none
		} else if area > largest {
			own, largest = part, area
		}
	}
	return own
}

func (c *cell) addFaces(faces [4]geometry.Interval, at field.Point) {
	for k, face := range faces {
		if face.Length() <= 0 {
			continue
		}
		origin := coordinate(1-k/2, at)
		face = geometry.Interval{Lo: face.Lo - origin, Hi: face.Hi - origin}
		last := len(c.faces[k]) - 1
		if last >= 0 && c.faces[k][last].Hi == face.Lo {
			c.faces[k][last].Hi = face.Hi
		} else {
			c.faces[k] = append(c.faces[k], face)
		}
	}
}

// cellBox returns the square round a sample, within the array. A sample on a fixed side is held even if
// a free wall covers it, so then the next cell reaches to the side instead.
func (s *surveyor) cellBox(at field.Point) field.Box {
	m := s.membrane
	reach := [4]float64{0.5, 0.5, 0.5, 0.5}
	for k, direction := range directions {
		next := at.Add(direction)
		switch {
		case m.isBeyond(k/2, next):
			reach[k] = 0
		case m.isOnFixedSideAlong(k/2, next) && s.wallAt(&s.patch, next) == freeWall:
			reach[k] = 1
		}
	}
	return boxOf(at, reach)
}

// widestCell returns the most that the cell round a sample can cover.
func (m *Membrane) widestCell(at field.Point) field.Box {
	reach := [4]float64{0.5, 0.5, 0.5, 0.5}
	for k, direction := range directions {
		if m.isOnFixedSideAlong(k/2, at.Add(direction)) {
			reach[k] = 1
		}
	}
	return boxOf(at, reach)
}

func boxOf(at field.Point, reach [4]float64) field.Box {
	return field.Box{
		Min: field.Point{X: at.X - reach[backend.West], Y: at.Y - reach[backend.South]},
		Max: field.Point{X: at.X + reach[backend.East], Y: at.Y + reach[backend.North]},
	}
}

func coordinate(axis int, at field.Point) float64 {
	if axis == 0 {
		return at.X
	}
	return at.Y
}

// along returns an axis of the layout, and which of its samples lies at a place.
func (m *Membrane) along(axis int, at field.Point) (*backend.MembraneAxis, int) {
	a := &m.Layout.X
	if axis == 1 {
		a = &m.Layout.Y
	}
	return a, int(coordinate(axis, at)) + a.LowPad
}

func (m *Membrane) isBeyond(axis int, at field.Point) bool {
	a, i := m.along(axis, at)
	return a.Low != backend.Wrapped && (i < 0 || i >= a.Samples)
}

func (m *Membrane) isOnFixedSideAlong(axis int, at field.Point) bool {
	a, i := m.along(axis, at)
	return a.IsPinned(i) && a.Layer(i) < 0
}

func (m *Membrane) isOnFixedSide(at field.Point) bool {
	return m.isOnFixedSideAlong(0, at) || m.isOnFixedSideAlong(1, at)
}

// width returns the size of a whole cell along an axis: ½ on an end of the array, and otherwise 1.
func (m *Membrane) width(axis int, at field.Point) float64 {
	a, i := m.along(axis, at)
	if a.Low != backend.Wrapped && (i == 0 || i == a.Samples-1) {
		return 0.5
	}
	return 1
}
