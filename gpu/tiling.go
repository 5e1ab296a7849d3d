//go:build cuda

package gpu

// #include "../kernels/arguments.h"
import "C"

import (
	"cmp"
	"image"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
	"fieldlab/sim/field"
)

// tiling divides a membrane between the fast kernel, strips.cu, and the general one, tiles.cu.
// Uniform tiles of one material are stacked into strips.
type tiling struct {
	*offload.Tiling
	block image.Point // the threads of a tile
}

// capacity is how many strips, or else tiles, a GPU works on at once.
type capacity struct{ strips, tiles int }

const (
	// awkwardCost is how much longer a row takes in an awkward strip.
	awkwardCost = 2
	// stripSamples is how many neighbouring samples a thread of a strip holds.
	stripSamples = C.STRIP_SPAN / 32
)

func newTiling(layout backend.MembraneLayout, p field.Precision) *tiling {
	depth := C.DEPTH_FLOAT64
	span := C.TILE_SPAN_FLOAT64
	warps := C.TILE_WARPS_FLOAT64
	if p == field.Float32 {
		depth = C.DEPTH_FLOAT32
		span = C.TILE_SPAN_FLOAT32
		warps = C.TILE_WARPS_FLOAT32
	}
	size := image.Pt(C.STRIP_SPAN-2*depth, span-2*depth)
	return &tiling{offload.NewTiling(layout, depth, size), image.Pt(32, warps)}
}

// plan returns the strips and tiles that cover a membrane whose tiles have these materials, the slowest first.
// It returns neither if tiles had better do it all: on a small grid, a few more cost less than a second launch.
func (t *tiling) plan(materials []int, room capacity) ([]C.Strip, []C.Tile) {
	var stacks []C.Strip
	var tiles []C.Tile
	for x := range t.Count.X {
		left := C.int(x * t.Size.X)
		below := offload.Mixed
		for y := range t.Count.Y {
			material := materials[y*t.Count.X+x]
			bottom := C.int(y * t.Size.Y)
			top := C.int(min((y+1)*t.Size.Y, t.Y.Samples))
			switch material {
			case offload.Mixed:
				tiles = append(tiles, C.Tile{left, bottom})
			case below:
				stacks[len(stacks)-1].end_y = top
			default:
				stacks = append(stacks, C.Strip{x: left, y: bottom, end_y: top, material: C.int(material)})
			}
			below = material
		}
	}
	if len(tiles) > 0 && len(materials)-len(tiles) <= room.tiles {
		return nil, nil
	}
	slices.SortStableFunc(tiles, func(a, b C.Tile) int { return t.absorbing(b) - t.absorbing(a) })
	return t.balance(stacks, room.strips), tiles
}

// absorbing returns how many of the samples that a tile reads lie in an absorber. The more, the longer it takes.
func (t *tiling) absorbing(tile C.Tile) int {
	corner := image.Pt(int(tile.x), int(tile.y))
	read := image.Rectangle{corner, corner.Add(t.Size)}.Inset(-t.Depth).Intersect(t.Bounds())
	inside := read.Intersect(t.Domain())
	return read.Dx()*read.Dy() - inside.Dx()*inside.Dy()
}

// balance cuts stacks into strips of about equal cost, and puts the dearest first.
//
// They are as low as they can be while the GPU can still take them all at once, since any more would wait for
// a second round. Where walls leave many short stacks that would make them too tall, so then the short ones
// do wait, and fill the gaps.
func (t *tiling) balance(stacks []C.Strip, resident int) []C.Strip {
	const patience = 1.15 // the most that a strip may cost, in fair shares
	halo := 2 * t.Depth
	height := max(t.Depth, t.totalCost(stacks)/resident-halo)
	strips := t.cut(stacks, height)
	for len(strips) > resident && float64((height+halo)*resident) < patience*float64(t.totalCost(strips)) {
		height += 1 + height/32
		strips = t.cut(stacks, height)
	}
	slices.SortFunc(strips, func(a, b C.Strip) int {
		return cmp.Or(t.cost(b)-t.cost(a), int(a.y-b.y), int(a.x-b.x))
	})
	return strips
}

// cost returns how long a strip takes, in rows of a plain one.
func (t *tiling) cost(s C.Strip) int {
	rows := int(s.end_y-s.y) + 2*t.Depth
	if s.awkward != 0 {
		return awkwardCost * rows
	}
	return rows
}

func (t *tiling) totalCost(strips []C.Strip) int {
	total := 0
	for _, s := range strips {
		total += t.cost(s)
	}
	return total
}

// isAwkward reports whether a strip meets a mirror, or a seam that falls within the samples of one thread.
func (t *tiling) isAwkward(s C.Strip) bool {
	left := int(s.x) < t.Depth
	right := int(s.x)+t.Size.X+t.Depth > t.X.Samples
	bottom := int(s.y) < t.Depth
	top := int(s.end_y)+t.Depth > t.Y.Samples
	seam := (left || right) && t.X.Low == backend.Wrapped && t.X.Samples%stripSamples != 0
	mirrorX := left && t.X.Low == backend.Mirrored || right && t.X.High == backend.Mirrored
	mirrorY := bottom && t.Y.Low == backend.Mirrored || top && t.Y.High == backend.Mirrored
	return seam || mirrorX || mirrorY
}

// cut divides stacks into strips of a height, or into lower ones where they are awkward.
func (t *tiling) cut(stacks []C.Strip, height int) []C.Strip {
	halo := 2 * t.Depth
	awkwardHeight := max(t.Depth, (height+halo)/awkwardCost-halo)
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
