package fieldlines

import (
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/internal/model"
	"fieldlab/internal/varying"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// media says what fills each sample of a grid.
type media struct {
	metal      []bool
	dielectric []int32          // counted from 1, or 0 for empty space; nil if the scene has no dielectric
	relative   []float64        // the permittivity of empty space, and of each dielectric
	formulas   []*varying.Value // beside relative: nil, unless the permittivity varies
}

// figureOf returns a region with its images across periodic sides.
func figureOf(s scene.Scene, r *scene.Region) geometry.Figure {
	return r.Figure().Wrapped(s.Domain.Grid())
}

func newMedia(s scene.Scene, g field.Grid) media {
	m := media{metal: make([]bool, g.Len()), relative: []float64{1}, formulas: []*varying.Value{nil}}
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
		var formula *varying.Value
		if d.RelativeFormula != "" {
			formula, _ = model.RelativeOf(s, d) // the solver has reported any error
		}
		m.formulas = append(m.formulas, formula)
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

// relativeAt returns the permittivity of a dielectric, counted from 1, at a point.
func (m media) relativeAt(dielectric int, p field.Point) float64 {
	if formula := m.formulas[dielectric]; formula != nil {
		return formula.At(p)
	}
	return m.relative[dielectric]
}

// keeper returns a function that says whether the line of some rank is among a share of all.
// Where the share changes little by little, a line that has ended must not come back while it falls.
func (m media) keeper() func(rank, share float64) bool {
	if !slices.ContainsFunc(m.formulas, func(v *varying.Value) bool { return v != nil }) {
		return func(rank, share float64) bool { return math.Round((rank+0.5)*share) != math.Round((rank-0.5)*share) }
	}
	return func(rank, share float64) bool { return math.Mod(math.Abs(rank)*math.Phi, 1) < share }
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
			if s.to-s.from > 3 || s.graded {
				least = min(least, max(s.relative, 1))
			}
		}
	}
	var kept []stretch
	keeps := t.keeper()
	for _, s := range stretches {
		share := min(least/s.relative, 1)
		rank := seeds[s.line].rank
		last := len(kept) - 1
		switch {
		case !keeps(rank, share):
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
	graded         bool // whether the permittivity varies there, which makes each point a stretch
}

// stretchesOf divides a line. The surface of a conductor counts as the medium next to it.
func (t *tracer) stretchesOf(line []field.Point) []stretch {
	var stretches []stretch
	for k := min(1, len(line)-1); k < len(line); k++ {
		here := t.read(line[k])
		next := stretch{from: k, to: k + 1, relative: here.relative, graded: t.formulas[here.dielectric] != nil}
		last := len(stretches) - 1
		switch {
		case last < 0:
			next.from = 0
			stretches = append(stretches, next)
		case here.inMetal || here.relative == stretches[last].relative:
			stretches[last].to = k + 1
		default:
			stretches = append(stretches, next)
		}
	}
	return stretches
}
