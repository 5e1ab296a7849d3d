package offload

import (
	"image"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
)

// Tiling finds the parts of a membrane that a fast kernel can take several steps on.
// The unit is a tile. It is uniform if it has one plain material, halo included.
type Tiling struct {
	backend.MembraneLayout
	Depth int         // of the halo
	Size  image.Point // of a tile, in samples
	Count image.Point // of tiles

	uniform []int         // the material of each tile, or Mixed
	stale   bool          // whether that has changed since the last plan
	planned backend.Drive // the taps and probes of the last plan

	columnReaders, rowReaders [][]int // for each sample along an axis, the tiles that read it
}

// Mixed stands for the material of a tile that is not uniform.
const Mixed = -1

// NewTiling divides a membrane into tiles of a size, which read a halo of a depth.
func NewTiling(layout backend.MembraneLayout, depth int, size image.Point) *Tiling {
	count := image.Pt(CeilDiv(layout.X.Samples, size.X), CeilDiv(layout.Y.Samples, size.Y))
	t := &Tiling{
		MembraneLayout: layout,
		Depth:          depth,
		Size:           size,
		Count:          count,
		uniform:        make([]int, count.X*count.Y),
	}
	t.columnReaders = t.readers(t.X, count.X, size.X)
	t.rowReaders = t.readers(t.Y, count.Y, size.Y)
	return t
}

// NeedsPlan reports whether the materials, the taps or the probes have changed since it was last asked.
func (t *Tiling) NeedsPlan(drive backend.Drive) bool {
	if !t.stale && slices.Equal(drive.Taps, t.planned.Taps) && slices.Equal(drive.Probes, t.planned.Probes) {
		return false
	}
	t.stale = false
	t.planned = backend.Drive{Taps: slices.Clone(drive.Taps), Probes: slices.Clone(drive.Probes)}
	return true
}

// reach returns the samples along an axis that tile k reads.
func (t *Tiling) reach(a backend.MembraneAxis, k, size int) []int {
	var samples []int
	for i := k*size - t.Depth; i < min((k+1)*size, a.Samples)+t.Depth; i++ {
		if a.Low == backend.Wrapped {
			samples = append(samples, (i%a.Samples+a.Samples)%a.Samples)
		} else if i >= 0 && i < a.Samples {
			samples = append(samples, i)
		}
	}
	return samples
}

// Classify looks again at the tiles that read any of a region.
func (t *Tiling) Classify(table []backend.Material, index []uint32, region image.Rectangle) {
	t.stale = true
	within := func(lo, hi int) func(int) bool { return func(i int) bool { return i >= lo && i < hi } }
	absorbs := func(a *backend.MembraneAxis) func(int) bool { return func(i int) bool { return a.Layer(i) >= 0 } }
	rowsOf := make([][]int, t.Count.Y) // nil for the tiles that stay as they are
	for y := range rowsOf {
		rows := t.reach(t.Y, y, t.Size.Y)
		if slices.ContainsFunc(rows, within(region.Min.Y, region.Max.Y)) {
			rowsOf[y] = rows
		}
	}
	parallel.For(t.Count.X, func(x int) {
		columns := t.reach(t.X, x, t.Size.X)
		if !slices.ContainsFunc(columns, within(region.Min.X, region.Max.X)) {
			return
		}
		absorbing := slices.ContainsFunc(columns, absorbs(&t.X))
		for y, rows := range rowsOf {
			if rows == nil {
				continue
			}
			material := t.soleMaterial(index, columns, rows)
			byWall := material != Mixed && (table[material].Centre != 4 || table[material].IsCut())
			if absorbing || slices.ContainsFunc(rows, absorbs(&t.Y)) || byWall {
				material = Mixed
			}
			t.uniform[y*t.Count.X+x] = material
		}
	})
}

func (t *Tiling) soleMaterial(index []uint32, columns, rows []int) int {
	if index == nil {
		return 0
	}
	first := index[rows[0]*t.X.Samples+columns[0]]
	for _, j := range rows {
		row := index[j*t.X.Samples:]
		for _, i := range columns {
			if row[i] != first {
				return Mixed
			}
		}
	}
	return int(first)
}

// readers returns, for each sample along an axis, the tiles that read it.
func (t *Tiling) readers(a backend.MembraneAxis, count, size int) [][]int {
	tiles := make([][]int, a.Samples)
	for k := range count {
		for _, i := range t.reach(a, k, size) {
			tiles[i] = append(tiles[i], k)
		}
	}
	return tiles
}

// MaterialsUnder returns the material of each tile, or Mixed where it reads a tap of the drive or holds a probe.
func (t *Tiling) MaterialsUnder(drive backend.Drive) []int {
	materials := slices.Clone(t.uniform)
	nx := t.X.Samples
	for _, tap := range drive.Taps {
		for _, y := range t.rowReaders[int(tap.Sample)/nx] {
			for _, x := range t.columnReaders[int(tap.Sample)%nx] {
				materials[y*t.Count.X+x] = Mixed
			}
		}
	}
	for _, probe := range drive.Probes {
		x := int(probe) % nx / t.Size.X
		y := int(probe) / nx / t.Size.Y
		materials[y*t.Count.X+x] = Mixed
	}
	return materials
}
