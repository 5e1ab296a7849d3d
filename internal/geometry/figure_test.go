package geometry

import (
	"math"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

var tenths = field.Grid{X: field.Spanning(0, 1, 11), Y: field.Spanning(0, 1, 11)}

func count(r Raster) float64 {
	covered := map[[2]int]bool{}
	for j, runs := range r.Rows {
		for _, run := range runs {
			for i := run.Lo; i < run.Hi; i++ {
				covered[[2]int{i, j}] = true
			}
		}
	}
	return float64(len(covered))
}

func TestOutlineBelongsToBothTheInsideAndTheOutside(t *testing.T) {
	square := Figure{Polygons: [][]field.Point{{pt(0.3, 0.3), pt(0.7, 0.3), pt(0.7, 0.7), pt(0.3, 0.7)}}}
	disc := Figure{Ellipses: []Ellipse{{pt(0.5, 0.5), pt(0.5, 0), pt(0, 0.5)}}} // with 12 samples on its outline
	check.Near(t, "square", count(square.Raster(tenths)), 25, 0)
	check.Near(t, "disc", count(disc.Raster(tenths)), 81, 0)
	square.Outside = true
	disc.Outside = true
	check.Near(t, "outside the square", count(square.Raster(tenths)), 121-9, 0)
	check.Near(t, "outside the disc", count(disc.Raster(tenths)), 121-81+12, 0)
}

func TestBarrierIsAtLeastOneSampleThick(t *testing.T) {
	line := Figure{Polygons: [][]field.Point{Stroke(pt(-1, 0.43), pt(2, 0.43), 0)}}
	speck := Figure{Ellipses: []Ellipse{{pt(0.52, 0.52), pt(0.001, 0), pt(0, 0.001)}}}
	check.Near(t, "samples in a line between rows", count(line.Raster(tenths)), 0, 0)
	check.Near(t, "its barrier", count(line.Barrier(tenths)), 11, 0)
	check.Near(t, "a speck's barrier", count(speck.Barrier(tenths)), 1, 0)
}

func TestChordsOfATurnedEllipseAddUpToItsArea(t *testing.T) {
	const lines = 4000
	f := Figure{Ellipses: []Ellipse{{pt(1, 2), pt(3, 4), pt(-0.8, 0.6)}}}
	area := 0.0
	box := f.Bounds()
	for k := range lines {
		for _, c := range f.Chords(box.Min.Y+(float64(k)+0.5)/lines*box.Size().Y, 0) {
			area += (c.Hi - c.Lo) * box.Size().Y / lines
		}
	}
	check.Within(t, "area", area, 5*math.Pi, 1e-5)
	if !f.Contains(pt(3.9, 5.9)) || f.Contains(pt(-1.9, 5.9)) {
		t.Error("the ellipse leans the wrong way")
	}
}
