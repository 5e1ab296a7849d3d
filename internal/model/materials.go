package model

import (
	"errors"
	"image"
	"math"
	"sync"

	"fieldlab/internal/backend"
	"fieldlab/internal/geometry"
	"fieldlab/internal/memory"
	"fieldlab/internal/parallel"
	"fieldlab/sim/scene"
)

// Materials gives each sample of a membrane the coefficients of its medium and of the walls beside it.
type Materials struct {
	Table []backend.Material
	Index []uint16 // nil while the membrane is uniform

	membrane *Membrane
	layers   []layer // media, and then walls
	lock     sync.Mutex
	lookup   map[backend.Material]uint16
	full     bool // whether the table has run out of numbers
}

type layer struct {
	object scene.Shaped
	raster geometry.Raster
}

// At returns the material of a sample of the padded grid.
func (m *Materials) At(sample int) backend.Material {
	if m.Index == nil {
		return m.Table[0]
	}
	return m.Table[m.Index[sample]]
}

// IndexBytes returns the size of [Materials.Index].
func (m *Membrane) IndexBytes() int {
	if len(MaterialsOf(m.Scene)) == 0 {
		return 0
	}
	return 2 * m.Padded.Len()
}

// Update follows a membrane to its next scene. It returns the region in which anything has changed.
func (m *Materials) Update(next *Membrane) (image.Rectangle, error) {
	afresh := !m.canFollow(next)
	if afresh {
		*m = Materials{membrane: next, lookup: map[backend.Material]uint16{}}
		m.number(m.material(surroundings{substance: m.background()}))
	}
	m.membrane = next
	region := m.replaceLayers()
	if m.Index == nil && len(m.layers) > 0 {
		if err := memory.ReserveHost(next.IndexBytes()); err != nil {
			m.membrane = nil
			return region, err
		}
		m.Index = make([]uint16, next.Padded.Len())
		afresh = true
	}
	parallel.Spans(region.Dy(), func(lo, hi int) {
		m.paint(image.Rect(region.Min.X, region.Min.Y+lo, region.Max.X, region.Min.Y+hi))
	})
	if m.full {
		m.membrane = nil
		return region, errors.New("the scene has too many different media: use fewer graded ones")
	}
	if afresh {
		return next.Layout.Bounds(), nil
	}
	return region, nil
}

// canFollow reports whether the samples that no shape has moved over keep their materials, and the table has room.
func (m *Materials) canFollow(next *Membrane) bool {
	old := m.membrane
	if old == nil || len(m.Table) > math.MaxUint16/2 {
		return false
	}
	return old.Scene.Domain == next.Scene.Domain && old.DT == next.DT &&
		old.Scene.Speed == next.Scene.Speed && old.Scene.Damping == next.Scene.Damping
}

// replaceLayers rasterises the shapes that are new, and returns the samples that could differ.
func (m *Materials) replaceLayers() image.Rectangle {
	old := m.layers
	m.layers = nil
	var changed image.Rectangle
	for k, o := range MaterialsOf(m.membrane.Scene) {
		if k < len(old) && scene.SameObject(o, old[k].object) {
			m.layers = append(m.layers, old[k])
			old[k] = layer{}
			continue
		}
		m.layers = append(m.layers, m.newLayer(o))
		changed = changed.Union(m.layers[k].raster.Bounds)
	}
	for _, gone := range old {
		changed = changed.Union(gone.raster.Bounds)
	}
	if changed.Empty() {
		return changed
	}
	// Whatever touches a side continues through its absorber.
	layout := m.membrane.Layout
	changed = changed.Add(layout.Domain().Min)
	if !changed.In(layout.Domain().Inset(1)) {
		changed = changed.Inset(-absorberCells).Intersect(layout.Bounds())
	}
	return m.membrane.withNeighbours(changed)
}

func (m *Materials) newLayer(o scene.Shaped) layer {
	figure := o.Area().Figure()
	if _, isWall := o.(*scene.Wall); isWall {
		return layer{o, figure.Barrier(m.membrane.Grid)}
	}
	return layer{o, figure.Raster(m.membrane.Grid)}
}

// surroundings is what a sample is made of, with the walls to its west, east, south and north.
type surroundings struct {
	substance
	walls [4]wall
}

func (m *Materials) paint(region image.Rectangle) {
	layout := &m.membrane.Layout
	nx := layout.X.Samples
	rows := newRowCache(m)
	last := surroundings{substance: m.background()}
	number := uint16(0)
	for j := region.Min.Y; j < region.Max.Y; j++ {
		south, row, north := rows.around(j)
		for i := region.Min.X; i < region.Max.X; i++ {
			west, east := layout.X.Neighbours(i)
			here := surroundings{row[i], [4]wall{row[west].wall, row[east].wall, south[i].wall, north[i].wall}}
			if here != last {
				last = here
				number = m.number(m.material(here))
			}
			m.Index[j*nx+i] = number
		}
	}
}

// material returns the coefficients of a sample.
//
// A free wall holds 0 like a fixed one, but is left out of the neighbour's centre coefficient. An absorbing wall
// is a free one whose neighbours are braked by the impedance of the membrane beyond. They have half their
// mass, or as little as is stable, which puts the surface on them and makes the echo second order.
func (m *Materials) material(s surroundings) backend.Material {
	if s.wall != noWall {
		return backend.Material{K: 1, Centre: 4}
	}
	courant := m.membrane.Scene.Courant * (s.speed / m.membrane.Fastest)
	c := backend.Material{K: courant * courant, Centre: 4}
	brake := s.damping * m.membrane.DT
	var facing [2]float64
	for k, w := range s.walls {
		if w == freeWall || w == absorbingWall {
			c.Centre--
		}
		if w == absorbingWall {
			facing[k/2]++
		}
	}
	surface := math.Hypot(facing[0], facing[1])
	if surface > 0 {
		mass := max(0.5, c.Centre*c.K/2)
		c.K /= mass
		brake += surface * courant / (2 * mass)
	}
	c.Drag = 1 - brake
	c.Gain = 1 / (1 + brake)
	return c
}

// number returns the place of a material in the table, where it is added if it is new.
func (m *Materials) number(c backend.Material) uint16 {
	m.lock.Lock()
	defer m.lock.Unlock()
	if number, ok := m.lookup[c]; ok {
		return number
	}
	if len(m.Table) > math.MaxUint16 {
		m.full = true
		return 0
	}
	number := uint16(len(m.Table))
	m.Table = append(m.Table, c)
	m.lookup[c] = number
	return number
}
