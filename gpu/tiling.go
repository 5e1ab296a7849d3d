//go:build cuda

package gpu

// #include "../kernels/arguments.h"
import "C"

import (
	"image"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// tiling divides a membrane between the fast kernel, strips.cu, and the general one, tiles.cu.
//
// The unit is a tile. It is uniform if it has one plain material, halo included. A row of tiles as wide as a strip
// is a patch, and patches of one material are stacked into strips. The general kernel runs second, and overwrites
// the tiles that differ from their patch.
type tiling struct {
	backend.MembraneLayout
	depth   int
	size    image.Point // of a tile, in samples
	count   image.Point // of tiles
	uniform []int       // the material of each tile, or mixed

	columnReaders, rowReaders [][]int // for each sample along an axis, the tiles that read it
}

const (
	mixed = -1
	// awkwardCost is how much longer a row takes in an awkward strip.
	awkwardCost = 2
	// stripSamples is how many neighbouring samples a thread of a strip holds.
	stripSamples = C.STRIP_SPAN / 32
)

func newTiling(layout backend.MembraneLayout, p field.Precision) *tiling {
	t := &tiling{MembraneLayout: layout, depth: C.DEPTH_FLOAT64}
	if p == field.Float32 {
		t.depth = C.DEPTH_FLOAT32
	}
	t.size = image.Pt(t.stripWidth()/C.TILES_PER_STRIP, C.TILE_HEIGHT)
	t.count = image.Pt(ceilDiv(t.X.Samples, t.size.X), ceilDiv(t.Y.Samples, t.size.Y))
	t.uniform = make([]int, t.count.X*t.count.Y)
	t.columnReaders = t.readers(t.X, t.count.X, t.size.X)
	t.rowReaders = t.readers(t.Y, t.count.Y, t.size.Y)
	return t
}

func (t *tiling) stripWidth() int { return C.STRIP_SPAN - 2*t.depth }

// reach returns the samples along an axis that tile k reads.
func (t *tiling) reach(a backend.MembraneAxis, k, size int) []int {
	var samples []int
	for i := k*size - t.depth; i < min((k+1)*size, a.Samples)+t.depth; i++ {
		if a.Low == backend.Wrapped {
			samples = append(samples, (i%a.Samples+a.Samples)%a.Samples)
		} else if i >= 0 && i < a.Samples {
			samples = append(samples, i)
		}
	}
	return samples
}

// classify looks again at the tiles that read any of a region.
func (t *tiling) classify(table []backend.Material, index []uint32, region image.Rectangle) {
	within := func(lo, hi int) func(int) bool { return func(i int) bool { return i >= lo && i < hi } }
	absorbs := func(a *backend.MembraneAxis) func(int) bool { return func(i int) bool { return a.Layer(i) >= 0 } }
	rowsOf := make([][]int, t.count.Y) // nil for the tiles that stay as they are
	for y := range rowsOf {
		rows := t.reach(t.Y, y, t.size.Y)
		if slices.ContainsFunc(rows, within(region.Min.Y, region.Max.Y)) {
			rowsOf[y] = rows
		}
	}
	parallel.For(t.count.X, func(x int) {
		columns := t.reach(t.X, x, t.size.X)
		if !slices.ContainsFunc(columns, within(region.Min.X, region.Max.X)) {
			return
		}
		absorbing := slices.ContainsFunc(columns, absorbs(&t.X))
		for y, rows := range rowsOf {
			if rows == nil {
				continue
			}
			material := t.soleMaterial(index, columns, rows)
			byWall := material != mixed && (table[material].Centre != 4 || table[material].IsCut())
			if absorbing || slices.ContainsFunc(rows, absorbs(&t.Y)) || byWall {
				material = mixed
			}
			t.uniform[y*t.count.X+x] = material
		}
	})
}

func (t *tiling) soleMaterial(index []uint32, columns, rows []int) int {
	if index == nil {
		return 0
	}
	first := index[rows[0]*t.X.Samples+columns[0]]
	for _, j := range rows {
		row := index[j*t.X.Samples:]
		for _, i := range columns {
			if row[i] != first {
				return mixed
			}
		}
	}
	return int(first)
}

// readers returns, for each sample along an axis, the tiles that read it.
func (t *tiling) readers(a backend.MembraneAxis, count, size int) [][]int {
	tiles := make([][]int, a.Samples)
	for k := range count {
		for _, i := range t.reach(a, k, size) {
			tiles[i] = append(tiles[i], k)
		}
	}
	return tiles
}

// materialsUnder returns the material of each tile, or mixed where it reads a tap of the drive or holds a probe.
func (t *tiling) materialsUnder(drive backend.Drive) []int {
	materials := slices.Clone(t.uniform)
	nx := t.X.Samples
	for _, tap := range drive.Taps {
		for _, y := range t.rowReaders[int(tap.Sample)/nx] {
			for _, x := range t.columnReaders[int(tap.Sample)%nx] {
				materials[y*t.count.X+x] = mixed
			}
		}
	}
	for _, probe := range drive.Probes {
		x := int(probe) % nx / t.size.X
		y := int(probe) / nx / t.size.Y
		materials[y*t.count.X+x] = mixed
	}
	return materials
}

// plan returns the strips and tiles that cover the membrane under a drive.
func (t *tiling) plan(drive backend.Drive, resident int) ([]C.Strip, []C.Tile) {
	materials := t.materialsUnder(drive)
	var stacks []C.Strip
	var tiles []C.Tile
	for first := 0; first < t.count.X; first += C.TILES_PER_STRIP {
		below := mixed
		for y := range t.count.Y {
			patch := materials[y*t.count.X:][first:min(first+C.TILES_PER_STRIP, t.count.X)]
			material := commonest(patch)
			bottom := C.int(y * t.size.Y)
			top := C.int(min((y+1)*t.size.Y, t.Y.Samples))
			for k, own := range patch {
				if own == mixed || own != material {
					tiles = append(tiles, C.Tile{C.int((first + k) * t.size.X), bottom})
				}
			}
			if material != mixed && material == below {
				stacks[len(stacks)-1].end_y = top
			} else if material != mixed {
				left := C.int(first * t.size.X)
				stacks = append(stacks, C.Strip{x: left, y: bottom, end_y: top, material: C.int(material)})
			}
			below = material
		}
	}
	return t.balance(stacks, resident), tiles
}

// commonest returns the material that most tiles of a patch have, or mixed if none is uniform.
func commonest(patch []int) int {
	best, most := mixed, 0
	for _, material := range patch {
		count := 0
		for _, other := range patch {
			if other == material {
				count++
			}
		}
		if material != mixed && count > most {
			best, most = material, count
		}
	}
	return best
}

// balance cuts stacks into strips of about equal cost, as short as they can be while the GPU can still
// take them all at once. Any more would wait for a second round, and each cut costs two halos.
func (t *tiling) balance(stacks []C.Strip, resident int) []C.Strip {
	tallest := awkwardCost * (t.Y.Samples + 2*t.depth)
	rows := 0
	for _, stack := range stacks {
		rows += int(stack.end_y - stack.y)
	}
	lowest := max(t.depth, rows/max(resident, len(stacks))) // any lower would make too many
	for height := lowest; ; height += 1 + height/32 {
		strips := t.cut(stacks, height)
		if len(strips) <= max(resident, len(stacks)) || height > tallest {
			slices.SortStableFunc(strips, func(a, b C.Strip) int { return int(a.y - b.y) })
			return strips
		}
	}
}

// isAwkward reports whether a strip meets a mirror, or a seam that falls within the samples of one thread.
func (t *tiling) isAwkward(s C.Strip) bool {
	left := int(s.x) < t.depth
	right := int(s.x)+t.stripWidth()+t.depth > t.X.Samples
	bottom := int(s.y) < t.depth
	top := int(s.end_y)+t.depth > t.Y.Samples
	seam := (left || right) && t.X.Low == backend.Wrapped && t.X.Samples%stripSamples != 0
	mirrorX := left && t.X.Low == backend.Mirrored || right && t.X.High == backend.Mirrored
	mirrorY := bottom && t.Y.Low == backend.Mirrored || top && t.Y.High == backend.Mirrored
	return seam || mirrorX || mirrorY
}

// cut divides stacks into strips of a height, or into lower ones where they are awkward.
func (t *tiling) cut(stacks []C.Strip, height int) []C.Strip {
	halo := 2 * t.depth
	awkwardHeight := max(t.depth, (height+halo)/awkwardCost-halo)
	var strips []C.Strip
	for _, stack := range stacks {
		for s := stack; s.y < stack.end_y; s.y = s.end_y {
			s.end_y = min(s.y+C.int(height), stack.end_y)
			if t.isAwkward(s) {
				s.end_y = min(s.y+C.int(awkwardHeight), stack.end_y)
			}
			s.awkward = flag(t.isAwkward(s))
			strips = append(strips, s)
		}
	}
	return strips
}
