//nolint:unconvert // converting a product rounds it, so that it cannot be fused with a sum
package kit

import (
	"math"
	"math/rand/v2"
)

// Tiles returns the number of blocks along each axis of a membrane.
func Tiles(cells int) int { return (cells + Tile - 1) / Tile }

// stepTile does one step of one block.
func stepTile[T Float](l Launch, tile int, u, past []T) {
	pitch := l.N + 1
	k := T(l.Scalar)
	x := tile % Tiles(l.N) * Tile
	y := tile / Tiles(l.N) * Tile
	n := min(x+Tile, l.N) - max(x, 1)
	for j := max(y, 1); j < min(y+Tile, l.N); j++ {
		at := j*pitch + max(x, 1)
		east, west := u[at+1:][:n], u[at-1:][:n]
		north, south := u[at+pitch:][:n], u[at-pitch:][:n]
		row := past[at:][:n]
		switch l.Kernel {
		case StepWide:
			for i, here := range u[at:][:n] {
				lap := float64(east[i]) + float64(west[i]) + float64(north[i]) + float64(south[i]) - 4*float64(here)
				row[i] = T(2*float64(here) - float64(row[i]) + float64(float64(k)*lap))
			}
		case StepFused:
			for i, here := range u[at:][:n] {
				lap := east[i] + west[i] + north[i] + south[i] - 4*here
				row[i] = T(math.FMA(float64(k), float64(lap), float64(2*here-row[i])))
			}
		default:
			for i, here := range u[at:][:n] {
				lap := east[i] + west[i] + north[i] + south[i] - 4*here
				row[i] = 2*here - row[i] + T(k*lap)
			}
		}
	}
}

// race stands in for a GPU's scheduler: at each turn, an unfinished block chosen at random takes its next step.
// The order is seeded afresh each time. One goroutine does it all, so Go itself has no data race.
func race[T Float](p processor, l Launch) {
	type block struct{ tile, step int }
	waiting := make([]block, l.Threads/l.Block)
	for tile := range waiting {
		waiting[tile].tile = tile
	}
	levels := [2][]T{view[T](l.In), view[T](l.Out)}
	for len(waiting) > 0 && p.Err() == nil {
		b := &waiting[rand.IntN(len(waiting))]
		stepTile(l, b.tile, levels[b.step%2], levels[1-b.step%2])
		b.step++
		if b.step >= l.M {
			last := len(waiting) - 1
			*b = waiting[last]
			waiting = waiting[:last]
		}
	}
}
