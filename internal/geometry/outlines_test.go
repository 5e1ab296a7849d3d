package geometry

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

func disc(x, y, r float64) Figure {
	return Figure{Ellipses: []Ellipse{{pt(x, y), pt(r, 0), pt(0, r)}}}
}

func TestFiguresContinueAcrossPeriodicSides(t *testing.T) {
	axis := field.Axis{Step: 1.0 / 64, N: 64, Periodic: true}
	torus := field.Grid{X: axis, Y: axis}
	want := count(disc(0.5, 0.5, 0.21).Raster(torus))
	for _, centre := range []field.Point{pt(0, 0), pt(1, 0.5), pt(-7.125, 3.875)} {
		check.Near(t, centre.String(), count(disc(centre.X, centre.Y, 0.21).Wrapped(torus).Raster(torus)), want, 0)
	}
	hole := disc(0, 0, 0.21)
	hole.Outside = true
	for name, stays := range map[string]Figure{"an outside": hole, "a long figure": disc(0, 0, 0.51)} {
		check.Near(t, name, count(stays.Wrapped(torus).Raster(torus)), count(stays.Raster(torus)), 0)
	}
}

func TestEdgesOfAVastCircleAreFewAndClose(t *testing.T) {
	edges := disc(0.5, -1e4, 1e4+0.25).EdgesIn(tenths.Bounds(), 1e-6)
	length := 0.0
	for _, e := range edges {
		length += e.Length()
		check.Near(t, "radius", e.At(0.5).Sub(pt(0.5, -1e4)).Norm(), 1e4+0.25, 1e-6)
	}
	check.Near(t, "length", length, 1, 1e-6)
	check.Near(t, "count", float64(len(edges)), 0, 16)
}

func TestIndexFindsWhatALookAtEveryEdgeDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	anywhere := func() field.Point { return pt(1.4*random.Float64()-0.2, 1.4*random.Float64()-0.2) }
	scribble := make([]field.Point, 30)
	for k := range scribble {
		scribble[k] = anywhere()
	}
	x := NewIndex([]Figure{{Polygons: [][]field.Point{scribble}}, disc(0.3, 0.6, 0.45)}, tenths.Bounds(), 0.02, 1e-4)
	for range 500 {
		p, reach := anywhere(), 0.1*random.Float64()
		var want []int
		least := math.Inf(1)
		for k, e := range x.Edges {
			distance := SegmentDistance(p, e.From, e.To)
			if distance <= reach {
				want = append(want, k)
				least = min(least, distance)
			}
		}
		k, found := x.Nearest(p, reach)
		if !slices.Equal(x.Within(p, reach), want) || found != (want != nil) {
			t.Fatalf("within %g of %v: got %v, want %v", reach, p, x.Within(p, reach), want)
		}
		if found {
			check.Near(t, "the nearest", SegmentDistance(p, x.Edges[k].From, x.Edges[k].To), least, 1e-15)
		}
	}
}
