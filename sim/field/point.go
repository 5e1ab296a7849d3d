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

// String returns the point as (x, y).
func (p Point) String() string { return fmt.Sprintf("(%g, %g)", p.X, p.Y) }

// Box is a rectangle whose edges run along the axes.
type Box struct{ Min, Max Point }

// Size returns the width and height of b.
func (b Box) Size() Point { return b.Max.Sub(b.Min) }

// Centre returns the middle of b.
func (b Box) Centre() Point { return b.Min.Add(b.Size().Scale(0.5)) }

// Contains reports whether p lies inside b or on its outline.
func (b Box) Contains(p Point) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y
}
