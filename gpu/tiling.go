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
// The unit is a patch, one strip wide and one tile high. Patches that are uniform, halo included,
// are stacked into strips. Each of the others becomes a few tiles.
type tiling struct {
	backend.MembraneLayout
	depth   int
	size    image.Point // of a patch, in samples
	count   image.Point // of patches
	uniform []int       // the material of each patch, or mixed
}

const (
	mixed = -1
	// edgeCost is how much longer a row takes in a strip that reaches past the array.
	edgeCost = 1.5
)

func newTiling(layout backend.MembraneLayout, p field.Precision) *tiling {
	t := &tiling{MembraneLayout: layout, depth: C.DEPTH_FLOAT64}
	if p == field.Float32 {
		t.depth = C.DEPTH_FLOAT32
	}
	t.size = image.Pt(C.STRIP_SPAN-2*t.depth, C.TILE_HEIGHT)
	t.count = image.Pt(ceilDiv(t.X.Samples, t.size.X), ceilDiv(t.Y.Samples, t.size.Y))
	t.uniform = make([]int, t.count.X*t.count.Y)
	return t
}

func (t *tiling) tileWidth() int { return t.size.X / C.TILES_PER_STRIP }

func (t *tiling) allTiles() image.Point {
	return image.Pt(ceilDiv(t.X.Samples, t.tileWidth()), t.count.Y)
}

// reach returns the samples along an axis that patch k reads.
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

// classify looks again at the patches that read any of a region.
func (t *tiling) classify(table []backend.Material, index []uint16, region image.Rectangle) {
	within := func(lo, hi int) func(int) bool { return func(i int) bool { return i >= lo && i < hi } }
	absorbs := func(a *backend.MembraneAxis) func(int) bool { return func(i int) bool { return a.Layer(i) >= 0 } }
	parallel.For(t.count.X, func(x int) {
		columns := t.reach(t.X, x, t.size.X)
		if !slices.ContainsFunc(columns, within(region.Min.X, region.Max.X)) {
			return
		}
		absorbing := slices.ContainsFunc(columns, absorbs(&t.X))
		for y := range t.count.Y {
			rows := t.reach(t.Y, y, t.size.Y)
			if !slices.ContainsFunc(rows, within(region.Min.Y, region.Max.Y)) {
				continue
			}
			material := t.soleMaterial(index, columns, rows)
			if absorbing || slices.ContainsFunc(rows, absorbs(&t.Y)) || material != mixed && table[material].Centre != 4 {
				material = mixed
			}
			t.uniform[y*t.count.X+x] = material
		}
	})
}

func (t *tiling) soleMaterial(index []uint16, columns, rows []int) int {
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

// readers returns, for each sample along an axis, the patches that read it.
func (t *tiling) readers(a backend.MembraneAxis, count, size int) [][]int {
	patches := make([][]int, a.Samples)
	for k := range count {
		for _, i := range t.reach(a, k, size) {
			patches[i] = append(patches[i], k)
		}
	}
	return patches
}

// plan returns the strips and tiles that cover the membrane under a drive.
func (t *tiling) plan(drive backend.Drive, resident int) ([]C.Strip, []C.Tile) {
	materials, nx := slices.Clone(t.uniform), t.X.Samples
	columns, rows := t.readers(t.X, t.count.X, t.size.X), t.readers(t.Y, t.count.Y, t.size.Y)
	for _, tap := range drive.Taps {
		for _, y := range rows[int(tap.Sample)/nx] {
			for _, x := range columns[int(tap.Sample)%nx] {
				materials[y*t.count.X+x] = mixed
			}
		}
	}
	for _, probe := range drive.Probes {
		materials[int(probe)/nx/t.size.Y*t.count.X+int(probe)%nx/t.size.X] = mixed
	}
	var stacks []C.Strip
	var tiles []C.Tile
	for x := range t.count.X {
		for y := range t.count.Y {
			material, left, bottom := materials[y*t.count.X+x], x*t.size.X, y*t.size.Y
			top := C.int(min(bottom+t.size.Y, t.Y.Samples))
			switch {
			case material == mixed:
				for i := left; i < min(left+t.size.X, nx); i += t.tileWidth() {
					tiles = append(tiles, C.Tile{C.int(i), C.int(bottom)})
				}
			case y > 0 && materials[(y-1)*t.count.X+x] == material:
				stacks[len(stacks)-1].end_y = top
			default:
				stacks = append(stacks, C.Strip{C.int(left), C.int(bottom), top, C.int(material)})
			}
		}
	}
	return t.balance(stacks, resident), tiles
}

// balance cuts stacks into strips of about equal cost, as short as they can be while the GPU can still
// take them all at once. Any more would wait for a second round, and each cut costs two halos.
func (t *tiling) balance(stacks []C.Strip, resident int) []C.Strip {
	for height := 2 * t.depth; ; height += 1 + height/32 {
		if strips := t.cut(stacks, height); len(strips) <= max(resident, len(stacks)) || height > t.Y.Samples {
			slices.SortStableFunc(strips, func(a, b C.Strip) int { return int(a.y - b.y) })
			return strips
		}
	}
}

func (t *tiling) cut(stacks []C.Strip, height int) []C.Strip {
	halo, depth := 2*t.depth, C.int(t.depth)
	edgeHeight := max(t.depth, int(float64(height+halo)/edgeCost)-halo)
	var strips []C.Strip
	for _, stack := range stacks {
		beside := stack.x < depth || int(stack.x)+t.size.X+t.depth > t.X.Samples
		// The strip at the top of the array is an edge strip, so it is cut off first.
		end := stack.end_y
		if int(end+depth) > t.Y.Samples && int(end-stack.y) > edgeHeight {
			end -= C.int(edgeHeight)
			strips = append(strips, C.Strip{stack.x, end, stack.end_y, stack.material})
		}
		for y := stack.y; y < end; {
			rows := height
			if beside || y < depth {
				rows = edgeHeight
			}
			strips = append(strips, C.Strip{stack.x, y, min(y+C.int(rows), end), stack.material})
			y += C.int(rows)
		}
	}
	return strips
}
