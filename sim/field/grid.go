// Package field holds samples on a regular 2-D grid, with their extent and unit.
package field

import (
	"fmt"
	"math"
)

// Point is a position or a vector in the plane.
type Point struct{ X, Y float64 }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p − q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns s·p.
func (p Point) Scale(s float64) Point { return Point{s * p.X, s * p.Y} }

// Dot returns the scalar product of p and q.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Norm returns the length of p.
func (p Point) Norm() float64 { return math.Hypot(p.X, p.Y) }

// Box is a rectangle whose sides run along the axes.
type Box struct{ Min, Max Point }

// Size returns the width and height of b.
func (b Box) Size() Point { return b.Max.Sub(b.Min) }

// Centre returns the middle of b.
func (b Box) Centre() Point { return b.Min.Add(b.Size().Scale(0.5)) }

// Contains reports whether p lies inside b or on its outline.
func (b Box) Contains(p Point) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y
}

// Axis places N samples at Origin + i·Step. On a periodic axis, sample N is sample 0 again.
type Axis struct {
	Origin, Step float64
	N            int
	Periodic     bool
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

// Locate returns the samples on either side of x, and how far x lies from the first to the second.
// It reports false beyond the ends of an axis that is not periodic.
func (a Axis) Locate(x float64) (lo, hi int, t float64, ok bool) {
	// A position meant to be on a sample may miss it by its own rounding.
	slack := 1e-9 + 0x1p-50*math.Abs(x/a.Step)
	s, cells := (x-a.Origin)/a.Step, float64(a.Cells())
	if nearest := math.Round(s); math.Abs(s-nearest) <= slack {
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
	n := g.X.N
	return Stencil{[4]int{j0*n + i0, j0*n + i1, j1*n + i0, j1*n + i1}, tx, ty}, okX && okY
}

// Blend interpolates bilinearly between the values of the stencil's four samples.
func (s Stencil) Blend(v [4]float64) float64 {
	return mix(mix(v[0], v[1], s.TX), mix(v[2], v[3], s.TX), s.TY)
}

func mix(a, b, t float64) float64 {
	if t == 0 || a == b {
		return a
	}
	return float64((1-t)*a) + float64(t*b)
}

// Spanning returns the axis of n ≥ 2 samples whose first and last lie at the given positions.
func Spanning(first, last float64, n int) Axis {
	return Axis{Origin: first, Step: (last - first) / float64(n-1), N: n}
}

// String returns the point as (x, y).
func (p Point) String() string { return fmt.Sprintf("(%g, %g)", p.X, p.Y) }
