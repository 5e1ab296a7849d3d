package poisson

import (
	"cmp"
	"maps"
	"slices"

	"fieldlab/sim/field"
)

// Gap is a place where two conductors, or one and the ground, are too close for the grid to resolve.
type Gap struct{ A, B int }

// NarrowGaps returns the pairs of conductors whose coupling rests on a few cells, although they do not touch.
// Flat faces may be as close as they like.
func (c *Circuit) NarrowGaps() []Gap {
	const (
		fewLinks   = 5
		wireRoom   = 2.0 // cells
		cornerRoom = 1.2
		// broadFace is a conductance beside which that of a corner, which is about 1, does not matter.
		broadFace = 50
	)
	totals := c.totalBridges()
	narrow := map[Gap]bool{}
	for gap, total := range totals {
		narrow[gap] = total.Conductance <= fewLinks*total.Strongest
	}
	for _, w := range c.Wires {
		if gap, ok := c.gapBeside(w.At, w.Conductor, wireRoom); ok {
			narrow[gap] = true
		}
	}
	for _, f := range c.Features {
		gap, ok := c.gapBeside(f.At, f.Conductor, cornerRoom+f.Size/c.h)
		if ok && totals[gap].Conductance < broadFace*c.girth(f.At.X) {
			narrow[gap] = true
		}
	}
	maps.DeleteFunc(narrow, func(gap Gap, isNarrow bool) bool { return !isNarrow || totals[gap].Touching })
	return slices.SortedFunc(maps.Keys(narrow), func(a, b Gap) int { return cmp.Or(a.A-b.A, a.B-b.B) })
}

func gapOf(a, b int) Gap { return Gap{min(a, b), max(a, b)} }

func (c *Circuit) totalBridges() map[Gap]Bridge {
	totals := map[Gap]Bridge{}
	for _, bridge := range c.Bridges {
		total := totals[gapOf(bridge.A, bridge.B)]
		total.Conductance += bridge.Conductance
		total.Strongest = max(total.Strongest, bridge.Strongest)
		total.Touching = total.Touching || bridge.Touching
		totals[gapOf(bridge.A, bridge.B)] = total
	}
	return totals
}

// gapBeside reports whether another conductor, or a closed side, is within so many cells of a point on a conductor.
func (c *Circuit) gapBeside(p field.Point, conductor int, cells float64) (Gap, bool) {
	_, other := c.toOtherConductor(p, conductor, cells*c.h)
	if other == free && c.toClosedSide(p) < cells*c.h {
		other = c.Ground
	}
	return gapOf(conductor, other), other != free
}

// WiresAtFaces returns the conductors that are wires within a cell or two of a dielectric face.
func (b *Bodies) WiresAtFaces() []int {
	var conductors []int
	for _, w := range b.Wires {
		if w.nearFace {
			conductors = append(conductors, w.Conductor)
		}
	}
	return conductors
}

// SpecksAtAxis returns the conductors that are too small, so near to an axis, for their true size to be given to them.
func (b *Bodies) SpecksAtAxis() []int {
	const wireRoom, leastSize = 1.5, 0.05 // cells
	if !b.Turned {
		return nil
	}
	var conductors []int
	for _, w := range b.Wires {
		if w.At.X < wireRoom*b.h {
			conductors = append(conductors, w.Conductor)
		}
	}
	for _, f := range b.Features {
		if f.Size > 0 && f.Size < leastSize*b.h {
			conductors = append(conductors, f.Conductor)
		}
	}
	return conductors
}

// Intricate returns the conductors whose corners are too many, or too close, to be treated.
func (c *Circuit) Intricate() []int {
	var intricate []int
	for k, list := range c.scalings {
		if slices.ContainsFunc(list, func(s scaling) bool { return s.factor == 0 }) {
			intricate = append(intricate, k)
		}
	}
	return intricate
}

// FineDielectrics returns those that are smaller than a cell both ways, or have several layers within one.
func (c *Circuit) FineDielectrics() []int {
	var fine []int
	for k, f := range c.Dielectrics {
		present := len(f.Polygons)+len(f.Ellipses) > 0 // a wire's coat is not
		speck := present && c.isSmall(f, 1) && c.inField(f.Bounds().Centre())
		if speck || slices.Contains(c.grainy, k) {
			fine = append(fine, k)
		}
	}
	return fine
}
