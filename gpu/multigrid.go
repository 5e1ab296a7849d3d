//go:build cuda

package gpu

// #include "../kernels/arguments.h"
import "C"

import (
	"image"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gorgonia.org/cu"

	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
)

type multigrid struct {
	d       *device
	levels  []C.Level
	large   int        // how many of them are more than one square
	table   buffer     // of the others
	pool    buffer     // every vector and every array, since each allocation is slow
	vectors [4]buffer  // parts of the pool
	arrays  [7]address // each of all levels; first those that are a backend.Vector
	lists   [2]list    // the samples last used of a vector, and of an array
	rowSums []float64
}

// list is a copy of some samples on the device.
type list struct {
	buffer
	samples []int32
}

func (d *device) NewMultigrid(nx, ny int) backend.Multigrid {
	m := &multigrid{d: d, rowSums: make([]float64, ny)}
	levels, length := backend.Levels(nx, ny)
	vectorBytes := 8 * levels[1].Start
	arrayBytes := 4 * length
	uniformBytes := 0
	for _, size := range levels {
		squares := squaresOf(size.NX, size.NY)
		uniformBytes += 4 * squares.X * squares.Y
	}
	next := d.reserve(&m.pool, len(m.vectors)*vectorBytes+len(m.arrays)*arrayBytes+uniformBytes)
	for k := range m.vectors {
		m.vectors[k] = buffer{cu.DevicePtr(next), vectorBytes}
		next += address(vectorBytes)
	}
	for k := range m.arrays {
		m.arrays[k] = next
		next += address(arrayBytes)
	}
	for _, size := range levels {
		l := C.Level{nx: C.int(size.NX), ny: C.int(size.NY), uniform: next}
		for k, array := range []*address{&l.leak, &l.r, &l.spare, &l.east, &l.north, &l.inverse, &l.z} {
			*array = m.arrays[k] + address(4*size.Start)
		}
		m.levels = append(m.levels, l)
		squares := squaresOf(size.NX, size.NY)
		next += address(4 * squares.X * squares.Y)
		if squares != oneBlock {
			m.large++
		}
	}
	for k := range d.staging { // with room for the usual lists, since each growth is slow too
		d.reserve(&d.staging[k], 256*(nx+ny))
	}
	upload(d, &m.table, m.levels[m.large:])
	return m
}

var oneBlock = image.Pt(1, 1)

// squaresOf returns the blocks that smooth a level.
func squaresOf(nx, ny int) image.Point {
	return image.Pt(offload.CeilDiv(nx, C.SMOOTHED_WIDTH), offload.CeilDiv(ny, C.SMOOTHED_WIDTH))
}

func (m *multigrid) Free() { m.d.release(&m.pool, &m.table, &m.lists[0].buffer, &m.lists[1].buffer) }

func (m *multigrid) run(kernel string, level int, grid image.Point, p C.MultigridArguments) {
	p.level = m.levels[level]
	p.coarse = m.levels[min(level+1, len(m.levels)-1)]
	p.solution = m.vectors[backend.Solution].address()
	p.residual = m.vectors[backend.Residual].address()
	p.direction = m.vectors[backend.Direction].address()
	p.product = m.vectors[backend.Product].address()
	run(m.d, kernelName{"multigrid", kernel}, grid, sampleBlock, 0, p)
}

// samples returns the blocks that cover a level.
func (m *multigrid) samples(level int) image.Point {
	return sampleGrid(image.Pt(int(m.levels[level].nx), int(m.levels[level].ny)))
}

func listGrid(n int) image.Point { return image.Pt(offload.CeilDiv(n, sampleBlock.X*sampleBlock.Y), 1) }

// sum runs a kernel that gives a number for each row, and adds them up.
func (m *multigrid) sum(kernel string, p C.MultigridArguments) float64 {
	rows := m.rowSums
	p.values = m.d.reserve(&m.d.staging[0], offload.BytesOf(rows))
	m.run(kernel, 0, image.Pt(len(rows), 1), p)
	return floats.Sum(download(m.d, &m.d.staging[0], rows))
}

