package poisson

import "slices"

// Gap is a place where two conductors, or one and the ground, are too close for the grid to resolve.
type Gap struct{ A, B int }

// NarrowGaps returns the pairs of conductors whose coupling rests on a few links, although they do not touch.
// Flat faces may be as close as they like.
func (c *Circuit) NarrowGaps() []Gap {
	const (
		fewLinks = 5
		wireRoom = 2.0 // cells
	)
	totals := map[Gap]Bridge{}
	var gaps []Gap
	for _, bridge := range c.Bridges {
		gap := Gap{min(bridge.A, bridge.B), max(bridge.A, bridge.B)}
		total, seen := totals[gap]
		if !seen {
			gaps = append(gaps, gap)
		}
		total.Conductance += bridge.Conductance
		total.Strongest = max(total.Strongest, bridge.Strongest)
		total.Touching = total.Touching || bridge.Touching
		totals[gap] = total
	}
	gaps = slices.DeleteFunc(gaps, func(gap Gap) bool {
		return totals[gap].Touching || totals[gap].Conductance > fewLinks*totals[gap].Strongest
	})
	for _, w := range c.Wires {
		_, other := c.toOtherConductor(w.At, w.Conductor, wireRoom*c.h)
		if other == free && c.toClosedSide(w.At) < wireRoom*c.h {
			other = c.Ground
		}
		gap := Gap{min(w.Conductor, other), max(w.Conductor, other)}
		if other != free && !slices.Contains(gaps, gap) {
			gaps = append(gaps, gap)
		}
	}
	return gaps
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
