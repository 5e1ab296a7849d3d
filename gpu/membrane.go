//go:build cuda

package gpu

// #include "../kernels/arguments.h"
import "C"

import (
	"image"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
)

// state is everything that a step changes.
type state struct{ now, before, memory *array }

// membrane steps from one state into a spare one, and then swaps the two.
type membrane struct {
	backend.MembraneLayout
	state
	spare state
	d     *device
	p     C.MembraneArguments

	tiling  *tiling
	tiled   int        // tiles in the plan
	planned []int      // the material of each tile, when that was made
	general kernelName // the kernel that steps the tiles

	materials, stiffness, index, absorber, strips, tiles buffer
	taps, probes, firstTap, firstProbe, signals, squares buffer
	driven                                               buffer
}

func (d *device) newState(layout backend.MembraneLayout) state {
	nx, ny := layout.X.Samples, layout.Y.Samples
	return state{
		now:    d.newArray(nx, ny),
		before: d.newArray(nx, ny),
		memory: d.newArray(layout.MemorySize(), 1),
	}
}

func axisOf(a backend.MembraneAxis) C.MembraneAxis {
	return C.MembraneAxis{C.int(a.Samples), C.int(a.Low), C.int(a.High), C.int(a.LowPad), C.int(a.HighPad)}
}

func (d *device) NewMembrane(layout backend.MembraneLayout) backend.Membrane {
	m := &membrane{
		MembraneLayout: layout,
		d:              d,
		state:          d.newState(layout),
		spare:          d.newState(layout),
		tiling:         newTiling(layout, d.precision),
	}
	strideX, strideY := layout.MemoryStrides()
	m.p = C.MembraneArguments{
		x:               axisOf(layout.X),
		y:               axisOf(layout.Y),
		pitch:           C.int(m.now.pitch),
		memory_stride_x: C.int(strideX),
		memory_stride_y: C.int(strideY),
		absorber:        uploadReals(d, &m.absorber, slices.Concat(layout.X.Absorber, layout.Y.Absorber)),
	}
	return m
}

func (m *membrane) Now() backend.Array    { return m.now }
func (m *membrane) Before() backend.Array { return m.before }
func (m *membrane) Memory() backend.Array { return m.memory }
func (m *membrane) Reverse()              { m.now, m.before = m.before, m.now }

func (m *membrane) ClearSquares() {
	m.d.reserve(&m.squares, 8*m.X.Samples*m.Y.Samples)
	m.d.zero(&m.squares)
}

func (m *membrane) Free() {
	for _, s := range []state{m.state, m.spare} {
		m.d.release(&s.now.buffer, &s.before.buffer, &s.memory.buffer)
	}
	m.d.release(&m.materials, &m.stiffness, &m.index, &m.absorber, &m.strips, &m.tiles,
		&m.taps, &m.probes, &m.firstTap, &m.firstProbe, &m.signals, &m.squares, &m.driven)
}

func (m *membrane) SetMaterials(table []backend.Material, index []uint32, region image.Rectangle) {
	m.p.materials = uploadReals(m.d, &m.materials, table)
	m.p.stiffness = uploadReals(m.d, &m.stiffness, stiffnesses(table))
	m.p.any_cut = flag(slices.ContainsFunc(table, func(c backend.Material) bool { return c.IsCut() }))
	m.general = dampedKernel
	if table[0].Drag == 1 && table[0].Gain == 1 {
		m.general = tileKernel
	}
	if index == nil || m.p.index == 0 {
		m.p.index = upload(m.d, &m.index, index)
	} else {
		first, end := region.Min.Y*m.X.Samples, region.Max.Y*m.X.Samples
		uploadAt(m.d, &m.index, first, index[first:end])
	}
	m.tiling.Classify(table, index, region)
}

// stiffnesses returns K for each material that differs from the first in nothing else, 0 for a wall, and −1 for
// any other. That is all that a tile needs to know of most of its samples.
func stiffnesses(table []backend.Material) []float64 {
	values := make([]float64, len(table))
	for k, c := range table {
		plain := backend.Material{K: c.K, Centre: 4, Drag: table[0].Drag, Gain: table[0].Gain}
		switch {
		case c.Gain == 0:
			values[k] = 0
		case c == plain:
			values[k] = c.K
		default:
			values[k] = -1
		}
	}
	return values
}

// arguments returns those of a kernel that reads the present state and writes another.
func (m *membrane) arguments(to state) C.MembraneArguments {
	p := m.p
	p.now = m.now.address()
	p.before = m.before.address()
	p.memory = m.memory.address()
	p.new_now = to.now.address()
	p.new_before = to.before.address()
	p.new_memory = to.memory.address()
	return p
}

func (m *membrane) Disturb(u, v backend.Array, region image.Rectangle) {
	p := m.arguments(m.spare)
	p.new_now = addressOf(u)
	p.new_before = addressOf(v)
	p.region = regionOf(region)
	run(m.d, kernelName{"membrane", "disturb"}, sampleGrid(region.Size()), sampleBlock, 0, p)
}

