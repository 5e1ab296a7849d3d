package particles

import (
	"math"

	"fieldlab/internal/poisson"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
)

// gridField interpolates a potential by a cubic in x and y for each cell, which matches the value and the slopes at
// the corners. The slopes are differences of fourth order, except near a surface: see [surfaces].
type gridField struct {
	*tiles
	grid     field.Grid
	surfaces *surfaces // or nil
}

// OnGrid returns the field of a potential that is on a device, which must not change while the field is in use.
// The reader is nil if there is no conductor or dielectric. If it is mirrored, its left side is an axis.
func OnGrid(potential sampled.Field, reader *poisson.Reader, mirrored bool) Field {
	g := &gridField{grid: potential.Grid}
	mark := func(*tile, int, int) {}
	if reader != nil {
		g.surfaces = newSurfaces(g, *reader)
		mark = g.surfaces.mark
	}
	g.tiles = newTiles(potential, mirrored, mark)
	return g
}

// At implements [Field]. Beyond a side that does not repeat, the last cell goes on.
func (g *gridField) At(p field.Point) (float64, field.Point) {
	i, u := locate(g.grid.X, p.X)
	j, v := locate(g.grid.Y, p.Y)
	t, corner := g.holding(i, j)
	if t.rough[j%tileCells]>>(i%tileCells)&1 != 0 {
		if potential, e, ok := g.surfaces.at(i, j, u, v); ok {
			return potential, e
		}
	}
	alongX, slopeX := sampleWeights(u)
	alongY, slopeY := sampleWeights(v)
	base := t.samples[corner] // without which a large potential would round its differences
	var potential, byX, byY float64
	for row := range alongY {
		f := t.samples[corner+(row-before)*tileSamples-before:][:len(alongX)]
		var value, slope float64
		for k, sample := range f {
			value += alongX[k] * (sample - base)
			slope += slopeX[k] * (sample - base)
		}
		potential += alongY[row] * value
		byX += alongY[row] * slope
		byY += slopeY[row] * value
	}
	return base + potential, field.Point{X: byX, Y: byY}.Scale(-1 / g.grid.X.Step)
}

// locate returns the cell that holds a position, or the nearest one, and how far through the cell that lies.
func locate(a field.Axis, x float64) (cell int, share float64) {
	cells := float64(a.Cells())
	s := (x - a.Origin) / a.Step
	if a.Periodic {
		s -= cells * math.Floor(s/cells)
	}
	switch {
	case !(s > 0):
		return 0, s
	case s >= cells:
		return a.Cells() - 1, s - (cells - 1)
	}
	return int(s), s - float64(int(s))
}

// hermite returns the weights of the values at 0 and 1, and of the slopes there, in a cubic at t and in its slope.
func hermite(t float64) (value, slope [4]float64) {
	rest := 1 - t
	rise := t * t * (3 - 2*t)
	value = [4]float64{1 - rise, rise, t * rest * rest, -t * t * rest}
	slope = [4]float64{-6 * t * rest, 6 * t * rest, rest * (1 - 3*t), t * (3*t - 2)}
	return value, slope
}

// The difference of fourth order is near·(f₁ − f₋₁) − far·(f₂ − f₋₂).
const near, far = 8.0 / 12, 1.0 / 12

// sampleWeights is [hermite] for six samples in a row, whose differences are the slopes.
func sampleWeights(t float64) (value, slope [6]float64) {
	v, s := hermite(t)
	return spread(&v), spread(&s)
}

func spread(h *[4]float64) [6]float64 {
	return [6]float64{
		far * h[2], far*h[3] - near*h[2], h[0] - near*h[3], h[1] + near*h[2], near*h[3] - far*h[2], -far * h[3],
	}
}

// node is the potential at a corner of a cell, with its derivatives by lengths in cells.
type node struct {
	value float64
	slope field.Point
	twist float64 // ∂²φ/∂x∂y, or NaN if it is not known
}

// differences returns the node at a corner of cell (i, j), from the samples alone.
func (g *gridField) differences(i, j, corner int) node {
	t, k := g.holding(i, j)
	k += corner/2*tileSamples + corner%2
	along := func(k, step int) float64 {
		f := &t.samples
		return near*(f[k+step]-f[k-step]) - far*(f[k+2*step]-f[k-2*step])
	}
	across := func(rows int) float64 { return along(k+rows*tileSamples, 1) - along(k-rows*tileSamples, 1) }
	return node{
		value: t.samples[k],
		slope: field.Point{X: along(k, 1), Y: along(k, tileSamples)},
		twist: near*across(1) - far*across(2),
	}
}
