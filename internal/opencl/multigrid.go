package opencl

import (
	"image"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
)

// level is the Level of level.cl.
type level struct{ nx, ny, start int32 }

func (l level) size() image.Point { return image.Pt(int(l.nx), int(l.ny)) }

type multigrid struct {
	d       *device
	levels  []level
	rowSums []float64

	vectors                 [backend.Smoothed + 1]buffer
	east, north, inverse, z buffer  // each of all levels, as are the vectors from backend.Leak on
	lists                   [2]list // the samples last used of the finest level, and of all levels
}

// list is a copy of some samples on the device.
type list struct {
	buffer
	samples []int32
}

func (d *device) NewMultigrid(nx, ny int) backend.Multigrid {
	d.needFloat64(backend.Iterating)
	m := &multigrid{d: d, rowSums: make([]float64, ny)}
	levels, length := backend.Levels(nx, ny)
	for _, l := range levels {
		m.levels = append(m.levels, level{int32(l.NX), int32(l.NY), int32(l.Start)})
	}
	for k, b := range m.buffers() {
		if k < int(backend.Leak) {
			d.reserve(b, 8*nx*ny)
		} else {
			d.reserve(b, 4*length)
		}
	}
	return m
}

// buffers returns the vectors in their order, and then the other arrays.
func (m *multigrid) buffers() []*buffer {
	var all []*buffer
	for k := range m.vectors {
		all = append(all, &m.vectors[k])
	}
	return append(all, &m.east, &m.north, &m.inverse, &m.z)
}

func (m *multigrid) Free() {
	m.d.release(append(m.buffers(), &m.lists[0].buffer, &m.lists[1].buffer)...)
}

func (m *multigrid) vector(v backend.Vector) *buffer { return &m.vectors[v] }

func (m *multigrid) run(kernel string, l level, g grid, arguments ...any) {
	first := []any{l, &m.east, &m.north, m.vector(backend.Leak), &m.inverse, m.vector(backend.Source)}
	m.d.run(multigridProgram, kernel, g, append(first, arguments...)...)
}

// each runs a kernel that has an item for each sample of a level.
func (m *multigrid) each(kernel string, l level, arguments ...any) {
	m.run(kernel, l, m.d.samples(l.size()), arguments...)
}

// sum runs a kernel that gives a number for each row, and adds them up.
func (m *multigrid) sum(kernel string, arguments ...any) float64 {
	finest := m.levels[0]
	return floats.Sum(m.d.collect(m.rowSums, func(sums *buffer) {
		m.run(kernel, finest, m.d.rows(finest.size()), append([]any{sums}, arguments...)...)
	}))
}

// setSpans sets some spans of the solution or, if that is nil, of the network.
func (m *multigrid) setSpans(spans []backend.Span, columns []float64, solution *buffer) {
	d := m.d
	g := d.rows(image.Pt(int(m.levels[0].nx), len(spans)))
	m.run("set_spans", m.levels[0], g, upload(d, &d.staging[1], spans), upload(d, &d.staging[2], columns), solution)
}

func (m *multigrid) SetNetwork(n *backend.Network) {
	m.setSpans(n.Spans, n.Columns, nil)
	m.run("set_nodes", m.levels[0], m.d.list(len(n.Nodes)), upload(m.d, &m.d.staging[0], n.Nodes), len(n.Nodes))
	for k, l := range m.levels {
		if k > 0 {
			m.each("coarsen", l, m.levels[k-1], float32(backend.SpreadingResistance), n.Rim)
		}
		m.each("invert", l)
	}
}

func (m *multigrid) Restart() {
	solution, direction := m.vector(backend.Solution), m.vector(backend.Direction)
	*solution, *direction = *direction, *solution
	m.d.zero(solution)
}

func (m *multigrid) Load(source backend.Array, weights backend.Blob, background float64) (sum, norm2 float64) {
	residual := m.vector(backend.Residual)
	if a, ok := source.(*array); ok {
		a.shrink(residual, a.bounds, 1)
	}
	factors := upload(m.d, &m.d.staging[1], slices.Concat(weights.X, weights.Y))
	sum = m.sum("load", residual, source != nil, factors, background)
	return sum, m.sum("align", residual, nil)
}

func (m *multigrid) Multiply() float64 {
	return m.sum("multiply", m.vector(backend.Direction), m.vector(backend.Product))
}

func (m *multigrid) Advance(alpha float64) float64 {
	return m.sum("advance", m.vector(backend.Solution), m.vector(backend.Residual),
		m.vector(backend.Direction), m.vector(backend.Product), alpha)
}

func (m *multigrid) Align() float64 { return m.sum("align", m.vector(backend.Residual), &m.z) }

func (m *multigrid) Turn(beta float64) {
	m.each("turn", m.levels[0], m.vector(backend.Direction), &m.z, beta)
}

func (m *multigrid) Descend() {
	smoothed := m.vector(backend.Smoothed)
	last := len(m.levels) - 1
	for k, l := range m.levels[:last] {
		m.each("relax", l, smoothed, nil, backend.Smoother[0])
		m.each("relax", l, &m.z, smoothed, backend.Smoother[1])
		m.each("relax", l, smoothed, &m.z, backend.Smoother[2])
		m.each("sum_residuals", m.levels[k+1], l, smoothed)
	}
	m.each("relax", m.levels[last], smoothed, nil, float32(1))
}

func (m *multigrid) Ascend() {
	smoothed := m.vector(backend.Smoothed)
	last := len(m.levels) - 1
	m.each("relax", m.levels[last], &m.z, nil, float32(1))
	for k, l := range slices.Backward(m.levels[:last]) {
		m.each("correct", l, m.levels[k+1], smoothed, &m.z)
		m.each("relax", l, &m.z, smoothed, backend.Smoother[2])
		m.each("relax", l, smoothed, &m.z, backend.Smoother[1])
		m.each("relax", l, &m.z, smoothed, backend.Smoother[0])
	}
}

// visit reads some samples of a vector into values, or adds those to them.
func (m *multigrid) visit(v backend.Vector, samples []int32, values *buffer, add bool) {
	var kinds [2]*buffer // the vector, as one of the finest level or as one of all
	kind := flag(v >= backend.Leak)
	kinds[kind] = m.vector(v)
	l := &m.lists[kind]
	if !slices.Equal(samples, l.samples) {
		l.samples = slices.Clone(samples)
		upload(m.d, &l.buffer, samples)
	}
	m.d.run(multigridProgram, "visit", m.d.list(len(samples)), kinds[0], kinds[1], &l.buffer, len(samples), values, add)
}

func (m *multigrid) Gather(dst []float64, v backend.Vector, samples []int32) {
	m.d.collect(dst, func(values *buffer) { m.visit(v, samples, values, false) })
}

func (m *multigrid) Add(v backend.Vector, samples []int32, values []float64) {
	m.visit(v, samples, upload(m.d, &m.d.staging[0], values), true)
}

func (m *multigrid) Store(dst backend.Array, spans []backend.Span) {
	m.setSpans(spans, nil, m.vector(backend.Solution))
	if a, ok := dst.(*array); ok {
		a.set("store", m.vector(backend.Solution), 1.0)
	}
}
