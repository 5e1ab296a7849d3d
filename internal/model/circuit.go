package model

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/geometry"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// minArm, in cells, keeps a sample that all but touches a conductor from having an infinite conductance.
const minArm = 1e-3

// circuitBands is how many bands of rows are built side by side. It is fixed, so that sums do not depend on the cores.
const circuitBands = 32

// Circuit is a scene with conductors and dielectrics, as a network of capacitors between samples.
//
// A link that meets a conductor ends on its true surface, so it is shorter and its conductance is higher.
// That keeps the system symmetric, makes curved conductors second order, and lets them move smoothly.
// Along a link dielectrics add in series, and across it in parallel, which is exact for a flat face.
type Circuit struct {
	backend.Network
	Grid     field.Grid
	Ground   int       // the number of the grounded sides, which comes after those of the conductors
	Contacts []Contact // in order of Sample
	Bridges  []Bridge
	Insides  []Inside
}

// Contact is a link from a free sample to the surface of a conductor.
type Contact struct {
	Sample, Conductor int
	Conductance       float64
	Axis              int     // 0 for x, 1 for y
	Arm               float64 // the signed distance to the surface, in cells
}

// Bridge is one or more links between two conductors, with no sample between them.
type Bridge struct {
	A, B        int
	Conductance float64
	Touching    bool
}

// Inside is a run of samples of row Y that belong to a conductor.
type Inside struct {
	geometry.Run
	Y, Conductor int
}

// lines holds the figures of a scene as seen along the lines of one axis.
type lines struct {
	along, across           field.Axis
	conductors, dielectrics []geometry.Figure
	metal, matter           []profile // for each line
}

type circuitBuilder struct {
	*Circuit
	domain   scene.Domain
	relative []float64
	axes     [2]lines
	insides  [][]Inside // row by row
}

// NewCircuit discretises the conductors and dielectrics of a scene. It takes time in proportion to their outlines.
func NewCircuit(s scene.Scene) *Circuit {
	g := s.Domain.Grid()
	b := &circuitBuilder{Circuit: &Circuit{Grid: g}, domain: s.Domain, insides: make([][]Inside, g.Y.N)}
	b.axes = [2]lines{{along: g.X, across: g.Y}, {along: g.Y, across: g.X}}
	rows, columns := &b.axes[0], &b.axes[1]
	for _, c := range scene.All[*scene.Conductor](s) {
		rows.conductors, columns.conductors = append(rows.conductors, c.Figure()), append(columns.conductors, c.Figure().Transposed())
	}
	for _, d := range scene.All[*scene.Dielectric](s) {
		rows.dielectrics, columns.dielectrics = append(rows.dielectrics, d.Figure()), append(columns.dielectrics, d.Figure().Transposed())
		b.relative = append(b.relative, d.Relative)
	}
	b.Ground = len(rows.conductors)

	var near [2][][]int32 // for each line of each axis, the samples along it that are near an outline
	for axis := range b.axes {
		near[axis] = b.axes[axis].scan()
	}
	for i, list := range near[1] {
		for _, j := range list {
			near[0][j] = append(near[0][j], int32(i))
		}
	}
	parallel.For(g.Y.N, b.findInsides)
	bands := make([]Circuit, min(g.Y.N, circuitBands))
	parallel.For(len(bands), func(k int) {
		lo, hi := k*g.Y.N/len(bands), (k+1)*g.Y.N/len(bands)
		nodes := 0
		for j := lo; j < hi; j++ {
			slices.Sort(near[0][j])
			near[0][j] = slices.Compact(near[0][j])
			nodes += len(near[0][j])
		}
		bands[k].Nodes, bands[k].Spans = make([]backend.Node, 0, nodes), make([]backend.Span, 0, nodes/3)
		bands[k].Contacts = make([]Contact, 0, nodes/3)
		for j := lo; j < hi; j++ {
			b.buildRow(&bands[k], j, near[0][j])
		}
	})
	b.Spans = joined(bands, func(c *Circuit) []backend.Span { return c.Spans })
	b.Nodes = joined(bands, func(c *Circuit) []backend.Node { return c.Nodes })
	b.Contacts = joined(bands, func(c *Circuit) []Contact { return c.Contacts })
	b.Bridges = joined(bands, func(c *Circuit) []Bridge { return c.Bridges })
	b.Insides = slices.Concat(b.insides...)
	return b.Circuit
}

