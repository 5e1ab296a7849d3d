package particles

import (
	"math"

	"fieldlab/sim/field"
)

// patch is the potential in a rough cell, or in the part of it on one side of a surface. Its lengths are in cells,
// from the first corner.
type patch struct {
	corners [4]node
	wire    *wire // or nil. The corners then hold what is left without its potential.
}

// wire is the potential strength·ln r round a conductor that is thinner than a cell, which no cubic can follow.
type wire struct {
	centre           field.Point
	radius, strength float64
}

func (w *wire) at(p field.Point) node {
	arm := p.Sub(w.centre)
	squared := arm.Dot(arm)
	core := w.radius * w.radius / 4
	if squared < core {
		return node{value: w.strength * math.Log(core) / 2}
	}
	return node{value: w.strength * math.Log(squared) / 2, slope: arm.Scale(w.strength / squared)}
}

func (c *patch) at(p field.Point) node {
	var sum node
	if c.wire != nil {
		sum = c.wire.at(p)
	}
	x, byX := hermite(p.X)
	y, byY := hermite(p.Y)
	base := c.corners[0].value
	for corner, n := range c.corners {
		i, j := corner%2, corner/2
		blend := func(x, y *[4]float64) float64 {
			return y[j]*(x[i]*(n.value-base)+x[i+2]*n.slope.X) + y[j+2]*(x[i]*n.slope.Y+x[i+2]*n.twist)
		}
		sum.value += blend(&x, &y)
		sum.slope.X += blend(&byX, &y)
		sum.slope.Y += blend(&x, &byY)
	}
	sum.value += base
	return sum
}

// newPatch returns the patch for the part of a cell from which some corners are seen, which have a bit each.
func (s *surfaces) newPatch(c *roughCell, seen int) *patch {
	p := &patch{wire: s.wireNear(c)}
	for corner := range p.corners {
		eye := nearestCorner(corner, seen)
		if eye == corner {
			p.corners[corner] = s.visible(c, corner)
		} else {
			p.corners[corner] = s.hidden(c, corner, eye)
		}
		if p.wire != nil {
			p.corners[corner] = s.withoutWire(p.corners[corner], c, corner, p.wire)
		}
	}
	p.guessTwists()
	return p
}

// nearestCorner returns the one among some that is nearest to a corner, which may be that itself.
func nearestCorner(corner, among int) int {
	for flips := range 3 {
		if among>>(corner^flips)&1 != 0 {
			return corner ^ flips
		}
	}
	return corner ^ 3
}

// guessTwists gives the corners that lack a twist the mean one of the cell.
func (c *patch) guessTwists() {
	n := &c.corners
	ofX := n[2].slope.X + n[3].slope.X - n[0].slope.X - n[1].slope.X
	ofY := n[1].slope.Y + n[3].slope.Y - n[0].slope.Y - n[2].slope.Y
	for corner := range n {
		if math.IsNaN(n[corner].twist) {
			n[corner].twist = (ofX + ofY) / 4
		}
	}
}

// wireNear returns the nearest wire within a few cells of a cell, or nil.
func (s *surfaces) wireNear(c *roughCell) *wire {
	h := s.grid.X.Step
	origin := s.place(c, 0)
	var found *wire
	least := 3.5
	for _, w := range s.reader.Wires {
		for _, shift := range dot(w.At).Images(s.grid) {
			centre := w.At.Add(shift).Sub(origin).Scale(1 / h)
			distance := length(centre.Sub(field.Point{X: 0.5, Y: 0.5}))
			if distance < least {
				least = distance
				found = &wire{centre: centre, radius: max(w.Radius/h, 1e-100)}
			}
		}
	}
	if found == nil {
		return nil
	}
	r := max(1.5*found.radius, 1)
	for _, arm := range []field.Point{{X: r}, {X: -r}, {Y: r}, {Y: -r}} {
		n, _ := s.read(origin.Add(found.centre.Add(arm).Scale(h))) // which is 0 if it cannot be read
		found.strength += n.slope.Dot(arm) / 4
	}
	return found
}

// withoutWire takes the potential of a wire from the node at a corner. One that is in the wire, or very near it,
// is read a little further out.
func (s *surfaces) withoutWire(n node, c *roughCell, corner int, w *wire) node {
	at := field.Point{X: float64(corner % 2), Y: float64(corner / 2)}
	arm := at.Sub(w.centre)
	clearance := max(1.05*w.radius, 0.2)
	place := at
	if length(arm) < clearance {
		sin, cos := math.Sincos(math.Atan2(arm.Y, arm.X))
		outside := w.centre.Add(field.Point{X: cos, Y: sin}.Scale(clearance))
		if further, ok := s.read(s.place(c, 0).Add(outside.Scale(s.grid.X.Step))); ok {
			n = further
			place = outside
		}
	}
	own := w.at(place)
	slope := n.slope.Sub(own.slope)
	return node{value: n.value - own.value + slope.Dot(at.Sub(place)), slope: slope, twist: math.NaN()}
}
