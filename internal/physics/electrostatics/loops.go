package electrostatics

import (
	"math"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/internal/model"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// gaussLoop is the part of a loop that is measured: what lies in a window of the domain's size.
// The window is the domain, except that it follows a loop across a periodic side.
type gaussLoop struct {
	figure geometry.Figure
	grid   field.Grid
	window field.Box
	depth  func(x float64) float64
}

func gaussLoops(s scene.Scene) []gaussLoop {
	var loops []gaussLoop
	for _, loop := range scene.All[*scene.Loop](s) {
		l := gaussLoop{figure: loop.Figure(), grid: s.Domain.Grid(), depth: model.Depth(s)}
		box := l.figure.Bounds()
		l.window.Min.X, l.window.Max.X = windowAlong(l.grid.X, box.Min.X, box.Max.X)
		l.window.Min.Y, l.window.Max.Y = windowAlong(l.grid.Y, box.Min.Y, box.Max.Y)
		loops = append(loops, l)
	}
	return loops
}

// windowAlong returns the ends of an axis, shifted to hold the stretch from lo to hi if it is periodic and can.
func windowAlong(a field.Axis, lo, hi float64) (from, to float64) {
	if !a.Periodic || hi-lo > a.End()-a.Origin {
		return a.Origin, a.End()
	}
	shift := min(lo-a.Origin, 0) + max(hi-a.End(), 0)
	return a.Origin + shift, a.End() + shift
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

// flux returns ∮κ·E·n dl for the component of E along an axis, where κ is the relative permittivity.
func (l gaussLoop) flux(component sampled.Field, axis int, relative func(field.Point) float64) float64 {
	const batch = 1 << 16
	var points []field.Point
	var weights []float64
	total := 0.0
	flush := func() {
		for k, v := range component.ValuesAt(points) {
			total += v * weights[k]
		}
		points = points[:0]
		weights = weights[:0]
	}
	lines := scan{window: l.window, axis: axis, spacing: l.grid.X.Step / 2, fewest: 512}
	for p, width := range lines.crossings(l.figure) {
		points = append(points, p)
		weights = append(weights, width*l.depth(p.X)*relative(wrapped(p, l.grid, l.grid.Bounds())))
		if len(points) == batch {
			flush()
		}
	}
	flush()
	return total
}

// spaceCharge integrates a density, and its periodic images, over the loop.
func (l gaussLoop) spaceCharge(density *field.Field) float64 {
	shifts := func(a field.Axis, from float64) []float64 {
		period := a.End() - a.Origin
		turns := (from - a.Origin) / period
		return slices.Compact([]float64{period * math.Floor(turns), period * math.Ceil(turns)})
	}
	interior := l.figure
	interior.Outside = false
	total := 0.0
	for _, dx := range shifts(l.grid.X, l.window.Min.X) {
		for _, dy := range shifts(l.grid.Y, l.window.Min.Y) {
			image := *density
			image.X.Origin += dx
			image.Y.Origin += dy
			total += l.integralOver(interior, &image)
		}
	}
	if l.figure.Outside {
		box := geometry.Grown(density.Bounds(), density.X.Step)
		corners := []field.Point{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
		return l.integralOver(geometry.Figure{Polygons: [][]field.Point{corners}}, density) - total
	}
	return total
}

// integralOver integrates a density over the part of a figure that lies on its grid.
func (l gaussLoop) integralOver(f geometry.Figure, density *field.Field) float64 {
	const linesPerRow = 4
	x, y := density.X, density.Y
	total := 0.0
	for line := range linesPerRow * y.Cells() {
		height := (float64(line) + 0.5) / linesPerRow
		row := density.Row(int(math.Round(height)) % y.N)
		for _, chord := range f.Chords(y.Origin+height*y.Step, 0) {
			lo := max((chord.Lo-x.Origin)/x.Step, 0)
			hi := min((chord.Hi-x.Origin)/x.Step, float64(x.Cells()))
			for i := math.Round(lo); lo < hi && i <= math.Round(hi); i++ {
				from, to := max(lo, i-0.5), min(hi, i+0.5)
				total += row[int(i)%x.N] * (to - from) * l.depth(x.Origin+(from+to)/2*x.Step)
			}
		}
	}
	return total * x.Step * y.Step / linesPerRow
}

// conductorSurfaces returns points on each conductor, where it faces the field.
func conductorSurfaces(s scene.Scene) [][]field.Point {
	box := s.Domain.Grid().Bounds()
	facesField := func(p field.Point) bool {
		d := s.Domain
		withinX := (d.Left == scene.Open || p.X > box.Min.X) && (d.Right == scene.Open || p.X < box.Max.X)
		return withinX && (d.Bottom == scene.Open || p.Y > box.Min.Y) && (d.Top == scene.Open || p.Y < box.Max.Y)
	}
	var surfaces [][]field.Point
	for _, c := range scene.All[*scene.Conductor](s) {
		var points []field.Point
		for axis := range 2 {
			lines := scan{window: box, axis: axis, spacing: math.Inf(1), fewest: 32}
			for p := range lines.crossings(c.Figure().Wrapped(s.Domain.Grid())) {
				if facesField(p) {
					points = append(points, p)
				}
			}
		}
		surfaces = append(surfaces, points)
	}
	return surfaces
}

// surfaceCharge returns the charge of the conductors whose surface is inside the loop, or NaN if it cuts one.
func (l gaussLoop) surfaceCharge(surfaces [][]field.Point, readings []frame.ConductorReading) float64 {
	extent := l.figure.Extent()
	total := 0.0
	for k, points := range surfaces {
		inside := 0
		for _, p := range points {
			p = wrapped(p, l.grid, l.window)
			if extent.Contains(p) && l.figure.Contains(p) {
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
func loopWarnings(s scene.Scene, loops []gaussLoop) []frame.Warning {
	g := s.Domain.Grid()
	// A loop that follows the edge cannot pass round a conductor that is within a cell of it.
	conductorAtEdge := slices.ContainsFunc(scene.All[*scene.Conductor](s), func(c *scene.Conductor) bool {
		return nearsOpenSide(c.Figure(), s.Domain)
	})
	exceeds := func(a field.Axis, length float64) bool {
		return a.Periodic && length > a.End()-a.Origin+geometry.Slack*a.Step
	}
	var w frame.Warnings
	for k, l := range loops {
		box := l.figure.Bounds()
		rounding := max(box.Min.Norm(), box.Max.Norm()) * field.Float64.Epsilon()
		switch {
		case rounding > g.X.Step/100:
			w.Add("loop %d is so large that rounding can move its outline across the samples: "+
				"make it smaller, unless it just surrounds the domain", k+1)
		case exceeds(g.X, box.Size().X) || exceeds(g.Y, box.Size().Y):
			w.Add("loop %d is longer than the periodic domain, so only its part inside the domain is measured: "+
				"make it smaller", k+1)
		case conductorAtEdge && nearsOpenSide(l.figure, s.Domain):
			w.Add("loop %d follows the edge of the domain, where a conductor lies, and misses any flux from its "+
				"outer face: enlarge the domain", k+1)
		}
	}
	return w
}

// nearsOpenSide reports whether a figure comes within a cell of one.
func nearsOpenSide(f geometry.Figure, d scene.Domain) bool {
	box, reach := d.Grid().Bounds(), geometry.Grown(f.Extent(), d.Spacing())
	return d.Left == scene.Open && reach.Min.X < box.Min.X || d.Right == scene.Open && reach.Max.X > box.Max.X ||
		d.Bottom == scene.Open && reach.Min.Y < box.Min.Y || d.Top == scene.Open && reach.Max.Y > box.Max.Y
}