// joined returns one of the lists of every band, end to end.
func joined[E any](bands []Circuit, list func(*Circuit) []E) []E {
	lists := make([][]E, len(bands))
	for k := range bands {
		lists[k] = list(&bands[k])
	}
	return slices.Concat(lists...)
}

func (l *lines) slack() float64 { return geometry.Slack * l.along.Step }

// scan cuts the figures with each line, and returns the samples whose links may differ from their neighbours'.
func (l *lines) scan() [][]int32 {
	n := l.along.N
	l.metal, l.matter = make([]profile, l.across.N), make([]profile, l.across.N)
	near := make([][]int32, l.across.N)
	parallel.For(l.across.N, func(k int) {
		y := l.across.At(k)
		l.metal[k], l.matter[k] = newProfile(l.conductors, y, l.slack()), newProfile(l.dielectrics, y, 0)
		// There is room for the samples that the other axis adds.
		near[k] = append(make([]int32, 0, 4+12*(len(l.metal[k])+len(l.matter[k]))), 0, 1, int32(n-2), int32(n-1))
		mark := func(p profile, before, after int) {
			for _, c := range p {
				for _, x := range [2]float64{c.Lo, c.Hi} {
					cell := int(min(max(math.Floor((x-l.along.Origin)/l.along.Step), 0), float64(n-1)))
					for i := max(cell-before, 0); i <= min(cell+after, n-1); i++ {
						near[k] = append(near[k], int32(i))
					}
				}
			}
		}
		mark(l.metal[k], 1, 1)
		mark(l.matter[k], 1, 1)
		mark(newProfile(l.dielectrics, y+l.across.Step/2, 0), 0, 1) // the line through the middle of the links across
	})
	return near
}

func (b *circuitBuilder) findInsides(j int) {
	d, nx := b.domain, b.Grid.X.N
	if j == 0 && d.Bottom == scene.Grounded || j == b.Grid.Y.N-1 && d.Top == scene.Grounded {
		b.insides[j] = []Inside{{geometry.Run{Lo: 0, Hi: nx}, j, b.Ground}}
		return
	}
	lo, hi := 0, nx
	b.insides[j] = make([]Inside, 0, len(b.axes[0].metal[j])+2)
	add := func(run geometry.Run, conductor int) {
		if run.Lo = max(run.Lo, lo); run.Lo < run.Hi {
			b.insides[j], lo = append(b.insides[j], Inside{run, j, conductor}), run.Hi
		}
	}
	if d.Left == scene.Grounded {
		add(geometry.Run{Lo: 0, Hi: 1}, b.Ground)
	}
	if d.Right == scene.Grounded {
		hi--
	}
	for _, c := range b.axes[0].metal[j] {
		run := c.Samples(b.Grid.X)
		add(geometry.Run{Lo: run.Lo, Hi: min(run.Hi, hi)}, c.figure)
	}
	add(geometry.Run{Lo: hi, Hi: nx}, b.Ground)
}

const free = -1

func ownerIn(row []Inside, i int) int {
	for _, inside := range row {
		if i >= inside.Lo && i < inside.Hi {
			return inside.Conductor
		}
	}
	return free
}

// Owner returns the conductor that a sample belongs to, or a negative number if the sample is free.
func (c *Circuit) Owner(sample int) int {
	i, j := sample%c.Grid.X.N, sample/c.Grid.X.N
	byRow := func(inside Inside, j int) int { return cmp.Compare(inside.Y, j) }
	first, _ := slices.BinarySearchFunc(c.Insides, j, byRow)
	end, _ := slices.BinarySearchFunc(c.Insides, j+1, byRow)
	return ownerIn(c.Insides[first:end], i)
}

