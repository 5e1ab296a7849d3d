package geometry_test

import (
	"math/rand/v2"
	"testing"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

func TestMirroredFigureHoldsThePointsWhoseRadiusTheFigureHolds(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	point := func() field.Point { return field.Point{X: 2*r.Float64() - 0.7, Y: r.Float64()} }
	for trial := range 300 {
		f := geometry.Figure{Outside: trial%5 == 0}
		switch trial % 3 {
		case 0:
			f.Polygons = [][]field.Point{{point(), point(), point(), point(), point(), {Y: 0.5}}}
		case 1:
			f.Polygons = [][]field.Point{geometry.Stroke(point(), point(), 0.2), geometry.Stroke(point(), point(), 0.3)}
		default:
			f.Ellipses = []geometry.Ellipse{{Centre: point(), U: point().Scale(0.4), V: point().Scale(0.4)}}
		}
		both := f.Mirrored()
		for range 40 {
			p := point()
			folded := geometry.Folded(p)
			if both.Contains(p) != f.Contains(folded) && f.Distance(folded) > 1e-3 {
				t.Fatalf("%v, mirrored, is wrong at %v", f, p)
			}
		}
	}
}
