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
	extents                 []field.Box // of the dielectrics
	beside                  [][]int     // for each line, the dielectrics that may reach within a cell of it
	metal, matter           []profile   // for each line
	near                    [][]int32   // for each line, the samples whose links may differ from their neighbours'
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

	for axis := range b.axes {
		l := &b.axes[axis]
		l.metal, l.matter, l.near = make([]profile, l.across.N), make([]profile, l.across.N), make([][]int32, l.across.N)
		l.beside = make([][]int, l.across.N)
		for _, f := range l.dielectrics {
			l.extents = append(l.extents, f.Extent())
		}
	}
	parallel.For(max(g.X.N, g.Y.N), func(k int) {
		if k < g.Y.N {
			rows.scan(k)
			b.findInsides(k)
		}
		if k < g.X.N {
			columns.scan(k)
		}
	})
	for i, list := range columns.near {
		for _, j := range list {
			rows.near[j] = append(rows.near[j], int32(i))
		}
	}
	bands := make([]Circuit, min(g.Y.N, circuitBands))
	parallel.For(len(bands), func(k int) { b.buildBand(&bands[k], k*g.Y.N/len(bands), (k+1)*g.Y.N/len(bands)) })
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

// scan cuts the figures with line k.
func (l *lines) scan(k int) {
	n, y := l.along.N, l.across.At(k)
	l.metal[k], l.matter[k] = newProfile(l.conductors, y, l.slack()), newProfile(l.dielectrics, y, 0)
	for d, box := range l.extents {
		if h := l.across.Step; box.Min.Y <= y+h && box.Max.Y >= y-h || l.across.Periodic && k == 0 {
			l.beside[k] = append(l.beside[k], d)
		}
	}
	// There is room for the samples that the other axis adds.
	near := append(make([]int32, 0, 4+8*(len(l.metal[k])+len(l.matter[k]))), 0, 1, int32(n-2), int32(n-1))
	mark := func(p profile, before int) {
		for _, c := range p {
			for _, x := range [2]float64{c.Lo, c.Hi} {
				cell := math.Floor((x - l.along.Origin) / l.along.Step)
				for i := max(cell-float64(before), 2); i <= min(cell+1, float64(n-3)); i++ {
					near = append(near, int32(i))
				}
			}
		}
	}
	mark(l.metal[k], 1)
	mark(l.matter[k], 1)
	mark(newProfile(l.dielectrics, y+l.across.Step/2, 0), 0) // the line through the middle of the links across
	l.near[k] = near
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

func (b *circuitBuilder) buildBand(out *Circuit, lo, hi int) {
	near, count := b.axes[0].near, 0
	for j := lo; j < hi; j++ {
		slices.Sort(near[j])
		near[j] = slices.Compact(near[j])
		count += len(near[j])
	}
	// These are the usual shares, which spare most lists from growing.
	out.Nodes, out.Spans, out.Contacts = make([]backend.Node, 0, count/2), make([]backend.Span, 0, count/3), make([]Contact, 0, count/3)
	for j := lo; j < hi; j++ {
		b.buildRow(out, j, near[j])
	}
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
		if ownerIn(b.insides[j], int(i)) == free {
			out.Nodes = append(out.Nodes, node)
		}
	}
}