func (b *circuitBuilder) buildRow(out *Circuit, j int, near []int32) {
	g := b.Grid
	// Away from outlines, both links of a sample have the permittivity at the sample, or none in a conductor.
	cuts := append(make([]int, 0, 16), 0, g.X.N)
	for _, c := range b.axes[0].matter[j] {
		cuts = append(cuts, c.Samples(g.X).Lo, c.Samples(g.X).Hi)
	}
	for _, inside := range b.insides[j] {
		cuts = append(cuts, inside.Lo, inside.Hi)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	for k, lo := range cuts[:len(cuts)-1] {
		span := backend.Span{Y: int32(j), Lo: int32(lo), Hi: int32(cuts[k+1])}
		if ownerIn(b.insides[j], lo) == free {
			span.Value = 1
			if x := g.X.At((lo + cuts[k+1]) / 2); len(b.axes[0].matter[j].within(x, x)) > 0 {
				span.Value = b.relative[b.axes[0].matter[j].within(x, x)[0].figure]
			}
		}
		out.Spans = append(out.Spans, span)
	}

	for _, i := range near {
		node := backend.Node{Sample: int32(j*g.X.N) + i}
		node.East, node.North = b.connect(out, &node, 0, int(i), j), b.connect(out, &node, 1, j, int(i))
		out.Nodes = append(out.Nodes, node)
	}
}

// connect adds the contacts of a sample along one axis, and the bridges in the link above it.
// It returns the conductance of that link, if it leads to another free sample.
func (b *circuitBuilder) connect(out *Circuit, node *backend.Node, axis, k, line int) (link float32) {
	l := &b.axes[axis]
	n := l.along.N
	owner := func(k int) int {
		if axis == 0 {
			return ownerIn(b.insides[line], k%n)
		}
		return ownerIn(b.insides[k%n], line)
	}
	contact := func(conductor int, from, to float64) {
		arm := math.Copysign(max(math.Abs(to-from)/l.along.Step, minArm), to-from)
		g := b.conductance(axis, line, min(from, to), max(from, to))
		node.Leak += g
		out.Contacts = append(out.Contacts, Contact{int(node.Sample), conductor, float64(g), axis, arm})
	}
	var room [4]piece // which keeps most links off the heap
	if below := (k + n - 1) % n; owner(k) == free && (k > 0 || l.along.Periodic) {
		if metal := l.metalIn(room[:0], line, below, owner); len(metal) > 0 {
			top := l.along.At(below + 1)
			contact(metal[len(metal)-1].figure, top, min(metal[len(metal)-1].Hi, top-l.slack()))
		}
	}
	if k == n-1 && !l.along.Periodic {
		return 0
	}
	metal, x := l.metalIn(room[:0], line, k, owner), l.along.At(k)
	if len(metal) == 0 {
		return b.conductance(axis, line, x, l.along.At(k+1))
	}
	if owner(k) == free {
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

// metalIn fills an empty profile with the conductors along the link from sample k to the next, those that own its ends included.
func (l *lines) metalIn(metal profile, line, k int, owner func(int) int) profile {
	lo, hi := l.along.At(k), l.along.At(k+1)
	metal = append(metal, l.metal[line].within(lo, hi)...)
	for p, c := range metal {
		metal[p].Lo, metal[p].Hi = max(c.Lo, lo), min(c.Hi, hi)
	}
	if c := owner(k); c != free && (len(metal) == 0 || metal[0].figure != c) {
		metal = append(metal, piece{})
		copy(metal[1:], metal)
		metal[0] = piece{geometry.Interval{Lo: lo, Hi: lo}, c}
	}
	if c := owner(k + 1); c != free && (len(metal) == 0 || metal[len(metal)-1].figure != c) {
		metal = append(metal, piece{geometry.Interval{Lo: hi, Hi: hi}, c})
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
			across := newProfile(other.dielectrics, (x+end)/2, 0)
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