func (m *multigrid) SetNetwork(n *backend.Network) {
	p := C.MultigridArguments{spans: upload(m.d, &m.d.staging[1], n.Spans)}
	if n.Columns != nil {
		p.weights = upload(m.d, &m.d.staging[0], n.Columns)
	}
	m.run("set_spans", 0, image.Pt(len(n.Spans), 1), p)
	nodes := upload(m.d, &m.d.staging[2], n.Nodes)
	m.run("set_nodes", 0, listGrid(len(n.Nodes)), C.MultigridArguments{nodes: nodes, count: C.int(len(n.Nodes))})
	coarsening := C.MultigridArguments{resistance: backend.SpreadingResistance, scalar: C.double(n.Rim)}
	for level := range m.levels {
		if level > 0 {
			m.run("coarsen", level-1, m.samples(level), coarsening)
		}
		m.smooth("invert", level)
	}
}

func (m *multigrid) Restart() {
	v := &m.vectors
	v[backend.Solution], v[backend.Direction] = v[backend.Direction], v[backend.Solution]
	m.d.zero(&v[backend.Solution])
}

func (m *multigrid) Load(source backend.Array, weights backend.Blob, background float64) (sum, norm2 float64) {
	p := C.MultigridArguments{
		array:   addressOf(source),
		pitch:   C.int(backend.Pitch(len(weights.X), m.d.precision.Bytes())),
		weights: upload(m.d, &m.d.staging[1], slices.Concat(weights.X, weights.Y)),
		scalar:  C.double(background),
	}
	sum = m.sum("load", p)
	norm2 = m.sum("squares", p)
	return sum, norm2
}

func (m *multigrid) Multiply() float64 { return m.sum("multiply", C.MultigridArguments{}) }
func (m *multigrid) Align() float64    { return m.sum("align", C.MultigridArguments{}) }

func (m *multigrid) Advance(alpha float64) float64 {
	return m.sum("advance", C.MultigridArguments{scalar: C.double(alpha)})
}

func (m *multigrid) Turn(beta float64) {
	m.run("turn", 0, m.samples(0), C.MultigridArguments{scalar: C.double(beta)})
}

func (m *multigrid) smooth(kernel string, level int) {
	p := C.MultigridArguments{smallest: m.table.address(), count: C.int(len(m.levels) - m.large)}
	for k, weight := range backend.Smoother {
		p.smoother[k] = C.float(weight)
	}
	m.run(kernel, level, squaresOf(int(m.levels[level].nx), int(m.levels[level].ny)), p)
}

func (m *multigrid) Descend() {
	for level := range m.large {
		m.smooth("descend", level)
	}
	m.smooth("descend_smallest", m.large)
}

func (m *multigrid) Ascend() {
	m.smooth("ascend_smallest", m.large)
	for level := m.large - 1; level >= 0; level-- {
		m.smooth("ascend", level)
	}
}

func (m *multigrid) atSamples(kernel string, v backend.Vector, samples []int32, values address) {
	p := C.MultigridArguments{count: C.int(len(samples)), values: values}
	l := &m.lists[0]
	if v < backend.Leak {
		p.vector = m.vectors[v].address()
	} else {
		p.levels = m.arrays[v-backend.Leak]
		l = &m.lists[1]
	}
	if !slices.Equal(samples, l.samples) {
		l.samples = slices.Clone(samples)
		upload(m.d, &l.buffer, samples)
	}
	p.samples = l.address()
	m.run(kernel, 0, listGrid(len(samples)), p)
}

func (m *multigrid) Gather(dst []float64, v backend.Vector, samples []int32) {
	m.atSamples("gather", v, samples, m.d.reserve(&m.d.staging[0], 8*len(samples)))
	download(m.d, &m.d.staging[0], dst)
}

func (m *multigrid) Add(v backend.Vector, samples []int32, values []float64) {
	m.atSamples("add", v, samples, upload(m.d, &m.d.staging[0], values))
}

func (m *multigrid) Store(dst backend.Array, spans []backend.Span) {
	solution := m.vectors[backend.Solution].address()
	p := C.MultigridArguments{spans: upload(m.d, &m.d.staging[1], spans), vector: solution}
	m.run("set_spans", 0, image.Pt(len(spans), 1), p)
	if dst != nil {
		dst.(*array).fill("store", C.ArrayArguments{values: solution, scale: 1})
	}
}
