package poisson

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

// minArm, in cells, keeps a sample that all but touches a conductor from having an infinite conductance.
const minArm = 1e-3

// place is sample k of one of the lines along an axis.
type place struct{ axis, line, k int }

// point turns distances along the place's line and across it into x and y, or the other way round.
func (p place) point(along, across float64) field.Point {
	if p.axis == 1 {
		return field.Point{X: across, Y: along}
	}
	return field.Point{X: along, Y: across}
}

// middleOf returns the middle of the link from a place to the next sample.
func (b *builder) middleOf(p place) field.Point {
	l := b.axes[p.axis]
	return p.point(l.along.At(p.k)+b.h/2, l.across.At(p.line))
}

func (b *builder) ownerAt(p place) int {
	if p.axis == 0 {
		return ownerIn(b.insides[p.line], p.k)
	}
	return ownerIn(b.insides[p.k], p.line)
}

// connect adds the contacts of a sample along one axis, and the bridges in the link above it.
// It returns the conductance of that link, if it leads to another free sample.
func (b *builder) connect(out *Circuit, node *backend.Node, p place, owner int) float32 {
	l := b.axes[p.axis]
	isFree := owner == free
	var room [4]piece // which keeps most links off the heap
	if isFree && (p.k > 0 || l.along.Periodic) {
		below := p
		below.k = cmp.Or(p.k, l.along.N) - 1
		metal := b.metalAbove(room[:0], below, b.ownerAt(below), owner)
		if len(metal) > 0 {
			top := l.along.At(below.k + 1)
			nearest := metal[len(metal)-1]
			b.addContact(out, node, below, nearest.figure, top, min(nearest.Hi, top-l.slack()))
		}
	}
	if p.k == l.along.N-1 && !l.along.Periodic {
		return 0
	}
	x := l.along.At(p.k)
	above := p
	above.k++
	if above.k == l.along.N {
		above.k = 0
	}
	metal := b.metalAbove(room[:0], p, owner, b.ownerAt(above))
	if len(metal) == 0 {
		return b.scaled(p, x, l.along.At(p.k+1))
	}
	if isFree {
		b.addContact(out, node, p, metal[0].figure, x, max(metal[0].Lo, x+l.slack()))
	}
	for k, to := range metal[1:] {
		from := metal[k]
		if from.figure == to.figure {
			continue
		}
		end := max(from.Hi, to.Lo)
		conductance := b.conductance(p, from.Hi, end) * b.linkGirth(p, from.Hi, end)
		across := l.across.At(p.line)
		b.addBridge(out, Bridge{
			A:           from.figure,
			B:           to.figure,
			Conductance: conductance,
			Strongest:   conductance,
			Touching:    to.Lo-from.Hi < minArm*l.along.Step,
			Ends:        [2]field.Point{p.point(from.Hi, across), p.point(to.Lo, across)},
		})
	}
	return 0
}

