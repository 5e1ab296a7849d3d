// Package field holds samples on a regular 2-D grid, with their extent and unit.
package field

import "math"

// Axis places N samples at Origin + i·Step. On a periodic axis, sample N is sample 0 again.
type Axis struct {
	Origin, Step float64
	N            int
	Periodic     bool
}

// Spanning returns the axis of n ≥ 2 samples whose first and last lie at two positions.
func Spanning(first, last float64, n int) Axis {
	return Axis{Origin: first, Step: (last - first) / float64(n-1), N: n}
}

// At returns the position of sample i.
func (a Axis) At(i int) float64 { return a.Origin + float64(float64(i)*a.Step) }

// Cells returns the number of intervals that the axis spans.
func (a Axis) Cells() int {
	if a.Periodic {
		return a.N
	}
	return a.N - 1
}

// End returns the position at which the last cell ends.
func (a Axis) End() float64 { return a.At(a.Cells()) }

// Weight returns the share of a cell that sample i stands for: ½ on an edge, and otherwise 1.
func (a Axis) Weight(i int) float64 {
	if !a.Periodic && (i == 0 || i == a.N-1) {
		return 0.5
	}
	return 1
}

// Locate returns the samples before and after x, and how far x lies from the first to the second.
// It reports false beyond the ends of an axis that is not periodic.
func (a Axis) Locate(x float64) (lo, hi int, t float64, ok bool) {
	// A position meant to be on a sample may miss it by its own rounding.
	slack := 1e-9 + 0x1p-50*math.Abs(x/a.Step)
	cells := float64(a.Cells())
	s := (x - a.Origin) / a.Step
	nearest := math.Round(s)
	if math.Abs(s-nearest) <= slack {
		s = nearest
	}
	if a.Periodic {
		s -= cells * math.Floor(s/cells)
	}
	if !(s >= 0 && s <= cells) {
		return 0, 0, 0, false
	}
	lo = int(s)
	t = s - float64(lo)
	if t == 0 {
		return lo % a.N, lo % a.N, 0, true
	}
	return lo, (lo + 1) % a.N, t, true
}

// Grid is a regular lattice of samples. Sample (i, j) has the index j·X.N + i, so row 0 is the lowest y.
type Grid struct{ X, Y Axis }

// Len returns the number of samples.
func (g Grid) Len() int { return g.X.N * g.Y.N }

// At returns the position of sample (i, j).
func (g Grid) At(i, j int) Point { return Point{g.X.At(i), g.Y.At(j)} }

// Bounds returns the region that the cells cover.
func (g Grid) Bounds() Box { return Box{g.At(0, 0), Point{g.X.End(), g.Y.End()}} }

// Stencil names the four samples round a point, and where the point lies among them.
type Stencil struct {
	Index  [4]int // lower left, lower right, upper left, upper right
	TX, TY float64
}

// Stencil returns the samples that interpolate at p, or false if p is outside the grid.
func (g Grid) Stencil(p Point) (Stencil, bool) {
	i0, i1, tx, okX := g.X.Locate(p.X)
	j0, j1, ty, okY := g.Y.Locate(p.Y)
	lower, upper := j0*g.X.N, j1*g.X.N
	corners := [4]int{lower + i0, lower + i1, upper + i0, upper + i1}
	return Stencil{Index: corners, TX: tx, TY: ty}, okX && okY
}

// Blend interpolates bilinearly between the values of the stencil's four samples.
func (s Stencil) Blend(v [4]float64) float64 {
	return mix(mix(v[0], v[1], s.TX), mix(v[2], v[3], s.TX), s.TY)
}

// mix returns (1 − t)·a + t·b. The conversions stop the compiler from fusing a multiply and an add.
func mix(a, b, t float64) float64 {
	if t == 0 || a == b {
		return a
	}
	return float64((1-t)*a) + float64(t*b)
}
