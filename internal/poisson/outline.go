package poisson

import (
	"math"
	"sort"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// Element is a short piece of a conductor's surface, or of a contour round it.
type Element struct {
	At     field.Point
	Normal field.Point // a unit vector, which points into the field
	Length float64
}

// smoothRun is edges that follow each other without a corner.
type smoothRun struct {
	edges []geometry.Edge
	ends  []float64 // the distance along the run to the end of each
}

func (r smoothRun) length() float64 {
	if len(r.ends) == 0 {
		return 0
	}
	return r.ends[len(r.ends)-1]
}

// at returns the point at a distance along the run.
func (r smoothRun) at(distance float64) field.Point {
	k := min(sort.SearchFloat64s(r.ends, distance), len(r.ends)-1)
	return r.edges[k].At(1 - (r.ends[k]-distance)/r.edges[k].Length())
}

func (b *Bodies) findRuns() [][]smoothRun {
	runs := make([][]smoothRun, len(b.Conductors))
	for k := range runs {
		runs[k] = b.runsOf(k)
	}
	return runs
}

// runsOf returns the outline of a conductor, as far as it lies on the grid.
func (b *Bodies) runsOf(conductor int) []smoothRun {
	index := b.metalEdges()
	first := sort.SearchInts(index.Owners, conductor)
	end := sort.SearchInts(index.Owners, conductor+1)
	box := geometry.Grown(b.Grid.Bounds(), geometry.Slack*b.h)
	straight := math.Cos(leastTurn)
	var runs []smoothRun
	var last geometry.Edge
	lastLength := 0.0
	// Each run takes the room that those before it have left.
	run := smoothRun{edges: make([]geometry.Edge, 0, end-first), ends: make([]float64, 0, end-first)}
	for _, whole := range index.Edges[first:end] {
		e, ok := whole.Clipped(box)
		length := e.Length()
		if !ok || length < 1e-6*b.h {
			continue
		}
		joined := geometry.Edge{From: last.To, To: e.From}.Length() < 1e-5*b.h
		smooth := e.To.Sub(e.From).Dot(last.To.Sub(last.From)) >= straight*length*lastLength
		if len(run.edges) > 0 && (!joined || !smooth) {
			runs = append(runs, run)
			run = smoothRun{edges: run.edges[len(run.edges):], ends: run.ends[len(run.ends):]}
		}
		run.edges = append(run.edges, e)
		run.ends = append(run.ends, run.length()+length)
		last = e
		lastLength = length
	}
	if len(run.edges) > 0 {
		runs = append(runs, run)
	}
	return runs
}

// surfaceOf divides runs into elements no longer than a spacing, and keeps those that face the field.
func (b *Bodies) surfaceOf(runs []smoothRun, spacing float64) []Element {
	var elements []Element
	faces := func(p field.Point) bool { return b.Grid.Bounds().Contains(p) && b.conductorAt(p) == free }
	for _, run := range runs {
		count := 2 * math.Ceil(run.length()/spacing/2) // an even one keeps a symmetric body's force symmetric
		step := run.length() / count
		for k := 0.0; k < count; k++ {
			chord := run.at((k + 1) * step).Sub(run.at(k * step))
			e := Element{At: run.at((k + 0.5) * step), Normal: normalOf(chord), Length: step}
			// Both sides of a plate with no thickness face the field, and its outline runs once along each.
			if !faces(e.At.Add(e.Normal.Scale(nudge * b.h))) {
				e.Normal = e.Normal.Scale(-1)
			}
			if faces(e.At.Add(e.Normal.Scale(nudge * b.h))) {
				elements = append(elements, e)
			}
		}
	}
	return elements
}

// disc is a region round a feature or a wire, in which the field is too rough to be read.
type disc struct {
	centre field.Point
	radius float64
}

// outsideDiscs returns the share of an element that lies outside some discs.
func (b *Bodies) outsideDiscs(e Element, discs []disc) float64 {
	share := 1.0
	for _, d := range discs {
		offset := b.shortest(e.At.Sub(d.centre))
		if offset.Dot(offset) > (d.radius+e.Length)*(d.radius+e.Length) {
			continue
		}
		crossing := max(math.Abs(geometry.Cross(offset, e.Normal))/offset.Norm(), 0.05)
		share = min(share, max((offset.Norm()-d.radius)/(e.Length*crossing)+0.5, 0))
	}
	return share
}

// shortest returns the shortest of the vectors that differ from one by whole periods.
func (b *Bodies) shortest(d field.Point) field.Point {
	along := func(a field.Axis, x float64) float64 {
		if !a.Periodic {
			return x
		}
		return math.Remainder(x, a.End()-a.Origin)
	}
	return field.Point{X: along(b.Grid.X, d.X), Y: along(b.Grid.Y, d.Y)}
}

// rimOf returns the parts of a disc's rim that are in the field, and in no other disc.
func (b *Bodies) rimOf(discs []disc, k int) []Element {
	const parts = 8 // of an arc, at whose ends the conductor is looked for
	d := discs[k]
	arcs := 8 * min(2+int(d.radius/b.h/2), 5)
	step := 2 * math.Pi / float64(arcs*parts)
	var near []disc
	for other, o := range discs {
		if other != k && b.shortest(o.centre.Sub(d.centre)).Norm() < o.radius+d.radius {
			near = append(near, o)
		}
	}
	inField := func(angle float64) bool { return b.inField(d.centre.Add(polar(d.radius, angle))) }
	ends := inField(0)
	var elements []Element
	for arc := range arcs {
		var sum field.Point
		length := 0.0
		for part := range parts {
			from := step * float64(arc*parts+part)
			to := from + step
			starts := ends
			ends = inField(to)
			switch {
			case starts && !ends:
				to = lastWhere(inField, from, to)
			case ends && !starts:
				from = lastWhere(inField, to, from)
			case !starts:
				continue
			}
			normal := polar(1, (from+to)/2)
			e := Element{d.centre.Add(normal.Scale(d.radius)), normal, (to - from) * d.radius}
			if e.Length > 0 && b.inField(e.At) {
				e.Length *= b.outsideDiscs(e, near)
				sum = sum.Add(normal.Scale(e.Length))
				length += e.Length
			}
		}
		if length > 0 {
			normal := sum.Scale(1 / sum.Norm())
			elements = append(elements, Element{b.home(d.centre.Add(normal.Scale(d.radius))), normal, sum.Norm()})
		}
	}
	return elements
}

// lastWhere returns about the last place at which a condition holds, between one where it does and one where not.
func lastWhere(holds func(float64) bool, yes, no float64) float64 {
	for range 7 {
		middle := (yes + no) / 2
		if holds(middle) {
			yes = middle
		} else {
			no = middle
		}
	}
	return (yes + no) / 2
}
