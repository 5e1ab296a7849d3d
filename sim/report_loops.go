package sim

import (
	"iter"
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/internal/model"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// gaussLoop is the part of a loop that is measured: what lies in a window of the domain's size.
// The window is the domain, except that it follows a loop across a periodic side.
type gaussLoop struct {
	*scene.Loop
	figure geometry.Figure
	grid   field.Grid
	window field.Box
}

func gaussLoops(s scene.Scene) (loops []gaussLoop) {
	g := s.Domain.Grid()
	follow := func(a field.Axis, lo, hi float64) (from, to float64) {
		if period := a.End() - a.Origin; a.Periodic && hi-lo <= period {
			shift := min(lo-a.Origin, 0) + max(hi-a.End(), 0)
			return a.Origin + shift, a.End() + shift
		}
		return a.Origin, a.End()
	}
	for _, loop := range scene.All[*scene.Loop](s) {
		l := gaussLoop{Loop: loop, figure: loop.Figure(), grid: g}
		box := l.figure.Bounds()
		l.window.Min.X, l.window.Max.X = follow(g.X, box.Min.X, box.Max.X)
		l.window.Min.Y, l.window.Max.Y = follow(g.Y, box.Min.Y, box.Max.Y)
		loops = append(loops, l)
	}
	return loops
}

// wrapped returns the periodic image of a point that lies in a window.
func wrapped(p field.Point, g field.Grid, window field.Box) field.Point {
	size := window.Size()
	if g.X.Periodic {
		p.X -= size.X * math.Floor((p.X-window.Min.X)/size.X)
	}
	if g.Y.Periodic {
		p.Y -= size.Y * math.Floor((p.Y-window.Min.Y)/size.Y)
	}
	return p
}

// crossings yields the points at which lines along x, or along y, enter and leave the part of a figure that is in a window.
// Each comes with its share of ∮n dl along those lines. The lines are at most spacing apart, and there are so many at least.
func crossings(f geometry.Figure, window field.Box, alongY bool, spacing, fewest float64) iter.Seq2[field.Point, float64] {
	turned := func(p field.Point) field.Point { return p }
	if alongY {
		f, turned = f.Transposed(), func(p field.Point) field.Point { return field.Point{X: p.Y, Y: p.X} }
	}
	lo, hi := turned(window.Min), turned(window.Max)
	levels := cornerLevels(f, lo.Y, hi.Y)
	spacing = min(spacing, (levels[len(levels)-1]-levels[0])/fewest)
	return func(yield func(field.Point, float64) bool) {
		for k, top := range levels[1:] {
			lines := math.Ceil((top - levels[k]) / spacing)
			width := (top - levels[k]) / lines
			for line := 0.5; line < lines; line++ {
				y := levels[k] + line*width
				for _, c := range f.Chords(y, 0) {
					enter, leave := field.Point{X: max(c.Lo, lo.X), Y: y}, field.Point{X: min(c.Hi, hi.X), Y: y}
					if enter.X <= leave.X && (!yield(turned(enter), -width) || !yield(turned(leave), width)) {
						return
					}
				}
			}
		}
	}
}

// cornerLevels returns, in order, the heights from lo to hi at which the chords of a figure begin, end or may jump.
// A polygon of very many corners counts as a smooth curve.
func cornerLevels(f geometry.Figure, lo, hi float64) []float64 {
	const mostCorners = 256
	levels := []float64{f.Bounds().Min.Y, f.Bounds().Max.Y}
	if f.Outside {
		levels = append(levels, lo, hi)
	}
	if corners := slices.Concat(f.Polygons...); len(corners) <= mostCorners {
		for _, p := range corners {
			levels = append(levels, p.Y)
		}
	}
	for k, y := range levels {
		levels[k] = min(max(y, lo), hi)
	}
	slices.Sort(levels)
	return slices.Compact(levels)
}

// flux returns ∮κ·E·n dl for the x or the y component of E, where κ is the relative permittivity.
func (l gaussLoop) flux(component sampled, alongY bool, relative func(field.Point) float64) (total float64) {
	const fewestLines, batch = 512, 1 << 16
	var points []field.Point
	var weights []float64
	flush := func() {
		for k, v := range component.at(points) {
			total += v * weights[k]
		}
		points, weights = points[:0], weights[:0]
	}
	for p, width := range crossings(l.figure, l.window, alongY, l.grid.X.Step/2, fewestLines) {
		points, weights = append(points, p), append(weights, width*relative(wrapped(p, l.grid, l.grid.Bounds())))
		if len(points) == batch {
			flush()
		}
	}
	flush()
	return total
}

// spaceCharge integrates a density, and its periodic images, over the loop.
func (l gaussLoop) spaceCharge(density *field.Field) (total float64) {
	images := func(a field.Axis, from float64) []float64 {
		period := a.End() - a.Origin
		turns := (from - a.Origin) / period
		return slices.Compact([]float64{period * math.Floor(turns), period * math.Ceil(turns)})
	}
	interior, image := &scene.Loop{Region: scene.Region{Shape: l.Shape}}, *density
	for _, dx := range images(l.grid.X, l.window.Min.X) {
		for _, dy := range images(l.grid.Y, l.window.Min.Y) {
			image.X.Origin, image.Y.Origin = density.X.Origin+dx, density.Y.Origin+dy
			total += model.Enclosed(&image, interior)
		}
	}
	if l.Outside {
		return density.Integral() - total
	}
	return total
}

// conductorSurfaces returns points on each conductor, where it faces the field.
func conductorSurfaces(s scene.Scene) (surfaces [][]field.Point) {
	const lines = 32
	box := s.Domain.Grid().Bounds()
	for _, c := range scene.All[*scene.Conductor](s) {
		var points []field.Point
		for _, alongY := range []bool{false, true} {
			for p := range crossings(c.Figure(), box, alongY, math.Inf(1), lines) {
				if s.Domain.Left == scene.Open || p.X > box.Min.X && p.X < box.Max.X && p.Y > box.Min.Y && p.Y < box.Max.Y {
					points = append(points, p)
				}
			}
		}
		surfaces = append(surfaces, points)
	}
	return surfaces
}

// surfaceCharge returns the charge of the conductors whose surface is inside the loop, or NaN if it cuts one.
func (l gaussLoop) surfaceCharge(surfaces [][]field.Point, readings []ConductorReading) (total float64) {
	box := l.figure.Bounds()
	for k, points := range surfaces {
		inside := 0
		for _, p := range points {
			if p = wrapped(p, l.grid, l.window); (l.Outside || box.Contains(p)) && l.figure.Contains(p) {
				inside++
			}
		}
		if inside == len(points) {
			total += readings[k].Charge
		} else if inside > 0 {
			return math.NaN()
		}
	}
	return total
}

// loopWarnings names the loops whose flux is not what their shape suggests.
func loopWarnings(s scene.Scene, loops []gaussLoop) []string {
	var w model.Warnings
	g := s.Domain.Grid()
	// A loop that follows the edge cannot pass round a conductor that is within a cell of it.
	cell := field.Point{X: g.X.Step, Y: g.Y.Step}
	nearsEdge := func(f geometry.Figure) bool {
		return f.Outside || !g.Bounds().Contains(f.Bounds().Min.Sub(cell)) || !g.Bounds().Contains(f.Bounds().Max.Add(cell))
	}
	blocked := s.Domain.Left == scene.Open &&
		slices.ContainsFunc(scene.All[*scene.Conductor](s), func(c *scene.Conductor) bool { return nearsEdge(c.Figure()) })
	for k, l := range loops {
		box := l.figure.Bounds()
		exceeds := func(a field.Axis, length float64) bool {
			return a.Periodic && length > a.End()-a.Origin+geometry.Slack*a.Step
		}
		switch {
		case max(box.Min.Norm(), box.Max.Norm())*field.Float64.Epsilon() > g.X.Step/100:
			w.Add("loop %d is so large that rounding can move its outline across the samples: make it smaller, unless it just surrounds the domain", k+1)
		case exceeds(g.X, box.Size().X) || exceeds(g.Y, box.Size().Y):
			w.Add("loop %d is longer than the periodic domain, so only its part inside the domain is measured: make it smaller", k+1)
		case blocked && nearsEdge(l.figure):
			w.Add("loop %d follows the edge of the domain, where a conductor lies, and misses any flux from its outer face: enlarge the domain", k+1)
		}
	}
	return w.Texts()
}
