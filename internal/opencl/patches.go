package opencl

import (
	"image"

	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
)

const (
	depth = 8 // the most steps in a launch, and so the width of a halo
	// A tile and its halo just fit in local memory. A patch is 2 × 2 tiles, which with a halo are the 64 × 64 samples
	// that a group holds in its registers.
	tileSize = 24
)

// A patch and a tile are given by their first sample.
type (
	patch struct{ x, y, material int32 }
	tile  struct{ x, y int32 }
)

// plan divides a membrane under a drive between the fast kernel, patches.cl, and the general one, tiles.cl.
func plan(t *offload.Tiling, drive backend.Drive) (patches []patch, tiles []tile) {
	materials := t.MaterialsUnder(drive)
	for y := 0; y < t.Count.Y; y += 2 {
		for x := 0; x < t.Count.X; x += 2 {
			material := patchMaterial(t, materials, x, y)
			if material != offload.Mixed {
				patches = append(patches, patch{int32(x * tileSize), int32(y * tileSize), int32(material)})
				continue
			}
			for j := y; j < min(y+2, t.Count.Y); j++ {
				for i := x; i < min(x+2, t.Count.X); i++ {
					tiles = append(tiles, tile{int32(i * tileSize), int32(j * tileSize)})
				}
			}
		}
	}
	return patches, tiles
}

// patchMaterial returns the one material of the patch that starts with a tile, or Mixed if it has several, or its halo
// passes a side.
func patchMaterial(t *offload.Tiling, materials []int, x, y int) int {
	reach := image.Rect(x*tileSize, y*tileSize, (x+2)*tileSize, (y+2)*tileSize).Inset(-depth)
	if !reach.In(t.Bounds()) {
		return offload.Mixed
	}
	lower := materials[y*t.Count.X+x:]
	upper := lower[t.Count.X:]
	if lower[1] != lower[0] || upper[0] != lower[0] || upper[1] != lower[0] {
		return offload.Mixed
	}
	return lower[0]
}
