package particles

import (
	"math"

	"fieldlab/internal/geometry"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// arena is where particles may fly. They are followed in a plane that goes on across periodic sides and the axis,
// so that their paths are smooth, and are folded back onto the grid only to see what they meet.
type arena struct {
	grid     field.Grid
	mirrored bool
	h        float64 // the side of a cell
	size     float64

	metal *geometry.Stack
	walls *geometry.Index // the conductors, and the sides that stop a particle
	loops []geometry.Figure
	gates *geometry.Index // their outlines
}

func newArena(s scene.Scene) *arena {
	a := &arena{grid: s.Domain.Grid(), mirrored: physics.GeometryOf(s.Geometry).Mirrored, size: model.Extent(s)}
	a.h = a.grid.X.Step
	var conductors []geometry.Figure
	for _, c := range scene.All[*scene.Conductor](s) {
		conductors = append(conductors, c.Figure().Wrapped(a.grid))
	}
	for _, loop := range scene.All[*scene.Loop](s) {
		a.loops = append(a.loops, loop.Figure().Wrapped(a.grid))
	}
	box := geometry.Grown(a.grid.Bounds(), a.h)
	if a.mirrored {
		box.Min.X = 0
	}
	a.metal = geometry.NewStack(conductors, box)
	a.walls = geometry.NewIndex(append(conductors, a.sides()), box, a.size/64, curveTolerance*a.h)
	a.gates = geometry.NewIndex(a.loops, box, a.size/64, 100*curveTolerance*a.h)
	return a
}

// sides returns those that stop a particle.
func (a *arena) sides() geometry.Figure {
	box := a.grid.Bounds()
	long := geometry.Grown(box, a.h)
	var sides [][]field.Point
	if !a.grid.X.Periodic {
		for _, x := range []float64{box.Min.X, box.Max.X} {
			sides = append(sides, []field.Point{{X: x, Y: long.Min.Y}, {X: x, Y: long.Max.Y}})
		}
	}
	if !a.grid.Y.Periodic {
		for _, y := range []float64{box.Min.Y, box.Max.Y} {
			sides = append(sides, []field.Point{{X: long.Min.X, Y: y}, {X: long.Max.X, Y: y}})
		}
	}
	return geometry.Figure{Polygons: sides}
}

// fold takes one copy of the domain onto the grid: it shifts a point, and then multiplies its x by a sign.
type fold struct {
	shift field.Point
	sign  float64
}

func (f fold) of(p field.Point) field.Point {
	return field.Point{X: (p.X + f.shift.X) * f.sign, Y: p.Y + f.shift.Y}
}

// foldAt returns the fold of the copy that holds a point.
func (a *arena) foldAt(p field.Point) fold {
	f := fold{shift: field.Point{X: homeward(a.grid.X, p.X), Y: homeward(a.grid.Y, p.Y)}, sign: 1}
	if a.mirrored && p.X < 0 {
		f.sign = -1
	}
	return f
}

// homeward returns the whole periods that bring a position onto an axis.
func homeward(a field.Axis, x float64) float64 {
	if !a.Periodic {
		return 0
	}
	period := a.End() - a.Origin
	return -period * math.Floor((x-a.Origin)/period)
}

// home returns where a point is shown, which may be beyond the axis.
func (a *arena) home(p field.Point) field.Point { return p.Add(a.foldAt(p).shift) }

// isFree reports whether a point is within the domain and in no conductor.
func (a *arena) isFree(p field.Point) bool {
	p = a.foldAt(p).of(p)
	if a.mirrored {
		p.X = max(p.X, 1e-9*a.h) // off any outline that runs along the axis
	}
	return a.grid.Bounds().Contains(p) && a.metal.Top(p) < 0
}

// isWall reports whether an edge can be met, which one along the axis cannot.
func (a *arena) isWall(e geometry.Edge) bool { return !a.mirrored || max(e.From.X, e.To.X) > 1e-9*a.h }

// place is where a particle can start.
type place struct {
	at   field.Point
	away field.Point // the direction off the surface that it is on, or 0
}

// startsNear returns where a particle that is placed at a point can start. On a surface, that is just off each face
// that has room. In a conductor or beyond the domain, it is nowhere.
func (a *arena) startsNear(p field.Point) []place {
	const gap, sure = 1e-6, 1e-2 // cells
	f := a.foldAt(p)
	var offset field.Point
	var normals []field.Point
	for _, k := range a.walls.Within(f.of(p), onSurface*a.h) {
		wall := a.walls.Edges[k]
		if a.isWall(wall) {
			offset = wall.Nearest(f.of(p)).Sub(f.of(p))
			normals = append(normals, field.Point{X: -wall.Tangent().Y * f.sign, Y: wall.Tangent().X})
		}
	}
	if normals == nil && a.isFree(p) {
		return []place{{at: p}}
	}
	if normals == nil {
		return nil
	}
	offset.X *= f.sign
	var starts []place
	for _, direction := range awayFrom(normals) {
		start := p.Add(offset).Add(direction.Scale(gap * a.h))
		beyond := start.Add(direction.Scale(sure * a.h))
		if a.isFree(beyond) && !(a.firstWall(straight(start, beyond)) <= 1) {
			starts = append(starts, place{start, direction})
		}
	}
	return starts
}

// awayFrom returns the directions that may lead off a surface with some normals, which differ at a corner.
func awayFrom(normals []field.Point) []field.Point {
	first, last := normals[0], normals[len(normals)-1]
	directions := []field.Point{last, last.Scale(-1)}
	if math.Abs(first.Dot(last)) < 0.99 {
		sum, difference := first.Add(last), first.Sub(last)
		directions = append([]field.Point{sum, sum.Scale(-1), difference, difference.Scale(-1)}, directions...)
	}
	return directions
}

// firstWall returns the share of a curve after which it meets a wall, or +Inf if it meets none.
func (a *arena) firstWall(c curve) float64 {
	first := math.Inf(1)
	a.crossings(a.walls, c, func(_ int, share float64) { first = min(first, share) })
	return first
}

// crossings calls a function for each place where a curve meets an outline, with the number of its figure.
// The curve must be shorter than a period.
func (a *arena) crossings(index *geometry.Index, c curve, found func(figure int, share float64)) {
	if len(index.Edges) == 0 {
		return
	}
	centre, radius := c.circle()
	low := a.foldAt(centre.Sub(field.Point{X: radius, Y: radius}))
	high := a.foldAt(centre.Add(field.Point{X: radius, Y: radius}))
	folds := []fold{low, high, low, high}
	folds[2].shift.Y = high.shift.Y
	folds[3].shift.Y = low.shift.Y
	switch {
	case low == high:
		folds = folds[:1]
	case folds[2] == low || folds[2] == high:
		folds = folds[:2]
	}
	for _, f := range folds {
		edges := index.Within(f.of(centre), radius)
		if len(edges) > 0 {
			a.meet(index, edges, curve{f.of(c[0]), f.of(c[1]), f.of(c[2]), f.of(c[3])}, found)
		}
	}
}

func (a *arena) meet(index *geometry.Index, edges []int, c curve, found func(figure int, share float64)) {
	pieces := c.pieces(curveTolerance * a.h)
	chord := geometry.Edge{To: c[0]}
	for piece := range pieces {
		chord = geometry.Edge{From: chord.To, To: c.at(float64(piece+1) / float64(pieces))}
		for _, k := range edges {
			share, ok := strikes(chord, index.Edges[k], 1e-9*a.h)
			if ok && a.isWall(index.Edges[k]) {
				found(index.Owners[k], (float64(piece)+share)/float64(pieces))
			}
		}
	}
}

// strikes is [geometry.Edge.Meets], but also finds the start of a wall that lies along the chord, to within a slack.
func strikes(chord, wall geometry.Edge, slack float64) (share float64, ok bool) {
	way := chord.To.Sub(chord.From)
	offset := wall.From.Sub(chord.From)
	from := geometry.Cross(way, offset)
	to := geometry.Cross(way, wall.To.Sub(chord.From))
	squared := way.Dot(way)
	touching := slack * slack * squared
	switch {
	case from*from <= touching:
		share = way.Dot(offset) / squared
		return share, share >= 0 && share <= 1
	case from*to > 0 && to*to > touching:
		return 0, false
	}
	return chord.Meets(wall)
}
