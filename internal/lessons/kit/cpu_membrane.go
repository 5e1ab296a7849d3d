package kit

import (
	"math"
	"math/rand/v2"
)

// Tiles returns the number of blocks along the side of a membrane.
func Tiles(cells int) int { return (cells + Tile - 1) / Tile }

// stepTile does one step of one block.
func stepTile[T Float](l Launch, tile int, u, past []T) {
	pitch, k := l.N+1, T(l.Scalar)
	x, y := tile%Tiles(l.N)*Tile, tile/Tiles(l.N)*Tile
	wide, fused := l.Kernel == StepWide, l.Kernel == StepFused
	for j := max(y, 1); j < min(y+Tile, l.N); j++ {
		for at := j*pitch + max(x, 1); at < j*pitch+min(x+Tile, l.N); at++ {
			east, west, north, south := u[at+1], u[at-1], u[at+pitch], u[at-pitch]
			lap, coast := east+west+north+south-4*u[at], 2*u[at]-past[at]
			switch {
			case wide:
				lap := float64(east) + float64(west) + float64(north) + float64(south) - 4*float64(u[at])
				past[at] = T(2*float64(u[at]) - float64(past[at]) + float64(float64(k)*lap))
			case fused:
				past[at] = T(math.FMA(float64(k), float64(lap), float64(coast)))
			default:
				past[at] = coast + T(k*lap)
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
		if b.step++; b.step >= l.M {
			*b, waiting = waiting[len(waiting)-1], waiting[:len(waiting)-1]
		}
	}
}
