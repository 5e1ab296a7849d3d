package poisson

import (
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/geometry"
)

// minArm, in cells, keeps a sample that all but touches a conductor from having an infinite conductance.
const minArm = 1e-3

// place is sample k of one of the lines along an axis.
type place struct{ axis, line, k int }

func (b *builder) ownerAt(p place) int {
	if p.axis == 0 {
		return ownerIn(b.insides[p.line], p.k)
	}
	return ownerIn(b.insides[p.k], p.line)
}

// connect adds the contacts of a sample along one axis, and the bridges in the link above it.
// It returns the conductance of that link, if it leads to another free sample.
func (b *builder) connect(out *Circuit, node *backend.Node, p place) float32 {
	l := b.axes[p.axis]
	isFree := b.ownerAt(p) == free
	var room [4]piece // which keeps most links off the heap
	if isFree && (p.k > 0 || l.along.Periodic) {
		below := p
		below.k = (p.k + l.along.N - 1) % l.along.N
		metal := b.metalAbove(room[:0], below)
		if len(metal) > 0 {
			top := l.along.At(below.k + 1)
			nearest := metal[len(metal)-1]
			b.addContact(out, node, p, nearest.figure, top, min(nearest.Hi, top-l.slack()))
		}
	}
	if p.k == l.along.N-1 && !l.along.Periodic {
		return 0
	}
	x := l.along.At(p.k)
	metal := b.metalAbove(room[:0], p)
	if len(metal) == 0 {
		return b.conductance(p, x, l.along.At(p.k+1))
	}
	if isFree {
		b.addContact(out, node, p, metal[0].figure, x, max(metal[0].Lo, x+l.slack()))
	}
	for k, to := range metal[1:] {
		from := metal[k]
		if from.figure == to.figure {
			continue
		}
		out.addBridge(Bridge{
			A:           from.figure,
			B:           to.figure,
			Conductance: float64(b.conductance(p, from.Hi, max(from.Hi, to.Lo))),
			Touching:    to.Lo-from.Hi < minArm*l.along.Step,
		})
	}
	return 0
}

// addContact links a sample to the surface of a conductor. Both lie on the sample's line, at from and to.
func (b *builder) addContact(out *Circuit, node *backend.Node, p place, conductor int, from, to float64) {
	conductance := b.conductance(p, min(from, to), max(from, to))
	node.Leak += conductance
	out.Contacts = append(out.Contacts, Contact{
		Sample:      int(node.Sample),
		Conductor:   conductor,
		Conductance: float64(conductance),
		Axis:        p.axis,
		Arm:         math.Copysign(max(math.Abs(to-from)/b.Grid.X.Step, minArm), to-from),
	})
}

// addBridge joins a bridge to a recent one like it, since two conductors that meet do so along many links.
func (c *Circuit) addBridge(bridge Bridge) {
	const recent = 8
	for k := max(0, len(c.Bridges)-recent); k < len(c.Bridges); k++ {
		old := &c.Bridges[k]
		if old.A == bridge.A && old.B == bridge.B && old.Touching == bridge.Touching {
			old.Conductance += bridge.Conductance
			return
		}
	}
	c.Bridges = append(c.Bridges, bridge)
}

// metalAbove fills an empty profile with the conductors along the link from a sample to the next,
// the owners of its ends included.
func (b *builder) metalAbove(metal profile, p place) profile {
	l := b.axes[p.axis]
	lo, hi := l.along.At(p.k), l.along.At(p.k+1)
	for _, c := range l.metal[p.line].within(lo, hi) {
		metal = append(metal, newPiece(max(c.Lo, lo), min(c.Hi, hi), c.figure))
	}
	lower := b.ownerAt(p)
	if lower != free && (len(metal) == 0 || metal[0].figure != lower) {
		metal = slices.Insert(metal, 0, newPiece(lo, lo, lower))
	}
	p.k = (p.k + 1) % l.along.N
	upper := b.ownerAt(p)
	if upper != free && (len(metal) == 0 || metal[len(metal)-1].figure != upper) {
		metal = append(metal, newPiece(hi, hi, upper))
	}
	return metal
}

// conductance returns that of a line's tube, one cell wide, between two places, in units of the scene's permittivity.
func (b *builder) conductance(p place, from, to float64) float32 {
	l := b.axes[p.axis]
	width := l.across.Weight(p.line) * l.along.Step
	to = max(to, from+minArm*l.along.Step)
	if len(b.Relative) == 0 {
		return float32(width / (to - from))
	}
	resistance := 0.0
	x := from
	advance := func(end float64) {
		end = min(end, to)
		if end > x {
			resistance += (end - x) / b.meanAcross(p, geometry.Interval{Lo: x, Hi: end})
			x = end
		}
	}
	for _, c := range l.matter[p.line].within(from, to) {
		advance(c.Lo)
		advance(c.Hi)
	}
	advance(to)
	return float32(width / resistance)
}

// meanAcross returns the mean permittivity across a line's tube, in the middle of a stretch of it.
func (b *builder) meanAcross(p place, stretch geometry.Interval) float64 {
	l, other := b.axes[p.axis], b.axes[1-p.axis]
	across := make(profile, 0, 4)
	for _, d := range l.beside[p.line] {
		if l.extents[d].Min.X <= stretch.Hi && l.extents[d].Max.X >= stretch.Lo {
			across = across.cover(other.dielectrics[d].Chords((stretch.Lo+stretch.Hi)/2, 0), d)
		}
	}
	y, end := l.across.At(p.line), l.across.End()
	half := l.along.Step / 2
	switch {
	case !l.across.Periodic:
		return across.mean(max(y-half, l.across.Origin), min(y+half, end), b.Relative)
	case p.line == 0: // the lower half of the tube is at the far side
		return (across.mean(y, y+half, b.Relative) + across.mean(end-half, end, b.Relative)) / 2
	}
	return across.mean(y-half, y+half, b.Relative)
}
