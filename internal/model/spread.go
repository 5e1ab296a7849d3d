package model

import (
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Spread is a charged shape on a grid. Each bit of its charge is shared among the four samples round it, which keeps
// the charge and its centre wherever the shape lies. What lies in a conductor or beyond the domain is left out.
type Spread struct {
	Rows   []backend.Blob // the charge of each sample, a row or less at a time
	Charge float64        // their sum
	// Crease is the energy that the samples miss, since the potential has a crease along a sheet, times ε.
	Crease float64

	buried, lost float64 // the shares that are left out
}

// SpreadSamples returns how many values [NewSpreads] makes at most.
func SpreadSamples(s scene.Scene) int {
	g := s.Domain.Grid()
	samples := 0
	for _, c := range scene.All[*scene.Charged](s) {
		f := c.Figure()
		for _, shift := range f.Images(g) {
			reached := samplesRound(g, f.Shifted(shift).Bounds())
			samples += reached.Dx() * reached.Dy()
		}
	}
	return samples
}

// NewSpreads returns one for each charged shape of a scene, and the reasons why they may not be what was meant.
func NewSpreads(s scene.Scene) ([]Spread, frame.Warnings) {
	shapes := scene.All[*scene.Charged](s)
	around := surroundings{grid: s.Domain.Grid(), turned: IsTurned(s), relative: RelativePermittivity(s)}
	for _, c := range scene.All[*scene.Conductor](s) {
		around.metal = append(around.metal, c.Figure().Wrapped(around.grid))
	}
	spreads := make([]Spread, len(shapes))
	parallel.For(len(shapes), func(k int) { spreads[k] = around.spread(shapes[k]) })
	var w frame.Warnings
	for k, spread := range spreads {
		spread.warn(&w, name(&s, shapes[k]))
	}
	return spreads, w
}

func (s Spread) warn(w *frame.Warnings, n frame.Name) {
	const noticeable = 1e-5
	if s.lost == 1 {
		w.Add("%s covers nothing of the domain, and adds no charge: move it inside", n)
	} else if s.lost > noticeable {
		w.Add("%s is cut off by the edge of the domain, which loses %.3g%% of it: "+
			"move it inwards or enlarge the domain", n, 100*s.lost)
	}
	if s.buried > 100*noticeable {
		w.Add("%s has %.3g%% of its charge inside a conductor, where that has no effect: move it out", n, 100*s.buried)
	}
}

// surroundings is what decides how a shape is spread.
type surroundings struct {
	grid     field.Grid
	turned   bool
	metal    []geometry.Figure
	relative func(field.Point) float64
}

func (a surroundings) spread(c *scene.Charged) Spread {
	f := c.Figure()
	thin := c.IsThin() || isFlat(f)
	slack := geometry.Slack * a.grid.X.Step
	alongAxis := a.turned && max(-f.Bounds().Min.X, f.Bounds().Max.X) <= slack
	if alongAxis { // which has no surface, and is spread by its length
		a.turned = false
	}
	var parts []*deposit
	var kept, buried, crease float64
	for _, shift := range f.Images(a.grid) {
		d := a.lay(f.Shifted(shift), thin)
		parts = append(parts, d)
		kept += d.kept
		buried += d.buried
		crease += d.crease
	}
	whole := kept + buried
	if whole > 0 && !a.holds(f.Bounds()) {
		whole = max(whole, a.sizeOf(f, thin))
	}
	if whole == 0 {
		return Spread{lost: 1}
	}
	s := Spread{Charge: c.Q * kept / whole, buried: buried / whole, lost: 1 - (kept+buried)/whole}
	for _, d := range parts {
		s.Rows = append(s.Rows, d.blobs(c.Q/whole)...)
	}
	// A sheet misses ½σ²·h·crease/ε for each unit of its area. Its outline runs along it twice.
	if !alongAxis {
		s.Crease = c.Q * c.Q * a.grid.X.Step * crease / (whole * whole)
	}
	return s
}

// isFlat reports whether a figure lies along one straight line.
func isFlat(f geometry.Figure) bool {
	corners := slices.Concat(f.Polygons...)
	if len(corners) == 0 || len(f.Ellipses) > 0 {
		return false
	}
	var longest field.Point
	for _, p := range corners {
		if p.Sub(corners[0]).Norm() > longest.Norm() {
			longest = p.Sub(corners[0])
		}
	}
	return !slices.ContainsFunc(corners, func(p field.Point) bool {
		return math.Abs(geometry.Cross(p.Sub(corners[0]), longest)) > 1e-9*longest.Dot(longest)
	})
}

// holds reports whether all that counts of a box lies on the grid, or is wrapped onto it.
func (a surroundings) holds(box field.Box) bool {
	along := func(axis field.Axis, lo, hi float64) bool {
		slack := geometry.Slack * axis.Step
		if axis.Periodic {
			return hi-lo <= axis.End()-axis.Origin+slack
		}
		return lo >= axis.Origin-slack && hi <= axis.End()+slack
	}
	if a.turned {
		box.Min.X = max(box.Min.X, 0)
	}
	return along(a.grid.X, box.Min.X, box.Max.X) && along(a.grid.Y, box.Min.Y, box.Max.Y)
}

// sizeOf returns the length, area or volume of a whole figure, by laying it on a grid of its own.
func (a surroundings) sizeOf(f geometry.Figure, thin bool) float64 {
	const cells = 128
	box := f.Bounds()
	if a.turned {
		box.Min.X = max(box.Min.X, 0)
	}
	step := max(box.Size().X, box.Size().Y) / cells
	own := field.Grid{
		X: field.Axis{Origin: box.Min.X, Step: step, N: cells + 2},
		Y: field.Axis{Origin: box.Min.Y, Step: step, N: cells + 2},
	}
	empty := func(field.Point) float64 { return 1 }
	return surroundings{grid: own, turned: a.turned, relative: empty}.lay(f, thin).kept
}
