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
)

type multigrid struct {
	d       *device
	levels  []C.Level
	vectors [4]buffer // parts of the pool
	pool    buffer    // every vector and every array of every level, since each allocation is slow
	list    buffer    // the samples of the last Gather or Add
	listed  []int32
	rowSums []float64
}

func (d *device) NewMultigrid(nx, ny int) backend.Multigrid {
	const arrays, alignment = 7, 256
	m, sizes := &multigrid{d: d, rowSums: make([]float64, ny)}, backend.LevelSizes(nx, ny)
	bytes := func(size [2]int) int { return ceilDiv(4*size[0]*size[1], alignment) * alignment }
	vectorBytes := 2 * bytes(sizes[0])
	total := len(m.vectors) * vectorBytes
	for _, size := range sizes {
		total += arrays * bytes(size)
	}
	next := d.reserve(&m.pool, total)
	for _, size := range sizes {
		l := C.Level{nx: C.int(size[0]), ny: C.int(size[1])}
		for _, array := range [arrays]*address{&l.east, &l.north, &l.leak, &l.inverse, &l.r, &l.z, &l.spare} {
			*array, next = next, next+address(bytes(size))
		}
		m.levels = append(m.levels, l)
	}
	for k := range m.vectors {
		m.vectors[k], next = buffer{cu.DevicePtr(next), vectorBytes}, next+address(vectorBytes)
	}
	return m
}

func (m *multigrid) Free() { m.d.release(&m.pool, &m.list) }

func (m *multigrid) run(kernel string, level int, grid image.Point, p C.MultigridArguments) {
	p.level, p.coarse = m.levels[level], m.levels[min(level+1, len(m.levels)-1)]
	p.solution, p.residual = m.vectors[backend.Solution].address(), m.vectors[backend.Residual].address()
	p.direction, p.product = m.vectors[backend.Direction].address(), m.vectors[backend.Product].address()
	run(m.d, kernelName{"multigrid", kernel}, grid, sampleBlock, 0, p)
}

// samples returns the blocks that cover a level.
func (m *multigrid) samples(level int) image.Point {
	return sampleGrid(image.Pt(int(m.levels[level].nx), int(m.levels[level].ny)))
}

func listGrid(n int) image.Point { return image.Pt(ceilDiv(n, sampleBlock.X*sampleBlock.Y), 1) }

// sum runs a kernel that gives a number for each row, and adds them up.
func (m *multigrid) sum(kernel string, p C.MultigridArguments) float64 {
	rows := m.rowSums
	p.values = m.d.reserve(&m.d.staging[0], bytesOf(rows))
	m.run(kernel, 0, image.Pt(len(rows), 1), p)
	return floats.Sum(download(m.d, &m.d.staging[0], rows))
}

func (m *multigrid) SetNetwork(n *backend.Network) {
	m.run("set_spans", 0, image.Pt(len(n.Spans), 1), C.MultigridArguments{spans: upload(m.d, &m.d.staging[1], n.Spans)})
	m.run("set_nodes", 0, listGrid(len(n.Nodes)), C.MultigridArguments{nodes: upload(m.d, &m.d.staging[2], n.Nodes), count: C.int(len(n.Nodes))})
	for level := range m.levels {
		if level > 0 {
			m.run("coarsen", level-1, m.samples(level), C.MultigridArguments{resistance: backend.SpreadingResistance})
		}
		m.run("invert", level, m.samples(level), C.MultigridArguments{})
	}
}

func (m *multigrid) Restart() {
	v := &m.vectors
	v[backend.Solution], v[backend.Direction] = v[backend.Direction], v[backend.Solution]
	m.d.zero(&v[backend.Solution])
}

func (m *multigrid) Load(source backend.Array, weights backend.Blob, background float64) (sum, norm2 float64) {
	p := C.MultigridArguments{
		array: addressOf(source), pitch: C.int(backend.Pitch(len(weights.X), m.d.precision.Bytes())),
		weights: upload(m.d, &m.d.staging[1], slices.Concat(weights.X, weights.Y)), scalar: C.double(background),
	}
	return m.sum("load", p), m.sum("squares", p)
}

func (m *multigrid) Multiply() float64 { return m.sum("multiply", C.MultigridArguments{}) }
func (m *multigrid) Align() float64    { return m.sum("align", C.MultigridArguments{}) }

func (m *multigrid) Advance(alpha float64) float64 {
	return m.sum("advance", C.MultigridArguments{scalar: C.double(alpha)})
}

func (m *multigrid) Turn(beta float64) {
	m.run("turn", 0, m.samples(0), C.MultigridArguments{scalar: C.double(beta)})
}

func (m *multigrid) Cycle() {
	var p C.MultigridArguments
	for k, weight := range backend.Smoother {
		p.smoother[k] = C.float(weight)
	}
	squares := func(l C.Level) image.Point {
		return image.Pt(ceilDiv(int(l.nx), C.SMOOTHED_WIDTH), ceilDiv(int(l.ny), C.SMOOTHED_WIDTH))
	}
	last := len(m.levels) - 1
	for level, l := range m.levels[:last] {
		m.run("descend", level, squares(l), p)
	}
	m.run("bottom", last, listGrid(1), p)
	for level, l := range slices.Backward(m.levels[:last]) {
		m.run("ascend", level, squares(l), p)
	}
}

func (m *multigrid) atSamples(kernel string, v backend.Vector, samples []int32, values address) {
	if !slices.Equal(samples, m.listed) {
		m.listed = slices.Clone(samples)
		upload(m.d, &m.list, samples)
	}
	p := C.MultigridArguments{vector: m.vectors[v].address(), samples: m.list.address(), count: C.int(len(samples)), values: values}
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
	m.run("set_spans", 0, image.Pt(len(spans), 1), C.MultigridArguments{spans: upload(m.d, &m.d.staging[1], spans), vector: solution})
	if dst != nil {
		dst.(*array).fill("store", C.ArrayArguments{values: solution, scale: 1})
	}
}
