package render

import (
	"math"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// rounding returns the share of a field's peak that is lost in its precision.
func rounding(f *field.Field) float64 { return max(2*f.Precision.Epsilon(), 1e-13) }

// isFlat reports whether all that varies in a frame's field is the solver's noise.
func isFlat(f *frame.Frame) bool {
	return f.Range.NonFinite == 0 && f.Range.Min <= f.Range.Max && f.Range.Max-f.Range.Min <= 2*f.Noise
}

// worthSeeing returns the part of a frame's range that the colours are spent on.
func worthSeeing(f *frame.Frame) field.Range {
	r := f.Range
	if isFlat(f) {
		r.Min = Denoised(r.Min/2+r.Max/2, f.Noise)
		r.Max = r.Min
		return r
	}
	r.Min, r.Max = Denoised(r.Min, f.Noise), Denoised(r.Max, f.Noise)
	view := f.Scene.View
	if !view.Automatic() || view.Scale == log || view.Scale == symlog {
		return r
	}
	ceiling := roundUp(ceilingOf(f), 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8) // a round one holds steady
	if ceiling > 0 && ceiling < r.Peak()/1.3 {
		r.Min, r.Max = max(r.Min, -ceiling), min(r.Max, ceiling)
	}
	return r
}

// ceilingOf returns the size that a field exceeds only in spots, such as a thin wire or a corner, or else 0.
func ceilingOf(f *frame.Frame) float64 {
	switch f.Field.Name {
	case scene.Strength, scene.FieldX, scene.FieldY:
		if hasBalls(f.Scene) {
			return 1.15 * quantile(f, 0.95, everywhere)
		}
		return 1.15 * quantile(f, 0.99, everywhere)
	case scene.Potential:
		if hasBalls(f.Scene) {
			return 1.15 * quantile(f, 0.985, everywhere)
		}
	case scene.Intensity, scene.Amplitude:
		return intensityCeiling(f)
	}
	return 0
}

// withoutSpikes returns a range that a wave's point sources do not widen. The spike under one comes and goes in each
// period, and must not take the scale with it.
func withoutSpikes(f *frame.Frame, r field.Range) field.Range {
	if f.Typical > 0 && f.Scene.View.Scale != log && hasPointSource(f.Scene) {
		r.Min = max(r.Min, -f.Typical)
		r.Max = min(r.Max, f.Typical)
	}
	return r
}

func hasPointSource(s scene.Scene) bool {
	return slices.ContainsFunc(scene.All[*scene.Source](s), func(s *scene.Source) bool { return !s.Line })
}

// hasBalls reports whether a scene has charges whose potential rises as steeply as 1/r.
func hasBalls(s scene.Scene) bool {
	return !physics.GeometryOf(s.Geometry).Endless && len(scene.All[*scene.Charge](s)) > 0
}

func everywhere(field.Point) bool { return true }

// intensityCeiling goes by the shadow of a screen, once waves have got there. Otherwise only a point source
// is a spot to be left out: a focus is what the user came to see.
func intensityCeiling(f *frame.Frame) float64 {
	if behind, ok := beyondScreens(f.Scene); ok {
		fringes := quantile(f, 0.93, behind)
		lit := quantile(f, 0.93, func(p field.Point) bool { return !behind(p) })
		if lit == 0 || fringes > lit/1000 && fringes < lit/3 { // a zoom may leave the lit side out of view
			return fringes
		}
	}
	if hasPointSource(f.Scene) {
		return 1.15 * quantile(f, 0.98, everywhere)
	}
	return 0
}

// quantile returns the size that a share of the visible field stays below, within a region. Where there is no field,
// as in metal, does not count. It returns 0 if too little is left to judge by.
func quantile(f *frame.Frame, share float64, within func(field.Point) bool) float64 {
	const across, fewest = 64, 100
	nothing := max(f.Noise, 1e-6*f.Range.Peak())
	var sizes []float64
	g := f.Field.Grid
	for j := 0; j < g.Y.N; j += g.Y.N/across + 1 {
		stride := g.X.N/across + 1
		for i := j % stride; i < g.X.N; i += stride { // staggered, so that no column of fringes is missed
			size := math.Abs(f.Field.Row(j)[i])
			if size > nothing && size <= math.MaxFloat64 && within(g.At(i, j)) {
				sizes = append(sizes, size)
			}
		}
	}
	if len(sizes) < fewest {
		return 0
	}
	slices.Sort(sizes)
	return sizes[int(share*float64(len(sizes)))]
}

// beyondScreens returns the side of the last screen that is away from the sources, or false if there is no screen.
// A screen is a wall with slits, or several bars in line.
func beyondScreens(s scene.Scene) (func(field.Point) bool, bool) {
	const mostWalls = 100
	walls := scene.All[*scene.Wall](s)
	var screens []geometry.Edge // each with the sources on its left
	for _, wall := range walls[:min(len(walls), mostWalls)] {
		line, ok := middleLine(wall)
		_, slitted := wall.Shape.(*scene.Slits)
		inLine := func(other *scene.Wall) bool {
			next, straight := middleLine(other)
			off := max(math.Abs(leftOf(line, next.From)), math.Abs(leftOf(line, next.To)))
			return other != wall && straight && off < s.Domain.Size().Norm()/40
		}
		if !ok || !slitted && !slices.ContainsFunc(walls, inLine) {
			continue
		}
		switch sideOfSources(s, line) {
		case 1:
			screens = append(screens, line)
		case -1:
			screens = append(screens, geometry.Edge{From: line.To, To: line.From})
		}
	}
	return func(p field.Point) bool {
		return !slices.ContainsFunc(screens, func(screen geometry.Edge) bool { return leftOf(screen, p) > 0 })
	}, screens != nil
}

// middleLine returns the long axis of a straight wall.
func middleLine(wall *scene.Wall) (line geometry.Edge, ok bool) {
	switch shape := wall.Shape.(type) {
	case *scene.Slits:
		line = geometry.Edge{From: shape.From, To: shape.To}
	case *scene.Segment:
		line = geometry.Edge{From: shape.From, To: shape.To}
	case *scene.Rect:
		box := wall.Figure().Bounds()
		half := pt(box.Size().X/2, 0)
		if box.Size().Y > box.Size().X {
			half = pt(0, box.Size().Y/2)
		}
		line = geometry.Edge{From: box.Centre().Sub(half), To: box.Centre().Add(half)}
	}
	return line, line.From != line.To && !wall.Outside
}

// leftOf returns how far a point lies to the left of a line.
func leftOf(line geometry.Edge, p field.Point) float64 {
	return geometry.Cross(line.Tangent(), p.Sub(line.From))
}

// sideOfSources returns +1 if all sources lie to the left of a line, −1 if all lie to its right, and otherwise 0.
func sideOfSources(s scene.Scene, line geometry.Edge) int {
	left, right := 0, 0
	for _, source := range scene.All[*scene.Source](s) {
		for _, p := range scene.Positions(source) {
			if leftOf(line, *p) > 0 {
				left = 1
			} else {
				right = 1
			}
		}
	}
	return left - right
}
