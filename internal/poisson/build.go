package poisson

import (
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/geometry"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// circuitBands is how many bands of rows are built side by side. It is fixed, so that sums do not depend on the cores.
const circuitBands = 32

// lines holds the figures of a geometry as seen along the lines of one axis.
type lines struct {
	along, across           field.Axis
	conductors, dielectrics []geometry.Figure
	extents                 []field.Box // of the dielectrics

	// These have an entry for each line.
	beside        [][]int // the dielectrics that may reach within a cell of it
	metal, matter []profile
	near          [][]int32 // the samples whose links may differ from their neighbours'
}

type builder struct {
	Geometry
	ground  int
	axes    [2]*lines
	insides [][]Inside // row by row
}

// NewCircuit discretises a geometry. It takes time in proportion to the outlines.
func NewCircuit(g Geometry) *Circuit {
	nx, ny := g.Grid.X.N, g.Grid.Y.N
	rows := newLines(g.Grid.X, g.Grid.Y, g.Conductors, g.Dielectrics)
	columns := newLines(g.Grid.Y, g.Grid.X, transposed(g.Conductors), transposed(g.Dielectrics))
	b := &builder{Geometry: g, ground: len(g.Conductors), axes: [2]*lines{rows, columns}, insides: make([][]Inside, ny)}
	parallel.For(max(nx, ny), func(k int) {
		if k < ny {
			rows.scan(k)
			b.insides[k] = b.findInsides(k)
		}
		if k < nx {
			columns.scan(k)
		}
	})
	for i, near := range columns.near {
		for _, j := range near {
			rows.near[j] = append(rows.near[j], int32(i))
		}
	}
	bands := make([]Circuit, min(ny, circuitBands))
	parallel.For(len(bands), func(k int) { b.buildBand(&bands[k], k*ny/len(bands), (k+1)*ny/len(bands)) })
	return &Circuit{
		Network: backend.Network{
			Spans: joined(bands, func(c *Circuit) []backend.Span { return c.Spans }),
			Nodes: joined(bands, func(c *Circuit) []backend.Node { return c.Nodes }),
		},
		Grid:     g.Grid,
		Ground:   b.ground,
		Contacts: joined(bands, func(c *Circuit) []Contact { return c.Contacts }),
		Bridges:  joined(bands, func(c *Circuit) []Bridge { return c.Bridges }),
		Insides:  slices.Concat(b.insides...),
	}
}

func transposed(figures []geometry.Figure) []geometry.Figure {
	flipped := make([]geometry.Figure, len(figures))
	for k, f := range figures {
		flipped[k] = f.Transposed()
	}
	return flipped
}

// joined returns one of the lists of every band, end to end.
func joined[E any](bands []Circuit, list func(*Circuit) []E) []E {
	lists := make([][]E, len(bands))
	for k := range bands {
		lists[k] = list(&bands[k])
	}
	return slices.Concat(lists...)
}

func newLines(along, across field.Axis, conductors, dielectrics []geometry.Figure) *lines {
	l := &lines{
		along:       along,
		across:      across,
		conductors:  conductors,
		dielectrics: dielectrics,
		beside:      make([][]int, across.N),
		metal:       make([]profile, across.N),
		matter:      make([]profile, across.N),
		near:        make([][]int32, across.N),
	}
	for _, f := range dielectrics {
		l.extents = append(l.extents, f.Extent())
	}
	return l
}

func (l *lines) slack() float64 { return geometry.Slack * l.along.Step }

// scan cuts the figures with line k.
func (l *lines) scan(k int) {
	n, h := l.along.N, l.across.Step
	y := l.across.At(k)
	l.metal[k] = newProfile(l.conductors, y, l.slack())
	l.matter[k] = newProfile(l.dielectrics, y, 0)
	for d, box := range l.extents {
		if box.Min.Y <= y+h && box.Max.Y >= y-h || l.across.Periodic && k == 0 {
			l.beside[k] = append(l.beside[k], d)
		}
	}
	near := make([]int32, 0, 4+8*(len(l.metal[k])+len(l.matter[k]))) // with room for those that the other axis adds
	near = append(near, 0, 1, int32(n-2), int32(n-1))
	near = l.appendNear(near, l.metal[k], 1)
	near = l.appendNear(near, l.matter[k], 1)
	l.near[k] = l.appendNear(near, newProfile(l.dielectrics, y+h/2, 0), 0) // through the middle of the links across
}

// appendNear adds the samples on either side of each end of a profile's pieces, and so many more before those.
func (l *lines) appendNear(near []int32, p profile, before float64) []int32 {
	for _, c := range p {
		for _, x := range [2]float64{c.Lo, c.Hi} {
			cell := math.Floor((x - l.along.Origin) / l.along.Step)
			for i := max(cell-before, 2); i <= min(cell+1, float64(l.along.N-3)); i++ {
				near = append(near, int32(i))
			}
		}
	}
	return near
}

func (b *builder) findInsides(j int) []Inside {
	nx := b.Grid.X.N
	if j == 0 && b.Grounded.Bottom || j == b.Grid.Y.N-1 && b.Grounded.Top {
		return []Inside{{geometry.Run{Lo: 0, Hi: nx}, j, b.ground}}
	}
	metal := b.axes[0].metal[j]
	insides := make([]Inside, 0, len(metal)+2)
	taken := 0
	add := func(lo, hi, conductor int) {
		lo = max(lo, taken)
		if lo < hi {
			insides = append(insides, Inside{geometry.Run{Lo: lo, Hi: hi}, j, conductor})
			taken = hi
		}
	}
	if b.Grounded.Left {
		add(0, 1, b.ground)
	}
	end := nx
	if b.Grounded.Right {
		end--
	}
	for _, c := range metal {
		run := c.Samples(b.Grid.X)
		add(run.Lo, min(run.Hi, end), c.figure)
	}
	add(end, nx, b.ground)
	return insides
}

func (b *builder) buildBand(out *Circuit, lo, hi int) {
	near := b.axes[0].near
	count := 0
	for j := lo; j < hi; j++ {
		slices.Sort(near[j])
		near[j] = slices.Compact(near[j])
		count += len(near[j])
	}
	// These are the usual shares, which spare most lists from growing.
	out.Nodes = make([]backend.Node, 0, count/2)
	out.Spans = make([]backend.Span, 0, count/3)
	out.Contacts = make([]Contact, 0, count/3)
	for j := lo; j < hi; j++ {
		b.addSpans(out, j)
		for _, i := range near[j] {
			b.addNode(out, int(i), j)
		}
	}
}

// addSpans covers a row. Away from outlines, both links of a sample have the permittivity at the sample,
// or none in a conductor.
func (b *builder) addSpans(out *Circuit, j int) {
	x := b.Grid.X
	matter := b.axes[0].matter[j]
	cuts := append(make([]int, 0, 16), 0, x.N)
	for _, c := range matter {
		cuts = append(cuts, c.Samples(x).Lo, c.Samples(x).Hi)
	}
	for _, inside := range b.insides[j] {
		cuts = append(cuts, inside.Lo, inside.Hi)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	for k, hi := range cuts[1:] {
		lo := cuts[k]
		middle := x.At((lo + hi) / 2)
		covering := matter.within(middle, middle)
		value := 1.0
		if ownerIn(b.insides[j], lo) != free {
			value = 0
		} else if len(covering) > 0 {
			value = b.Relative[covering[0].figure]
		}
		out.Spans = append(out.Spans, span(j, lo, hi, value))
	}
}

func (b *builder) addNode(out *Circuit, i, j int) {
	node := backend.Node{Sample: int32(j*b.Grid.X.N + i)}
	node.East = b.connect(out, &node, place{axis: 0, line: j, k: i})
	node.North = b.connect(out, &node, place{axis: 1, line: i, k: j})
	if ownerIn(b.insides[j], i) == free {
		out.Nodes = append(out.Nodes, node)
	}
}