// addContact links a sample to the surface of a conductor. Both lie on the link above p, at from and to.
func (b *builder) addContact(out *Circuit, node *backend.Node, p place, conductor int, from, to float64) {
	conductance := b.scaled(p, min(from, to), max(from, to))
	sample := p.point(from, b.axes[p.axis].across.At(p.line))
	conductance = max(conductance, float32(b.throughSheet(p, sample)*b.girth(sample.X)))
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
func (b *builder) addBridge(c *Circuit, bridge Bridge) {
	const recent = 8
	even := b.unevenOf(bridge.A) == nil && b.unevenOf(bridge.B) == nil
	for k := max(0, len(c.Bridges)-recent); k < len(c.Bridges) && even; k++ {
		old := &c.Bridges[k]
		if old.A == bridge.A && old.B == bridge.B && old.Touching == bridge.Touching {
			old.Conductance += bridge.Conductance
			old.Strongest = max(old.Strongest, bridge.Strongest)
			return
		}
	}
	c.Bridges = append(c.Bridges, bridge)
}

// metalAbove fills an empty profile with the conductors along the link from a sample to the next,
// the owners of its lower and upper ends included.
func (b *builder) metalAbove(metal profile, p place, lower, upper int) profile {
	l := b.axes[p.axis]
	lo, hi := l.along.At(p.k), l.along.At(p.k+1)
	for _, c := range l.metal[p.line].within(lo, hi) {
		metal = append(metal, newPiece(max(c.Lo, lo), min(c.Hi, hi), c.figure))
	}
	if lower != free && (len(metal) == 0 || metal[0].figure != lower) {
		metal = slices.Insert(metal, 0, newPiece(lo, lo, lower))
	}
	if upper != free && (len(metal) == 0 || metal[len(metal)-1].figure != upper) {
		metal = append(metal, newPiece(hi, hi, upper))
	}
	return metal
}

// scaled returns the conductance of a part of the link above a place, with its girth and the factor of any feature.
func (b *builder) scaled(link place, from, to float64) float32 {
	return float32(cmp.Or(b.factors[link], 1) * b.conductance(link, from, to) * b.linkGirth(link, from, to))
}

// scaleLinks gives each link round a feature the mean of the factors that reach it.
func (b *builder) scaleLinks(scalings []scaling) {
	b.factors = map[place]float64{}
	counts := map[place]float64{}
	for _, s := range scalings {
		if s.factor == 0 {
			continue
		}
		patch := b.patchGrid(s.At)
		i0 := int(math.Round((patch.X.Origin - b.Grid.X.Origin) / b.h))
		j0 := int(math.Round((patch.Y.Origin - b.Grid.Y.Origin) / b.h))
		for sample := range patch.Len() {
			i, j := i0+sample%patchSide, j0+sample/patchSide
			for _, link := range []place{{axis: 0, line: j, k: i}, {axis: 1, line: i, k: j}} {
				if !s.scales(b.middleOf(link), b.h) {
					continue
				}
				if link, ok := b.claim(link); ok {
					counts[link]++
					b.factors[link] += (s.factor - b.factors[link]) / counts[link]
				}
			}
		}
	}
}

// claim returns the grid's own link for one that may lie past a periodic side, and marks both its ends as near.
// It returns false beyond any other side.
func (b *builder) claim(link place) (place, bool) {
	l := b.axes[link.axis]
	if l.along.Periodic {
		link.k = foldedSample(l.along, link.k)
	}
	if l.across.Periodic {
		link.line = foldedSample(l.across, link.line)
	}
	if link.k < 0 || link.k >= l.along.Cells() || link.line < 0 || link.line >= l.across.N {
		return link, false
	}
	for _, k := range []int{link.k, (link.k + 1) % l.along.N} {
		end := link.point(float64(k), float64(link.line))
		b.markNear(int(end.X), int(end.Y))
	}
	return link, true
}

func (b *builder) placeWires() {
	b.toWires = map[int32][]Contact{}
	for _, w := range b.Wires {
		for _, link := range b.wireLinks(w) {
			i, j := foldedSample(b.Grid.X, link.i), foldedSample(b.Grid.Y, link.j)
			sample := b.sample(i, j)
			b.markNear(i, j)
			b.toWires[sample] = append(b.toWires[sample], Contact{
				Sample:      int(sample),
				Conductor:   w.Conductor,
				Conductance: float64(float32(w.around * link.conductance * b.girth(w.At.X))),
				Axis:        toWire,
			})
		}
	}
}

func (b *builder) connectWires(out *Circuit, node *backend.Node, owner int) {
	for _, contact := range b.toWires[node.Sample] {
		if owner != free {
			at := b.placeOfSample(contact.Sample)
			ends := [2]field.Point{at, at}
			b.addBridge(out, Bridge{A: contact.Conductor, B: owner, Conductance: contact.Conductance, Ends: ends})
			continue
		}
		node.Leak += float32(contact.Conductance)
		out.Contacts = append(out.Contacts, contact)
	}
}
