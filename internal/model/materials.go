package model

import (
	"cmp"
	"errors"
	"image"
	"sync"

	"fieldlab/internal/backend"
	"fieldlab/internal/memory"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Materials gives each sample of a membrane the coefficients of its medium and of the walls beside it.
type Materials struct {
	Table   []backend.Material
	Index   []uint32 // nil while the membrane is uniform
	Terrain *Terrain

	membrane *Membrane
	notes    []tileNotes        // row by row
	former   []backend.Material // the table that the index meant before this update, or nil if there is no wave to keep
	fresh    int                // the length of the table when it was last made afresh
	painters []*painter
	lock     sync.Mutex
	lookup   map[backend.Material]uint32
	full     bool // whether the table has run out of numbers
}

// tileNotes is what was found in a tile, besides its materials.
type tileNotes struct {
	hidden  []backend.Span // the samples that move although they lie in a free wall
	losses  []loss
	changes []change // of the last update
}

// loss is an area, in cells, that a thin free wall cuts off from every sample.
type loss struct {
	wall scene.Object
	area float64
}

// The first materials of every table that has an index.
const (
	bareNumber = iota
	heldNumber
)

// At returns the material of a sample of the padded grid.
func (m *Materials) At(sample int) backend.Material {
	if m.Index == nil {
		return m.Table[bareNumber]
	}
	return m.Table[m.Index[sample]]
}

// IndexBytes returns the size of [Materials.Index].
func (m *Membrane) IndexBytes() int {
	if len(MaterialsOf(m.Scene)) == 0 {
		return 0
	}
	return 4 * m.Padded.Len()
}

// Update follows a membrane to its next scene. It returns the region in which anything has changed.
func (m *Materials) Update(next *Membrane) (image.Rectangle, error) {
	if err := cmp.Or(next.Err(), memory.ReserveHost(next.TableBytes())); err != nil {
		*m = Materials{}
		return image.Rectangle{}, err
	}
	afresh := !m.canFollow(next)
	m.former = m.Table
	var kept []shape
	if afresh {
		m.reset(next)
	} else {
		kept = m.Terrain.shapes
	}
	m.membrane = next
	terrain, region := terrainAfter(next, kept)
	m.Terrain = terrain
	if m.Index == nil && len(terrain.shapes) > 0 {
		if err := memory.ReserveHost(next.IndexBytes()); err != nil {
			*m = Materials{}
			return region, err
		}
		m.Index = make([]uint32, next.Padded.Len())
		afresh = true
	}
	if afresh {
		region = next.Layout.Bounds()
	}
	if m.Index != nil {
		m.paint(region)
	}
	if err := next.Err(); err != nil {
		*m = Materials{}
		return region, err
	}
	if m.full {
		*m = Materials{}
		return region, errors.New("the scene's walls and media have too much detail: use fewer cells or fewer shapes")
	}
	if afresh {
		m.fresh = len(m.Table)
	}
	return region, nil
}

// canFollow reports whether the samples that no shape has moved over keep their materials,
// and the table is not cluttered with those that have gone.
func (m *Materials) canFollow(next *Membrane) bool {
	const clutter = 1 << 14
	old := m.membrane
	if old == nil || len(m.Table) > min(2*m.fresh+clutter, backend.MaxMaterials/2) {
		return false
	}
	return old.Scene.Domain == next.Scene.Domain && old.DT == next.DT && old.Scene.Courant == next.Scene.Courant &&
		old.Scene.Speed == next.Scene.Speed && old.Scene.Damping == next.Scene.Damping
}

// reset empties the table. On the same grid it keeps the index, so that what changes can still be told.
func (m *Materials) reset(next *Membrane) {
	if m.membrane == nil || m.membrane.Padded != next.Padded {
		*m = Materials{}
	}
	bare := next.fillingOf(nil)
	m.Table = nil
	m.lookup = map[backend.Material]uint32{}
	m.number(next.plainMaterial(next.substanceOf(&bare, field.Point{})))
	m.number(heldMaterial)
}

// paint works out the tiles that hold any of a region.
func (m *Materials) paint(region image.Rectangle) {
	all := m.membrane.Layout.Bounds()
	count := all.Max.Add(image.Pt(tileSize-1, tileSize-1)).Div(tileSize)
	if m.notes == nil {
		m.notes = make([]tileNotes, count.X*count.Y)
	}
	tile := func(k int) image.Rectangle {
		return image.Rect(0, 0, tileSize, tileSize).Add(image.Pt(k%count.X, k/count.X).Mul(tileSize)).Intersect(all)
	}
	var stale []int
	for k := range m.notes {
		m.notes[k].changes = nil
		if tile(k).Overlaps(region) {
			stale = append(stale, k)
		}
	}
	for len(m.painters) < min(parallel.Workers(), len(stale)) {
		m.painters = append(m.painters, &painter{})
	}
	for _, p := range m.painters {
		p.begin(m)
	}
	parallel.Each(len(m.painters), len(stale), func(worker, k int) {
		m.notes[stale[k]] = m.painters[worker].paint(tile(stale[k]))
	})
}

// number returns the place of a material in the table, where it is added if it is new.
func (m *Materials) number(c backend.Material) uint32 {
	m.lock.Lock()
	defer m.lock.Unlock()
	if number, ok := m.lookup[c]; ok {
		return number
	}
	if len(m.Table) == backend.MaxMaterials {
		m.full = true
		return bareNumber
	}
	number := uint32(len(m.Table))
	m.Table = append(m.Table, c)
	m.lookup[c] = number
	return number
}

// Hidden returns, as spans of zeros, the samples of the padded grid that lie in a free wall and yet move,
// because they carry the open part of their cell.
func (m *Materials) Hidden() []backend.Span {
	var spans []backend.Span
	for _, notes := range m.notes {
		spans = append(spans, notes.hidden...)
	}
	return spans
}

// span returns one sample of the padded grid, with a value.
func (m *Membrane) span(sample int, value float64) backend.Span {
	i := int32(sample % m.Padded.X.N)
	return backend.Span{Y: int32(sample / m.Padded.X.N), Lo: i, Hi: i + 1, Value: value}
}
