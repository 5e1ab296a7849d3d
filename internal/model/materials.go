package model

import (
	"cmp"
	"errors"
	"image"
	"math"
	"slices"
	"sync"

	"fieldlab/internal/backend"
	"fieldlab/internal/geometry"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// gradeLevels is the number of steps in which a graded speed is tabulated.
const gradeLevels = 1024

// Materials gives each sample of a membrane the coefficients of its medium and of the walls beside it.
type Materials struct {
	Table []backend.Material
	Index []uint16 // nil while the membrane is uniform

	tank   *Tank
	layers []layer // media, and then walls
	lock   sync.Mutex
	lookup map[backend.Material]uint16
	full   bool
}

type layer struct {
	object scene.Shaped
	raster geometry.Raster
}

// substance is what a sample is made of.
type substance struct {
	speed, damping float64
	wall           wall
}

type wall uint8

const (
	noWall wall = iota
	fixedWall
	freeWall
	absorbingWall
)

var walls = map[string]wall{scene.Fixed: fixedWall, scene.Free: freeWall, scene.Absorbing: absorbingWall}

func mediumSpeeds(s scene.Scene, m *scene.Medium) (start, end float64) {
	start = cmp.Or(m.Speed, s.Speed)
	if m.Grade == scene.Ungraded {
		return start, start
	}
	return start, cmp.Or(m.EndSpeed, s.Speed)
}

// Update follows a tank to its next scene. It returns the region in which anything has changed.
func (m *Materials) Update(t *Tank) (image.Rectangle, error) {
	old := m.tank
	afresh := old == nil || old.Grid != t.Grid || old.Padded != t.Padded || old.DT != t.DT || len(m.Table) > math.MaxUint16/2 ||
		old.Scene.Speed != t.Scene.Speed || old.Scene.Damping != t.Scene.Damping || old.Scene.Domain != t.Scene.Domain
	m.tank = t
	if afresh {
		m.Table, m.Index, m.layers, m.lookup, m.full = nil, nil, nil, map[backend.Material]uint16{}, false
		m.number(m.material(m.background(), [4]wall{}))
	}
	region := m.replaceLayers()
	if m.Index == nil && len(m.layers) > 0 {
		m.Index = make([]uint16, t.Padded.Len())
		afresh = true
	}
	parallel.Spans(region.Dy(), func(lo, hi int) {
		m.paint(image.Rect(region.Min.X, region.Min.Y+lo, region.Max.X, region.Min.Y+hi))
	})
	if m.full {
		m.tank = nil
		return region, errors.New("the scene has too many different media: use fewer graded ones")
	}
	if afresh {
		return t.Layout.Bounds(), nil
	}
	return region, nil
}

// replaceLayers rasterises the shapes that are new, and returns the samples that could differ.
func (m *Materials) replaceLayers() image.Rectangle {
	t, old := m.tank, m.layers
	var changed image.Rectangle
	m.layers = nil
	for k, o := range scene.All[scene.Shaped](t.Scene) {
		if k < len(old) && scene.SameObject(o, old[k].object) {
			m.layers, old[k] = append(m.layers, old[k]), layer{}
			continue
		}
		raster := o.Area().Figure().Raster
		if _, isWall := o.(*scene.Wall); isWall {
			raster = o.Area().Figure().Barrier
		}
		m.layers = append(m.layers, layer{o, raster(t.Grid)})
		changed = changed.Union(m.layers[k].raster.Bounds)
	}
	for _, gone := range old {
		changed = changed.Union(gone.raster.Bounds)
	}
	if changed.Empty() {
		return changed
	}
	// Whatever touches a side continues through its absorber.
	padded := changed.Add(t.Layout.Domain().Min)
	if inner := t.Layout.Domain().Inset(1); !padded.In(inner) {
		padded = padded.Inset(-absorberCells).Intersect(t.Layout.Bounds())
	}
	return t.withNeighbours(padded)
}

func (m *Materials) background() substance {
	return substance{speed: m.tank.Scene.Speed, damping: m.tank.Scene.Damping}
}

// fill sets a row of the padded grid to its substances.
func (m *Materials) fill(row []substance, j int) {
	t, domain := m.tank, m.tank.Layout.Domain()
	inner, background := row[domain.Min.X:domain.Max.X], m.background()
	j = min(max(j, domain.Min.Y), domain.Max.Y-1) - domain.Min.Y
	repeat(inner, background)
	for _, l := range m.layers {
		for _, run := range l.raster.Rows[j] {
			switch o := l.object.(type) {
			case *scene.Wall:
				repeat(inner[run.Lo:run.Hi], substance{wall: walls[o.Side]})
			case *scene.Medium:
				s, box := background, o.Figure().Bounds()
				start, end := mediumSpeeds(t.Scene, o)
				if s.speed = start; o.Damped {
					s.damping = o.Damping
				}
				for i := run.Lo; i < run.Hi; i++ {
					if start != end {
						s.speed = min(start+(end-start)*grade(o.Grade, box, t.Grid.At(i, j)), t.Fastest)
					}
					inner[i] = s
				}
			}
		}
	}
	repeat(row[:domain.Min.X], inner[0])
	repeat(row[domain.Max.X:], inner[len(inner)-1])
}

func repeat(row []substance, s substance) {
	for i := range row {
		row[i] = s
	}
}

// grade returns how far along a grade a point lies, from 0 to 1.
func grade(kind string, box field.Box, p field.Point) float64 {
	size := box.Size()
	x, y := (p.X-box.Min.X)/size.X, (p.Y-box.Min.Y)/size.Y
	along := x
	switch kind {
	case scene.GradeY:
		along = y
	case scene.Radial:
		along = (2*x-1)*(2*x-1) + (2*y-1)*(2*y-1)
	}
	if !(along > 0) {
		return 0
	}
	return math.Round(min(along, 1)*gradeLevels) / gradeLevels
}

func (m *Materials) paint(region image.Rectangle) {
	layout := &m.tank.Layout
	nx := layout.X.Samples
	var rows [3][]substance // south, middle and north
	held := [3]int{-1, -1, -1}
	type surroundings struct {
		substance
		walls [4]wall
	}
	last, number := surroundings{substance: m.background()}, uint16(0)
	for j := region.Min.Y; j < region.Max.Y; j++ {
		south, north := layout.Y.Neighbours(j)
		rows, held = [3][]substance{rows[1], rows[2], rows[0]}, [3]int{held[1], held[2], held[0]}
		for k, wanted := range [3]int{south, j, north} {
			if held[k] != wanted {
				rows[k], held[k] = slices.Grow(rows[k][:0], nx)[:nx], wanted
				m.fill(rows[k], wanted)
			}
		}
		for i := region.Min.X; i < region.Max.X; i++ {
			west, east := layout.X.Neighbours(i)
			here := surroundings{rows[1][i], [4]wall{rows[1][west].wall, rows[1][east].wall, rows[0][i].wall, rows[2][i].wall}}
			if here != last {
				last, number = here, m.number(m.material(here.substance, here.walls))
			}
			m.Index[j*nx+i] = number
		}
	}
}

// material returns the coefficients of a substance with walls to its west, east, south and north.
//
// A free wall holds 0 like a fixed one, but is left out of the neighbour's centre coefficient. An absorbing wall
// is a free one whose neighbours are braked by the impedance of the membrane beyond. They have half their
// mass, or as little as is stable, which puts the surface on them and makes the echo second order.
func (m *Materials) material(s substance, around [4]wall) backend.Material {
	if s.wall != noWall {
		return backend.Material{K: 1, Centre: 4}
	}
	courant := m.tank.Scene.Courant * (s.speed / m.tank.Fastest)
	c, brake := backend.Material{K: courant * courant, Centre: 4}, s.damping*m.tank.DT
	var facing [2]float64
	for side, w := range around {
		if w == freeWall || w == absorbingWall {
			c.Centre--
		}
		if w == absorbingWall {
			facing[side/2]++
		}
	}
	if surface := math.Hypot(facing[0], facing[1]); surface > 0 {
		mass := max(0.5, c.Centre*c.K/2)
		c.K /= mass
		brake += surface * courant / (2 * mass)
	}
	c.Drag, c.Gain = 1-brake, 1/(1+brake)
	return c
}

func (m *Materials) number(c backend.Material) uint16 {
	m.lock.Lock()
	defer m.lock.Unlock()
	number, ok := m.lookup[c]
	if !ok {
		if len(m.Table) > math.MaxUint16 {
			m.full = true
			return 0
		}
		number = uint16(len(m.Table))
		m.Table, m.lookup[c] = append(m.Table, c), number
	}
	return number
}

// At returns the material of a sample of the padded grid.
func (m *Materials) At(sample int) backend.Material {
	if m.Index == nil {
		return m.Table[0]
	}
	return m.Table[m.Index[sample]]
}
