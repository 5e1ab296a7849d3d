package poisson

import (
	"math"

	"fieldlab/sim/field"
)

// A link that runs beside a conductor stands for a tube one cell wide, which may stop short of the surface or reach
// into the metal. That does not matter while no field runs along the surface. Where a potential varies, the strip
// between the tube and the surface holds energy, and leads flux to any other conductor that it ends on. Both are first
// order in the cell size, and both follow from the formula alone.

// tangentAt returns the place where a contact meets its conductor, and the direction of the surface there.
func (b *Bodies) tangentAt(c *Contact) (at, tangent field.Point) {
	at = b.endOf(c)
	index := b.metalEdges()
	k, near := index.Nearest(at, nudge*b.h)
	if !near || c.Axis == toWire {
		return at, field.Point{}
	}
	return at, index.Edges[k].Tangent()
}

// Strip returns the width, in cells, that lies between a contact's sample's cell and the conductor. It is negative if
// they overlap. On a slanting surface, the contacts along x and those along y each count a share of it.
func (b *Bodies) Strip(c *Contact) float64 {
	_, tangent := b.tangentAt(c)
	across := place{axis: c.Axis}.point(tangent.X, tangent.Y).Y
	return (math.Abs(c.Arm) - 0.5) * across * across
}

// stripWork returns twice the energy of the field along the surface, in the strip of a contact.
func (b *Bodies) stripWork(c *Contact) float64 {
	u := b.unevenOf(c.Conductor)
	if u == nil {
		return 0
	}
	at, tangent := b.tangentAt(c)
	half := tangent.Scale(b.h / 2)
	drop := u.Unchecked(at.Add(half)) - u.Unchecked(at.Sub(half))
	if !(math.Abs(drop) <= u.highest-u.lowest) { // just past its end, a formula may be anything
		return 0
	}
	wholeLink := c.Conductance * math.Abs(c.Arm)
	return b.Strip(c) * wholeLink * drop * drop
}

// addStripEnds moves the flux along each strip to the held conductor that it ends on. The energy stays as it is.
func (it *iteration) addStripEnds() {
	b, conductors := it.border, it.result.Conductors
	for k := range b.Contacts {
		own := &b.Contacts[k]
		if b.unevenOf(own.Conductor) == nil {
			continue
		}
		for n := max(k-3, 0); n < min(k+4, len(b.Contacts)); n++ {
			other := &b.Contacts[n]
			from, to := &conductors[own.Conductor], &conductors[other.Conductor]
			if other.Sample != own.Sample || other.Axis != 1-own.Axis || from == to || to.Floating {
				continue
			}
			drop := from.Potential - to.Potential
			flux := b.Strip(own) * other.Conductance * (drop + b.excessAt(own) - b.excessAt(other))
			from.Charge += flux
			to.Charge -= flux
			it.result.UnevenEnergy -= flux * drop / 2
		}
	}
}
