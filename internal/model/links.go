package model

import (
	"math"

	"fieldlab/internal/backend"
	"fieldlab/internal/geometry"
)

// minArm, in cells, keeps a sample that all but touches a conductor from having an infinite conductance.
const minArm = 1e-3

// connect adds the contacts of a sample along one axis, and the bridges in the link above it.
// It returns the conductance of that link, if it leads to another free sample.
func (b *circuitBuilder) connect(out *Circuit, node *backend.Node, axis, k, line int) (link float32) {
	l := &b.axes[axis]
	n := l.along.N
	owner := func(k int) int {
		if axis == 0 {
			return ownerIn(b.insides[line], k)
		}
		return ownerIn(b.insides[k], line)
	}
	below, above, here := k-1, k+1, owner(k)
	switch k {
	case 0:
		below = n - 1
	case n - 1:
		above = 0
	}
	contact := func(conductor int, from, to float64) {
		arm := math.Copysign(max(math.Abs(to-from)/l.along.Step, minArm), to-from)
		g := b.conductance(axis, line, min(from, to), max(from, to))
		node.Leak += g
		out.Contacts = append(out.Contacts, Contact{int(node.Sample), conductor, float64(g), axis, arm})
	}
	var room [4]piece // which keeps most links off the heap
	if here == free && (k > 0 || l.along.Periodic) {
		if metal := l.metalIn(room[:0], line, below, owner(below), here); len(metal) > 0 {
			top := l.along.At(below + 1)
			contact(metal[len(metal)-1].figure, top, min(metal[len(metal)-1].Hi, top-l.slack()))
		}
	}
	if k == n-1 && !l.along.Periodic {
		return 0
	}
	metal, x := l.metalIn(room[:0], line, k, here, owner(above)), l.along.At(k)
	if len(metal) == 0 {
		return b.conductance(axis, line, x, l.along.At(k+1))
	}
	if here == free {
		contact(metal[0].figure, x, max(metal[0].Lo, x+l.slack()))
	}
	for p := 1; p < len(metal); p++ {
		if from, to := metal[p-1], metal[p]; from.figure != to.figure {
			g := b.conductance(axis, line, from.Hi, max(from.Hi, to.Lo))
			out.addBridge(Bridge{from.figure, to.figure, float64(g), to.Lo-from.Hi < minArm*l.along.Step})
		}
	}
	return 0
}

// addBridge joins a bridge to a recent one like it, since two conductors that meet do so along many links.
func (c *Circuit) addBridge(bridge Bridge) {
	const recent = 8
	for k := max(0, len(c.Bridges)-recent); k < len(c.Bridges); k++ {
		if old := &c.Bridges[k]; old.A == bridge.A && old.B == bridge.B && old.Touching == bridge.Touching {
			old.Conductance += bridge.Conductance
			return
		}
	}
	c.Bridges = append(c.Bridges, bridge)
}

// metalIn fills an empty profile with the conductors along the link from sample k to the next, the owners of its ends included.
func (l *lines) metalIn(metal profile, line, k, lower, upper int) profile {
	lo, hi := l.along.At(k), l.along.At(k+1)
	metal = append(metal, l.metal[line].within(lo, hi)...)
	for p, c := range metal {
		metal[p].Lo, metal[p].Hi = max(c.Lo, lo), min(c.Hi, hi)
	}
	if lower != free && (len(metal) == 0 || metal[0].figure != lower) {
		metal = append(metal, piece{})
		copy(metal[1:], metal)
		metal[0] = piece{geometry.Interval{Lo: lo, Hi: lo}, lower}
	}
	if upper != free && (len(metal) == 0 || metal[len(metal)-1].figure != upper) {
		metal = append(metal, piece{geometry.Interval{Lo: hi, Hi: hi}, upper})
	}
	return metal
}

// conductance returns that of a line's tube, one cell wide, between two places, in units of the scene's permittivity.
func (b *circuitBuilder) conductance(axis, line int, from, to float64) float32 {
	l, other := &b.axes[axis], &b.axes[1-axis]
	h, share := l.along.Step, l.across.Weight(line)
	to = max(to, from+minArm*h)
	if len(b.relative) == 0 {
		return float32(share * h / (to - from))
	}
	y := l.across.At(line)
	lo, hi := y-h/2, y+h/2
	if !l.across.Periodic {
		lo, hi = max(lo, l.across.Origin), min(hi, l.across.End())
	}
	resistance, x := 0.0, from
	advance := func(end float64) {
		if end = min(end, to); end > x {
			across := make(profile, 0, 4)
			for _, d := range l.beside[line] {
				if box := l.extents[d]; box.Min.X <= end && box.Max.X >= x {
					across = across.cover(other.dielectrics[d].Chords((x+end)/2, 0), d)
				}
			}
			mean := across.mean(lo, hi, b.relative)
			if l.across.Periodic && line == 0 { // the lower half of the tube is at the far side
				mean = (across.mean(y, hi, b.relative) + across.mean(l.across.End()-h/2, l.across.End(), b.relative)) / 2
			}
			resistance, x = resistance+(end-x)/mean, end
		}
	}
	for _, c := range l.matter[line].within(from, to) {
		advance(c.Lo)
		advance(c.Hi)
	}
	advance(to)
	return float32(share * h / resistance)
}
