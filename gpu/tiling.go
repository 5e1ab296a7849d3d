//go:build cuda

package gpu

// #include "../kernels/arguments.h"
import "C"

import (
	"image"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
	"fieldlab/sim/field"
)

// tiling divides a membrane between the fast kernel, strips.cu, and the general one, tiles.cu.
//
// A row of tiles as wide as a strip is a patch, and patches of one material are stacked into strips.
// The general kernel runs second, and overwrites the tiles that differ from their patch.
type tiling struct{ *offload.Tiling }

const (
	// awkwardCost is how much longer a row takes in an awkward strip.
	awkwardCost = 2
	// stripSamples is how many neighbouring samples a thread of a strip holds.
	stripSamples = C.STRIP_SPAN / 32
)

func newTiling(layout backend.MembraneLayout, p field.Precision) *tiling {
	depth := C.DEPTH_FLOAT64
	if p == field.Float32 {
		depth = C.DEPTH_FLOAT32
	}
	size := image.Pt((C.STRIP_SPAN-2*depth)/C.TILES_PER_STRIP, C.TILE_HEIGHT)
	return &tiling{offload.NewTiling(layout, depth, size)}
}

func (t *tiling) stripWidth() int { return C.STRIP_SPAN - 2*t.Depth }

// plan returns the strips and tiles that cover the membrane under a drive.
func (t *tiling) plan(drive backend.Drive, resident int) ([]C.Strip, []C.Tile) {
	materials := t.MaterialsUnder(drive)
	var stacks []C.Strip
	var tiles []C.Tile
	for first := 0; first < t.Count.X; first += C.TILES_PER_STRIP {
		below := offload.Mixed
		for y := range t.Count.Y {
			patch := materials[y*t.Count.X:][first:min(first+C.TILES_PER_STRIP, t.Count.X)]
			material := commonest(patch)
			bottom := C.int(y * t.Size.Y)
			top := C.int(min((y+1)*t.Size.Y, t.Y.Samples))
			for k, own := range patch {
				if own == offload.Mixed || own != material {
					tiles = append(tiles, C.Tile{C.int((first + k) * t.Size.X), bottom})
				}
			}
			if material != offload.Mixed && material == below {
				stacks[len(stacks)-1].end_y = top
			} else if material != offload.Mixed {
				left := C.int(first * t.Size.X)
				stacks = append(stacks, C.Strip{x: left, y: bottom, end_y: top, material: C.int(material)})
			}
			below = material
		}
	}
	return t.balance(stacks, resident), tiles
}

// commonest returns the material that most tiles of a patch have, or offload.Mixed if none is uniform.
func commonest(patch []int) int {
	best, most := offload.Mixed, 0
	for _, material := range patch {
		count := 0
		for _, other := range patch {
			if other == material {
				count++
			}
		}
		if material != offload.Mixed && count > most {
			best, most = material, count
		}
	}
	return best
}

// balance cuts stacks into strips of about equal cost, as short as they can be while the GPU can still
// take them all at once. Any more would wait for a second round, and each cut costs two halos.
func (t *tiling) balance(stacks []C.Strip, resident int) []C.Strip {
	tallest := awkwardCost * (t.Y.Samples + 2*t.Depth)
	rows := 0
	for _, stack := range stacks {
		rows += int(stack.end_y - stack.y)
	}
	lowest := max(t.Depth, rows/max(resident, len(stacks))) // any lower would make too many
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
	left := int(s.x) < t.Depth
	right := int(s.x)+t.stripWidth()+t.Depth > t.X.Samples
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
