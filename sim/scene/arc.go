package scene

import (
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// arcPieces is the number of straight pieces in a whole turn, which stray from the circle by 5e-6 of its radius.
const arcPieces = 1024

// Arc is a bar that is bent round a centre. It runs anticlockwise from its first angle to its second.
type Arc struct {
	At     field.Point
	Radius float64    // of its middle line
	Angles [2]float64 // in degrees from the x axis
	Width  float64
}

// Name returns "arc".
func (*Arc) Name() string { return "arc" }

func (a *Arc) properties() []Property {
	return []Property{
		position("at", "Centre", &a.At),
		{Key: "radius", Label: "Radius", Unit: "m", Value: &a.Radius, Required: true, Rule: Positive},
		{Key: "angles", Label: "Angles", Unit: "°", Value: Pair{&a.Angles[0], &a.Angles[1]}, Required: true},
		width(&a.Width),
	}
}

// Sweep returns the angle that the arc covers, in degrees. From 300 to 60 it is 120.
func (a *Arc) Sweep() float64 {
	const rounding = 1e-9
	sweep := a.Angles[1] - a.Angles[0]
	switch {
	case math.Abs(sweep-360) < rounding:
		return 360
	case sweep < 0:
		return sweep + 360
	}
	return sweep
}

// Point returns the point of the middle line that lies a share t of the way along it.
func (a *Arc) Point(t float64) field.Point { return a.pointAt(t, a.Radius) }

func (a *Arc) pointAt(t, radius float64) field.Point {
	return a.At.Add(direction(a.Angles[0] + t*a.Sweep()).Scale(radius))
}

// direction returns the unit vector at an angle in degrees. It is exact at right angles, so an arc can end on an axis.
func direction(degrees float64) field.Point {
	degrees = math.Mod(degrees, 360)
	quarters := math.Round(degrees / 90)
	sin, cos := math.Sincos((degrees - 90*quarters) * math.Pi / 180)
	d := field.Point{X: cos, Y: sin}
	for range int(quarters+4) % 4 {
		d = normal(d)
	}
	return d
}

func (a *Arc) check() error {
	if a.Sweep() <= 0 || a.Sweep() > 360 {
		const format = "arc.angles is [%g, %g], and must cover more than 0 and at most 360 degrees, as [0, 90] does"
		return fmt.Errorf(format, a.Angles[0], a.Angles[1])
	}
	return nil
}

func (a *Arc) figure() geometry.Figure {
	const fewest = 32
	pieces := min(max(int(math.Ceil(arcPieces*a.Sweep()/360)), fewest), arcPieces)
	edge := func(radius float64) []field.Point {
		points := make([]field.Point, pieces+1)
		for k := range points {
			points[k] = a.pointAt(float64(k)/float64(pieces), radius)
		}
		return points
	}
	outer := edge(a.Radius + a.Width/2)
	inner := edge(a.Radius - a.Width/2)
	whole := a.Sweep() == 360
	solid := a.Width >= 2*a.Radius
	switch {
	case whole && solid:
		disc := Circle{At: a.At, Radius: a.Radius + a.Width/2}
		return disc.figure()
	case solid:
		return polygons(append(outer, a.At))
	case whole && a.Width > 0:
		return geometry.Figure{Polygons: [][]field.Point{outer[:pieces], inner[:pieces]}, Together: true}
	}
	slices.Reverse(inner)
	return polygons(slices.Concat(outer, inner))
}

func (a *Arc) handles() []Handle {
	dragEnd := func(end int) func(field.Point) {
		return func(to field.Point) {
			d := to.Sub(a.At)
			a.Angles[end] = math.Atan2(d.Y, d.X) * 180 / math.Pi
			// Whole turns are taken out, so that the second angle is the higher.
			turns := math.Ceil((a.Angles[1]-a.Angles[0])/360) - 1
			a.Angles[end] += 360 * turns * float64(1-2*end)
		}
	}
	dragMiddle := func(to field.Point) { a.Radius = to.Sub(a.At).Norm() }
	return []Handle{
		{At: a.Point(0), Drag: dragEnd(0)},
		{At: a.Point(1), Drag: dragEnd(1)},
		{At: a.Point(0.5), Drag: dragMiddle},
	}
}