// prepare puts a drive on the device, and plans the launches for it.
func (m *membrane) prepare(drive backend.Drive) {
	d := m.d
	m.p.signals = upload(d, &m.signals, drive.Signals)
	m.p.channels = C.int(drive.Channels)
	if !m.tiling.NeedsPlan(drive) {
		return
	}
	firstTap, firstProbe := drive.RowStarts(m.MembraneLayout)
	m.p.taps = upload(d, &m.taps, drive.Taps)
	m.p.first_tap = upload(d, &m.firstTap, firstTap)
	m.p.probes = upload(d, &m.probes, drive.Probes)
	m.p.first_probe = upload(d, &m.firstProbe, firstProbe)
	m.markDriven(max(len(drive.Taps), len(drive.Probes)))
	m.plan(m.tiling.MaterialsUnder(drive))
}

// plan divides the membrane into strips and tiles, unless that stays as it is, as it mostly does when a source moves.
func (m *membrane) plan(materials []int) {
	if slices.Equal(materials, m.planned) {
		return
	}
	m.planned = materials
	d := m.d
	strips, tiles := m.tiling.plan(materials, m.capacity())
	m.p.strips = upload(d, &m.strips, strips)
	m.p.strip_count = C.int(len(strips))
	m.p.tiles = upload(d, &m.tiles, tiles)
	m.tiled = len(tiles)
}

// markDriven shows the tiles where the taps and the probes are, of which the longer list has a length.
func (m *membrane) markDriven(length int) {
	const threads = 256
	m.p.driven = 0
	if length == 0 {
		return
	}
	m.p.driven = m.d.reserve(&m.driven, 4*offload.CeilDiv(m.now.pitch*m.Y.Samples, 32))
	m.d.zero(&m.driven)
	grid := image.Pt(offload.CeilDiv(length, threads), 1)
	run(m.d, kernelName{"membrane", "mark_driven"}, grid, image.Pt(threads, 1), 0, m.p)
}

var (
	stripKernel   = kernelName{"strips", "strips"}
	stripBlock    = image.Pt(32, C.STRIPS_PER_BLOCK)
	tileKernel    = kernelName{"tiles", "tiles"}
	dampedKernel  = kernelName{"tiles", "damped_tiles"}
	summingKernel = kernelName{"tiles", "summing_tiles"}
)

func (m *membrane) capacity() capacity {
	return capacity{
		strips: m.d.residentBlocks(stripKernel, stripBlock) * stripBlock.Y,
		tiles:  m.d.residentBlocks(m.general, m.tiling.block),
	}
}

// residentBlocks returns how many blocks of a kernel the GPU works on at once.
func (d *device) residentBlocks(kernel kernelName, block image.Point) int {
	f := d.function(kernel)
	if !d.ready() {
		return 1
	}
	blocks, err := f.MaxActiveBlocksPerMultiProcessor(block.X*block.Y, 0)
	d.check(err)
	return max(1, blocks*d.multiprocessors)
}

// launch takes p.steps steps. Strips always take the full depth and keep no sums, so otherwise tiles do it all.
func (m *membrane) launch(p C.MembraneArguments) {
	switch {
	case p.squares != 0:
		p.tiles = 0
		run(m.d, summingKernel, m.tiling.Count, m.tiling.block, 0, p)
	case int(p.steps) < m.tiling.Depth || p.strip_count == 0:
		p.tiles = 0
		run(m.d, m.general, m.tiling.Count, m.tiling.block, 0, p)
	default:
		run(m.d, stripKernel, image.Pt(offload.CeilDiv(int(p.strip_count), stripBlock.Y), 1), stripBlock, 0, p)
		run(m.d, m.general, image.Pt(m.tiled, 1), m.tiling.block, 0, p)
	}
}

func (m *membrane) Step(steps int, drive backend.Drive) []float64 {
	m.prepare(drive)
	records := make([]float64, steps*len(drive.Probes))
	results := &m.d.staging[0]
	m.d.reserve(results, offload.BytesOf(records))
	for done := 0; done < steps; done += m.tiling.Depth {
		p := m.arguments(m.spare)
		p.steps = C.int(min(m.tiling.Depth, steps-done))
		p.signals += address(8 * done * drive.Channels)
		p.records = results.address() + address(8*done*len(drive.Probes))
		if drive.Accumulate {
			p.squares = m.d.reserve(&m.squares, 8*m.X.Samples*m.Y.Samples)
		}
		m.launch(p)
		m.state, m.spare = m.spare, m.state
	}
	return download(m.d, results, records)
}

func (m *membrane) Peek(dst backend.Array, drive backend.Drive) {
	m.prepare(drive)
	p := m.arguments(state{dst.(*array), m.spare.before, m.spare.memory})
	p.steps = 1
	p.records = m.d.reserve(&m.d.staging[0], 8*len(drive.Probes))
	m.launch(p)
}

func (m *membrane) MeanSquare(dst backend.Array, scale float64) {
	if m.squares.bytes == 0 {
		dst.Paint(nil, nil)
		return
	}
	dst.(*array).fill("store", C.ArrayArguments{values: m.squares.address(), scale: C.double(scale)})
}

func (m *membrane) Energy() float64 {
	domain := m.Domain()
	results := &m.d.staging[0]
	sums := make([]float64, backend.EnergyBands*domain.Dx())
	p := m.arguments(m.spare)
	p.region = regionOf(domain)
	p.records = m.d.reserve(results, offload.BytesOf(sums))
	run(m.d, kernelName{"membrane", "energy"}, sampleGrid(image.Pt(domain.Dx(), C.ENERGY_BANDS)), sampleBlock, 0, p)
	return backend.TotalEnergy(download(m.d, results, sums))
}
