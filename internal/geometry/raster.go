package geometry

import (
	"image"
	"math"

	"fieldlab/sim/field"
)

// Slack is the distance, in cells, within which a sample counts as lying on an outline.
const Slack = 1e-9

// Run is the samples from Lo up to, but not including, Hi.
type Run struct{ Lo, Hi int }

// Samples returns the samples of an axis that lie in an interval. There may be none.
func (c Interval) Samples(a field.Axis) Run {
	index := func(x float64) int { return int(min(max(x, 0), float64(a.N))) }
	return Run{index(math.Ceil((c.Lo - a.Origin) / a.Step)), index(math.Floor((c.Hi-a.Origin)/a.Step) + 1)}
}

// Raster holds, row by row, the samples that a figure covers. Runs may overlap.
type Raster struct {
	Rows   [][]Run
	Bounds image.Rectangle
}

func (r *Raster) add(j int, run Run) {
	if run.Lo < run.Hi {
		r.Rows[j] = append(r.Rows[j], run)
		r.Bounds = r.Bounds.Union(image.Rect(run.Lo, j, run.Hi, j+1))
	}
}

// Raster returns the samples in the figure.
func (f Figure) Raster(g field.Grid) Raster {
	r := Raster{Rows: make([][]Run, g.Y.N)}
	for j := range r.Rows {
		for _, c := range f.Chords(g.Y.At(j), Slack*g.X.Step) {
			r.add(j, c.Samples(g.X))
		}
	}
	return r
}

// Barrier returns the samples in the figure, and enough others to make it tight: wherever it passes between
// two neighbours, the nearer joins it. A figure that fits inside a cell gets its nearest sample.
func (f Figure) Barrier(g field.Grid) Raster {
	r := f.Raster(g)
	f.betweenSamples(g.X, g.Y, func(i, j int) { r.add(j, Run{i, i + 1}) })
	f.Transposed().betweenSamples(g.Y, g.X, func(j, i int) { r.add(j, Run{i, i + 1}) })
	if r.Bounds.Empty() && !f.Outside {
		centre := f.Bounds().Centre()
		i, okX := nearest(g.X, centre.X)
		j, okY := nearest(g.Y, centre.Y)
		if okX && okY {
			r.add(j, Run{i, i + 1})
		}
	}
	return r
}

func (f Figure) betweenSamples(along, across field.Axis, mark func(along, across int)) {
	for j := range across.N {
		for _, c := range f.Chords(across.At(j), Slack*along.Step) {
			run := c.Samples(along)
			i, onGrid := nearest(along, (c.Lo+c.Hi)/2)
			if run.Lo >= run.Hi && onGrid {
				mark(i, j)
			}
		}
	}
}

func nearest(a field.Axis, x float64) (int, bool) {
	if !(x >= a.Origin && x <= a.End()) {
		return 0, false
	}
	return int(math.Round((x-a.Origin)/a.Step)) % a.N, true
}
