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
	along, across               field.Axis
	conductors, dielectrics     []geometry.Figure
	metalExtents, matterExtents []field.Box
	axis                        int
	grades                      []*Grade
	radial, axial               bool // whether the lines of a turned geometry start on its axis, or run along it

	// These have an entry for each line.
	metal, matter []profile
	between       []profile // the dielectrics half way to the next line
	near          [][]int32 // the samples whose links may differ from their neighbours'
}

type builder struct {
	*Bodies
	ground  int
	axes    [2]*lines
	insides [][]Inside          // row by row
	factors map[place]float64   // of the links round features, each named by its lower end
	toWires map[int32][]Contact // by sample
}

// NewCircuit discretises some bodies. It takes time in proportion to their outlines, and less if most are as they
// were in an earlier circuit, which may be nil. The result is the same either way.
func NewCircuit(bodies *Bodies, earlier *Circuit) *Circuit {
	scalings := bodies.scalings(earlier)
	b := newBuilder(bodies, slices.Concat(scalings...))
	c := b.build()
	c.scalings = scalings
	c.grainy = b.grainyDielectrics()
	return c
}

func newBuilder(bodies *Bodies, scalings []scaling) *builder {
	g := bodies.Grid
	rows := newLines(g.X, g.Y, bodies.Conductors, bodies.Dielectrics)
	columns := newLines(g.Y, g.X, transposed(bodies.Conductors), transposed(bodies.Dielectrics))
	columns.axis = 1
	rows.grades = bodies.Grades
	columns.grades = bodies.Grades
	rows.radial = bodies.Turned
	columns.axial = bodies.Turned
	b := &builder{
		Bodies:  bodies,
		ground:  len(bodies.Conductors),
		axes:    [2]*lines{rows, columns},
		insides: make([][]Inside, g.Y.N),
	}
	b.each(max(g.X.N, g.Y.N), func(k int) {
		if k < g.Y.N {
			rows.scan(k)
			b.insides[k] = b.findInsides(k)
		}
		if k < g.X.N {
			columns.scan(k)
		}
	})
	for i, near := range columns.near {
		for _, j := range near {
			b.markNear(i, int(j))
		}
	}
	b.scaleLinks(scalings)
	b.placeWires()
	b.each(g.Y.N, func(j int) {
		slices.Sort(rows.near[j])
		rows.near[j] = slices.Compact(rows.near[j])
	})
	return b
}

// each shares a loop among the cores, unless the grid is too small to repay that.
func (b *builder) each(n int, work func(k int)) {
	if b.Grid.Len() > patchSide*patchSide {
		parallel.For(n, work)
		return
	}
	for k := range n {
		work(k)
	}
}

func (b *builder) markNear(i, j int) { b.axes[0].near[j] = append(b.axes[0].near[j], int32(i)) }

func (b *builder) sample(i, j int) int32 { return int32(j*b.Grid.X.N + i) }

func (b *builder) build() *Circuit {
	ny := b.Grid.Y.N
	bands := make([]Circuit, min(ny, circuitBands))
	b.each(len(bands), func(k int) { b.buildBand(&bands[k], k*ny/len(bands), (k+1)*ny/len(bands)) })
	lowest, highest := 1.0, 1.0
	for k := range bands {
		lowest = min(lowest, bands[k].lowest)
		highest = max(highest, bands[k].highest)
	}
	c := &Circuit{
		Network:      backend.Network{Columns: b.girths()},
		Bodies:       b.Bodies,
		Ground:       b.ground,
		insidesByRow: b.insides,
		lowest:       lowest,
		highest:      highest,
	}
	joins := []func(){
		func() { c.Contacts = joined(bands, func(c *Circuit) []Contact { return c.Contacts }) },
		func() { c.Nodes = joined(bands, func(c *Circuit) []backend.Node { return c.Nodes }) },
		func() { c.Spans = joined(bands, func(c *Circuit) []backend.Span { return c.Spans }) },
		func() { c.Insides = slices.Concat(b.insides...) },
		func() { c.Facets = joined(bands, func(c *Circuit) []Facet { return c.Facets }) },
		func() { c.Bridges = joined(bands, func(c *Circuit) []Bridge { return c.Bridges }) },
	}
	b.each(len(joins), func(k int) { joins[k]() })
	return c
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
	return &lines{
		along:         along,
		across:        across,
		conductors:    conductors,
		dielectrics:   dielectrics,
		metalExtents:  extentsOf(conductors),
		matterExtents: extentsOf(dielectrics),
		metal:         make([]profile, across.N),
		matter:        make([]profile, across.N),
		between:       make([]profile, across.N),
		near:          make([][]int32, across.N),
	}
}

func extentsOf(figures []geometry.Figure) []field.Box {
	extents := make([]field.Box, len(figures))
	for k, f := range figures {
		extents[k] = f.Extent()
	}
	return extents
}

func (l *lines) slack() float64 { return geometry.Slack * l.along.Step }

// scan cuts the figures with line k.
func (l *lines) scan(k int) {
	n, h := l.along.N, l.across.Step
	y := l.across.At(k)
	if l.axial && k == 0 {
		y = offAxis * h
	}
	l.metal[k] = newProfile(l.conductors, l.metalExtents, y, l.slack())
	// A line along the domain's edge is moved just inside, since a dielectric may end there.
	inside := min(max(y, l.across.Origin+l.slack()), l.across.End()-l.slack())
	l.matter[k] = l.matterAlong(inside)
	l.between[k] = l.matterAlong(y + h/2)
	if l.radial {
		l.metal[k] = l.metal[k].cutAtAxis(h)
	}
	near := make([]int32, 0, 4+8*(len(l.metal[k])+len(l.matter[k]))) // with room for those that the other axis adds
	near = append(near, 0, 1, int32(n-2), int32(n-1))
	near = l.appendNear(near, l.metal[k], 1)
	near = l.appendNear(near, l.matter[k], 1)
	l.near[k] = l.appendNear(near, l.between[k], 0) // through the middle of the links across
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
		count += len(near[j])
	}
	// These are the usual shares, which spare most lists from growing.
	out.Nodes = make([]backend.Node, 0, count/2+b.gradedSamples(lo, hi))
	out.Spans = make([]backend.Span, 0, count/3+hi-lo)
	out.Contacts = make([]Contact, 0, count/3)
	out.lowest, out.highest = 1, 1
	for j := lo; j < hi; j++ {
		b.addSpans(out, j)
		next := 0
		for _, i := range near[j] {
			b.addGradedNodes(out, j, next, int(i))
			next = int(i) + 1
			b.addNode(out, int(i), j)
		}
		out.Facets = append(out.Facets, b.facets(j)...)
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
		value := 0.0
		if ownerIn(b.insides[j], lo) == free {
			value = matter.valueAt(x.At((lo+hi)/2), b.Relative)
		}
		out.Spans = append(out.Spans, span(j, lo, hi, value))
	}
}

func (b *builder) addNode(out *Circuit, i, j int) {
	node := backend.Node{Sample: b.sample(i, j)}
	owner := ownerIn(b.insides[j], i)
	node.East = b.connect(out, &node, place{axis: 0, line: j, k: i}, owner)
	node.North = b.connect(out, &node, place{axis: 1, line: i, k: j}, owner)
	b.connectWires(out, &node, owner)
	if owner == free {
		out.Nodes = append(out.Nodes, node)
	}
}
