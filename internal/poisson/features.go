package poisson

import (
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// Feature is a place on a conductor round which the field changes too quickly for the grid to follow:
// a corner, an edge, a fine tip, or the whole of a small body.
type Feature struct {
	Conductor int
	At        field.Point
	Size      float64 // how far the body reaches from At, if it is a whole one
	Sharp     bool    // whether the true field is infinite there
}

const (
	// leastTurn, in radians, tells a corner from a curve that is drawn with straight pieces.
	leastTurn = 15 * math.Pi / 180
	// smallBody is the size, in cells, below which a conductor is one feature.
	smallBody = 4.0
	// fineTip is the radius of curvature, in cells, below which a tip is a feature.
	fineTip = 2.0
)

// findFeatures takes the conductors as they were before they were wrapped.
func (b *Bodies) findFeatures(conductors []geometry.Figure) []Feature {
	lists := make([][]Feature, len(conductors))
	parallel.For(len(conductors), func(k int) { lists[k] = b.featuresOf(conductors[k], k) })
	return slices.Concat(lists...)
}

func (b *Bodies) featuresOf(f geometry.Figure, conductor int) []Feature {
	var features []Feature
	add := func(at field.Point, sharp bool) {
		at = b.home(at)
		// A closed side is a mirror, in which a corner that lies on it has none.
		if b.Grid.Bounds().Contains(at) && b.toClosedSide(at) > nudge*b.h {
			features = append(features, Feature{Conductor: conductor, At: at, Sharp: sharp})
		}
	}
	for _, corner := range slices.Concat(b.sharpCorners(f), b.tips(f)) {
		add(corner, true)
	}
	for _, e := range f.Ellipses {
		long, short := e.U, e.V
		if long.Norm() < short.Norm() {
			long, short = short, long
		}
		if f.Outside || short.Dot(short)/long.Norm() >= fineTip*b.h {
			continue
		}
		for _, toTip := range []field.Point{long, long.Scale(-1)} {
			if b.conductorAt(e.Centre.Add(toTip.Scale(1+nudge*b.h/long.Norm()))) == free {
				add(e.Centre.Add(toTip), false)
			}
		}
	}
	box := f.Bounds()
	if b.Turned && box.Min.X <= offAxis*b.h { // its other half counts, however it was drawn
		box.Min.X = -box.Max.X
	}
	size := max(box.Size().X, box.Size().Y) / 2
	if len(features) > 0 && !f.Outside && 2*size < smallBody*b.h {
		return []Feature{{conductor, b.home(box.Centre()), size, features[0].Sharp}}
	}
	return features
}

// sharpCorners returns the vertices of a conductor round which the field fills well over half a turn.
func (b *Bodies) sharpCorners(f geometry.Figure) []field.Point {
	var corners []field.Point
	seen := map[field.Point]bool{}
	for _, polygon := range f.Polygons {
		for k, p := range polygon {
			before := polygon[(k+len(polygon)-1)%len(polygon)]
			after := polygon[(k+1)%len(polygon)]
			in, out := p.Sub(before), after.Sub(p)
			smooth := in.Dot(out) > math.Cos(leastTurn)*in.Norm()*out.Norm()
			if !smooth && !seen[p] && !b.onAxis(p) && b.openAngle(b.home(p)) > math.Pi+leastTurn {
				corners = append(corners, p)
			}
			seen[p] = true
		}
	}
	return corners
}

// openAngle returns the widest angle between the outlines that meet at a point, or 0 if metal fills it.
func (b *Bodies) openAngle(p field.Point) float64 {
	index := b.metalEdges()
	slack := 1e-6 * b.h
	var angles []float64
	for _, k := range index.Within(p, slack) {
		for _, end := range []field.Point{index.Edges[k].From, index.Edges[k].To} {
			if d := end.Sub(p); d.Norm() > slack {
				angles = append(angles, math.Atan2(d.Y, d.X))
			}
		}
	}
	if len(angles) == 0 {
		return 0
	}
	slices.Sort(angles)
	angles = append(angles, angles[0]+2*math.Pi)
	widest, middle := 0.0, 0.0
	for k, angle := range angles[1:] {
		if angle-angles[k] > widest {
			widest = angle - angles[k]
			middle = angle - widest/2
		}
	}
	if widest <= math.Pi || b.conductorAt(p.Add(polar(10*slack, middle))) != free {
		return 0
	}
	return widest
}
