package fieldlines

import (
	"math"

	"fieldlab/internal/geometry"
	"fieldlab/internal/model"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// media says what fills each sample of a grid.
type media struct {
	metal      []bool
	dielectric []int32   // counted from 1, or 0 for empty space; nil if the scene has no dielectric
	relative   []float64 // the permittivity of empty space, and of each dielectric
}

// figureOf returns a region with its images across periodic sides.
func figureOf(s scene.Scene, r *scene.Region) geometry.Figure {
	return r.Figure().Wrapped(s.Domain.Grid())
}

func newMedia(s scene.Scene, g field.Grid) media {
	m := media{metal: make([]bool, g.Len()), relative: []float64{1}}
	for _, c := range scene.All[*scene.Conductor](s) {
		barrier := figureOf(s, c.Area()).Barrier(g)
		if c.Outside && model.IsTurned(s) {
			barrier = withoutAxis(barrier)
		}
		paint(m.metal, g, barrier, true)
	}
	for k, d := range scene.All[*scene.Dielectric](s) {
		if k == 0 {
			m.dielectric = make([]int32, g.Len())
		}
		paint(m.dielectric, g, figureOf(s, d.Area()).Raster(g), int32(k+1))
		m.relative = append(m.relative, d.Relative)
	}
	return m
}

func paint[T any](samples []T, g field.Grid, covered geometry.Raster, value T) {
	for j, runs := range covered.Rows {
		for _, run := range runs {
			for i := run.Lo; i < run.Hi; i++ {
				samples[j*g.X.N+i] = value
			}
		}
	}
}

func (m media) dielectricAt(sample int) int {
	if m.dielectric == nil {
		return 0
	}
	return int(m.dielectric[sample])
}

// ofE turns lines of D into lines of E. The two have one direction, and E is weaker by the relative permittivity,
// so each medium keeps that share of the lines. The others end where they meet it, on its bound charge.
func (t *tracer) ofE(lines [][]field.Point, seeds []seed) [][]field.Point {
	if t.dielectric == nil {
		return lines
	}
	var stretches []stretch
	least := math.Inf(1) // the permittivity in which every line is kept
	for k, line := range lines {
		for _, s := range t.stretchesOf(line) {
			s.line = k
			stretches = append(stretches, s)
			if s.to-s.from > 3 {
				least = min(least, max(s.relative, 1))
			}
		}
	}
	var kept []stretch
	for _, s := range stretches {
		share := min(least/s.relative, 1)
		rank := seeds[s.line].rank
		last := len(kept) - 1
		switch {
		case math.Round((rank+0.5)*share) == math.Round((rank-0.5)*share):
		case last >= 0 && kept[last].line == s.line && kept[last].to == s.from:
			kept[last].to = s.to
		default:
			kept = append(kept, s)
		}
	}
	var pieces [][]field.Point
	for _, s := range kept {
		if s.to-s.from > 3 {
			pieces = append(pieces, lines[s.line][s.from:s.to])
		}
	}
	return pieces
}

// stretch is the points of a line, from one up to another, that lie in one medium.
type stretch struct {
	line, from, to int
	relative       float64
}

// stretchesOf divides a line. The surface of a conductor counts as the medium next to it.
func (t *tracer) stretchesOf(line []field.Point) []stretch {
	var stretches []stretch
	for k := min(1, len(line)-1); k < len(line); k++ {
		here := t.read(line[k])
		relative := t.relative[here.dielectric]
		last := len(stretches) - 1
		switch {
		case last < 0:
			stretches = append(stretches, stretch{to: k + 1, relative: relative})
		case here.inMetal || relative == stretches[last].relative:
			stretches[last].to = k + 1
		default:
			stretches = append(stretches, stretch{from: k, to: k + 1, relative: relative})
		}
	}
	return stretches
}
