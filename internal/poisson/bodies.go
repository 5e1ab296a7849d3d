package poisson

import (
	"math"
	"sync"

	"fieldlab/internal/geometry"
	"fieldlab/internal/varying"
	"fieldlab/sim/field"
)

// Geometry is the bodies on a grid. Of two that overlap the later wins, and a conductor wins over a dielectric.
type Geometry struct {
	Grid        field.Grid
	Open        bool // whether empty space continues beyond the grid
	Turned      bool // whether the bodies are turned about the left side, which is then at x = 0
	Grounded    Sides
	Planes      Sides // the bottom or the top, if that side of a turned, open domain is closed, out to infinity
	Conductors  []geometry.Figure
	Dielectrics []geometry.Figure
	Relative    []float64 // the permittivity of each dielectric, over that of empty space

	// These hold nil for a body that is uniform, and may end early.
	Formulas []*varying.Value // the potential that a conductor is held at
	Grades   []*Grade         // the permittivity of a dielectric, whose Relative is then only a typical one
}

// Sides selects some sides of a grid.
type Sides struct{ Left, Right, Bottom, Top bool }

// These are in cells.
const (
	// curveTolerance is how far the chords that stand for a curve may stray from it.
	curveTolerance = 4e-4
	// onOutline is how near to those chords a point counts as lying on the curve.
	onOutline = 2 * curveTolerance
	// nudge is a step that leaves an outline for certain, and is too short to matter otherwise.
	nudge = 0.01
)

// Bodies is a geometry that is ready to be asked about. It never changes.
//
// Its figures continue across the periodic sides. A conductor that is too thin for the grid's lines to meet
// is a [Wire] instead, and has an empty figure.
type Bodies struct {
	Geometry
	Wires    []Wire
	Features []Feature

	h             float64
	metal, matter *geometry.Stack
	uneven        []*uneven // beside Formulas
	// Many scenes need only some of these, so each is made on first use.
	metalEdges, matterEdges, wireMarks func() *geometry.Index
	runs                               func() [][]smoothRun // by conductor
}

// NewBodies prepares a geometry.
func NewBodies(g Geometry) *Bodies {
	b := &Bodies{Geometry: g, h: g.Grid.X.Step}
	g.Conductors = b.withoutCuts(g.Conductors)
	g.Dielectrics = b.withoutCuts(g.Dielectrics)
	b.setFigures(g.Conductors, g.Dielectrics)
	conductors, dielectrics := b.findWires(g)
	if len(b.Wires) > 0 {
		b.setFigures(conductors, dielectrics)
	}
	b.wireMarks = b.lazyIndex(b.wireFigures())
	b.runs = sync.OnceValue(b.findRuns)
	b.Features = b.findFeatures(conductors)
	b.surveyPotentials()
	return b
}

func (b *Bodies) setFigures(conductors, dielectrics []geometry.Figure) {
	b.Conductors = b.wrapped(conductors)
	b.Dielectrics = b.wrapped(dielectrics)
	b.metal = geometry.NewStack(b.Conductors, b.Grid.Bounds())
	b.matter = geometry.NewStack(b.Dielectrics, b.Grid.Bounds())
	b.metalEdges = b.lazyIndex(b.Conductors)
	b.matterEdges = b.lazyIndex(b.Dielectrics)
}

func (b *Bodies) wrapped(figures []geometry.Figure) []geometry.Figure {
	wrapped := make([]geometry.Figure, len(figures))
	for k, f := range figures {
		wrapped[k] = f.Wrapped(b.Grid)
	}
	return wrapped
}

func (b *Bodies) lazyIndex(figures []geometry.Figure) func() *geometry.Index {
	return sync.OnceValue(func() *geometry.Index {
		return geometry.NewIndex(figures, b.indexBox(), 2*b.h, curveTolerance*b.h)
	})
}

// indexBox returns the region in which outlines count.
func (b *Bodies) indexBox() field.Box {
	box := geometry.Grown(b.Grid.Bounds(), geometry.WrapMargin*b.h)
	if b.Turned {
		box.Min.X = offAxis * b.h
	}
	return box
}

// home returns the periodic image of a point that lies on the grid. One on an axis is moved just off it.
func (b *Bodies) home(p field.Point) field.Point {
	if b.onAxis(p) {
		p.X = 2 * offAxis * b.h
	}
	along := func(a field.Axis, x float64) float64 {
		if !a.Periodic || x >= a.Origin && x < a.End() {
			return x
		}
		period := a.End() - a.Origin
		return x - period*math.Floor((x-a.Origin)/period)
	}
	return field.Point{X: along(b.Grid.X, p.X), Y: along(b.Grid.Y, p.Y)}
}

// conductorAt returns the conductor that a point belongs to, or free.
func (b *Bodies) conductorAt(p field.Point) int { return b.metal.Top(b.home(p)) }

// ConductorAt returns the conductor that a point belongs to, if there is one. Wires do not count.
func (b *Bodies) ConductorAt(p field.Point) (int, bool) {
	k := b.conductorAt(p)
	return k, k != free
}

func (b *Bodies) relativeAt(p field.Point) float64 {
	k := b.matter.Top(b.home(p))
	if k < 0 {
		return 1
	}
	return b.RelativeOf(k, p)
}

// inField reports whether a point lies on the grid, and in no conductor.
func (b *Bodies) inField(p field.Point) bool {
	return b.Grid.Bounds().Contains(b.home(p)) && b.conductorAt(p) == free
}

// toClosedSide returns the distance from a point to the nearest side that neither repeats nor is open.
// It is negative beyond one. An axis is no side.
func (b *Bodies) toClosedSide(p field.Point) float64 {
	x, y := b.Grid.X, b.Grid.Y
	nearest := math.Inf(1)
	consider := func(closed bool, distance float64) {
		if closed {
			nearest = min(nearest, distance)
		}
	}
	consider(!x.Periodic && !b.Open && !b.Turned, p.X-x.Origin)
	consider(!x.Periodic && !b.Open, x.End()-p.X)
	consider(!y.Periodic && !b.Open || b.Planes.Bottom, p.Y-y.Origin)
	consider(!y.Periodic && !b.Open || b.Planes.Top, y.End()-p.Y)
	return nearest
}

// toOtherConductor returns the distance from a point to any conductor but one, and which that is.
// It looks no further than a limit, and then returns that and free.
func (b *Bodies) toOtherConductor(p field.Point, own int, limit float64) (distance float64, other int) {
	distance, other = limit, free
	consider := func(e geometry.Edge, conductor int) {
		d := geometry.SegmentDistance(p, e.From, e.To)
		if conductor != own && d < distance {
			distance = d
			other = conductor
		}
	}
	metal, wires := b.metalEdges(), b.wireMarks()
	for _, k := range metal.Within(p, limit) {
		consider(metal.Edges[k], metal.Owners[k])
	}
	for _, k := range wires.Within(p, limit) {
		consider(wires.Edges[k], b.Wires[wires.Owners[k]].Conductor)
	}
	return distance, other
}

// normalOf returns the unit vector to the right of a direction.
func normalOf(along field.Point) field.Point {
	return field.Point{X: along.Y, Y: -along.X}.Scale(1 / along.Norm())
}

func polar(r, angle float64) field.Point {
	sin, cos := math.Sincos(angle)
	return field.Point{X: r * cos, Y: r * sin}
}
