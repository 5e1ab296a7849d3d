package model

import (
	"cmp"
	"math"

	"fieldlab/internal/backend"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// node is a sample near an outline, as a mass on springs.
type node struct {
	held    bool
	weights [4]float64 // of its links
	pull    float64    // of fixed walls
	facing  [2]float64 // how much absorbing wall it faces along each axis
	mass    float64
	spare   float64 // the mass that it has beyond what stability needs, or lacks
	asks    float64 // the share of each neighbour's spare mass that would make up its lack
}

// LeastCourant is the Courant number up to which the masses at free walls do not depend on it.
const LeastCourant = 0.5

// massPerStiffness returns the mass that keeps a sample stable, over the sum of the magnitudes in its row of the
// operator. By Gershgorin's theorem that is courant²/4. A margin is added, as far as plain samples have it.
func (m *Membrane) massPerStiffness() float64 {
	courant := max(m.Scene.Courant, LeastCourant)
	return min(1.02*courant*courant, 0.5) / 4
}

var wholeFace = []geometry.Interval{{Lo: -0.5, Hi: 0.5}}

func (c *cell) face(link int) []geometry.Interval {
	if c.narrowed {
		return c.faces[link]
	}
	return wholeFace
}

// opening returns the share of a face, of some width, that belongs to the sample.
func (c *cell) opening(link int, width float64) float64 {
	if !c.narrowed {
		return 1
	}
	length := 0.0
	for _, stretch := range c.faces[link] {
		length += stretch.Length()
	}
	return rounded(length / width)
}

// connect returns the node of a cell whose sample moves. Beyond a mirrored end it has no neighbour, and the link
// repeats its opposite.
func (m *Membrane) connect(c *cell, neighbours [4]*cell, at field.Point) node {
	n := node{mass: c.share * c.density}
	for k := range neighbours {
		link := k
		if neighbours[k] == nil {
			link = k ^ 1
		}
		other := neighbours[link]
		width := m.width(1-link/2, at)
		if !c.arms[link].stopped && !other.arms[link^1].stopped {
			n.weights[k] = m.linkWeight(c, other, link, at)
			continue
		}
		met, opening := c.arms[link].out, c.opening(link, width)
		if met.wall == noWall {
			met = other.arms[link^1].in
			met.distance += 0.5
		} else {
			opening = cmp.Or(opening, 1)
		}
		switch met.wall {
		case fixedWall:
			n.pull += rounded(opening / max(rounded(met.distance), onOutline))
		case absorbingWall:
			n.facing[k/2] += opening
		}
	}
	m.weigh(&n)
	return n
}

// weigh sets the mass of a node beside a wall that stops links, and finds what any other has to spare.
//
// At a fixed wall the mass rises with the stiffness, which keeps the time step and costs no accuracy, since u is
// small there. At an absorbing one it is halved, or as little as is stable, which puts the surface on the sample
// and makes the echo second order.
func (m *Membrane) weigh(n *node) {
	stiffness := 2*n.linked() + n.pull
	needed := stiffness * m.massPerStiffness()
	switch {
	case n.facing != [2]float64{}:
		n.mass = max(n.mass/2, needed)
	case n.pull > 0:
		n.mass = max(n.mass, stiffness/8)
	case stiffness == 0:
		*n = node{held: true}
	default:
		n.spare = n.mass - needed
	}
}

func (n *node) linked() float64 { return n.weights[0] + n.weights[1] + n.weights[2] + n.weights[3] }

// linkWeight returns the share of a face that joins two samples. It is the same from either end.
func (m *Membrane) linkWeight(c, other *cell, link int, at field.Point) float64 {
	if other.share == 0 {
		return 0
	}
	if !c.narrowed && !other.narrowed {
		return 1
	}
	if c.slipsPast(other, link) || other.slipsPast(c, link^1) {
		return 0
	}
	shared := 0.0
	for _, a := range c.face(link) {
		for _, b := range other.face(link ^ 1) {
			shared += a.Shared(b)
		}
	}
	weight := rounded(shared / m.width(1-link/2, at))
	return min(weight, m.strongestLink(c, link, at), m.strongestLink(other, link^1, at.Add(directions[link])))
}

// slipsPast reports whether a narrowed face could lead behind a wall that crosses the other cell beside the link.
func (c *cell) slipsPast(other *cell, link int) bool {
	crossed := other.arms[link^2].stopped || other.arms[link^3].stopped
	if other.narrowed || !crossed {
		return false
	}
	for _, stretch := range c.face(link) {
		if stretch.Lo <= 0 && stretch.Hi >= 0 {
			return false
		}
	}
	return true
}

// strongestLink limits the link that points straight away from a free wall to what the sample's mass can bear.
// Next to no force passes along it, so weakening it costs less accuracy than adding mass would.
func (m *Membrane) strongestLink(c *cell, link int, at field.Point) float64 {
	if !c.narrowed || len(c.faces[link^1]) > 0 || m.width(link/2, at) != 1 {
		return math.Inf(1)
	}
	one, another := c.opening(link^2, 1), c.opening(link^3, 1)
	if m.width(1-link/2, at) != 1 { // one is the mirror image of the other
		one = max(one, another)
		another = one
	}
	if math.Abs(one-another) > 0.1*c.opening(link, m.width(1-link/2, at)) {
		return math.Inf(1)
	}
	bearable := c.share*c.density/m.massPerStiffness()/2 - one - another
	return max(rounded(bearable), c.share)
}

// material returns the coefficients of a node. A link to a held sample, whose value is 0, needs no weight.
func (m *Membrane) material(s substance, n *node, toHeld [4]bool) backend.Material {
	if n.held {
		return heldMaterial
	}
	courant := m.Scene.Courant
	c := backend.Material{K: courant * courant / n.mass, Centre: n.linked() + n.pull}
	for k, weight := range n.weights {
		if !toHeld[k] {
			c.Cut[k] = 1 - weight
		}
	}
	// An absorbing wall brakes its neighbours with the impedance of the membrane beyond.
	surface := math.Hypot(n.facing[0], n.facing[1])
	brake := s.damping*m.DT + surface*courant*math.Sqrt(s.density)/(2*n.mass)
	c.Drag = 1 - brake
	c.Gain = 1 / (1 + brake)
	return c
}

var heldMaterial = backend.Material{K: 1, Centre: 4}

// plainMaterial returns the coefficients far from any wall.
func (m *Membrane) plainMaterial(s substance) backend.Material {
	return m.material(s, &node{weights: [4]float64{1, 1, 1, 1}, mass: s.density}, [4]bool{})
}
