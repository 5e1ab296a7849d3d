package opencl

import (
	"image"

	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
)

// state is everything that a step changes.
type state struct{ now, before, memory *array }

// membraneAxis and membraneLayout are those of membrane.cl.
type (
	membraneAxis   struct{ samples, low, high, lowPad, highPad int32 }
	membraneLayout struct {
		axes                                [2]membraneAxis
		pitch, strideX, strideY, absorption int32
	}
)

// membrane steps from one state into a spare one, and then swaps the two.
type membrane struct {
	state
	spare  state
	d      *device
	layout membraneLayout
	tiling *offload.Tiling

	patchCount, tileCount int // in the plan

	materials, index, absorber, patches, tiles           buffer
	taps, probes, firstTap, firstProbe, signals, squares buffer
}

func (d *device) NewMembrane(layout backend.MembraneLayout) backend.Membrane {
	m := &membrane{d: d, tiling: offload.NewTiling(layout, depth, image.Pt(tileSize, tileSize))}
	for _, s := range []*state{&m.state, &m.spare} {
		s.now = d.newArray(layout.X.Samples, layout.Y.Samples)
		s.before = d.newArray(layout.X.Samples, layout.Y.Samples)
		s.memory = d.newArray(layout.MemorySize(), 1)
	}
	absorber := layout.Absorber()
	uploadReals(d, &m.absorber, absorber)
	strideX, strideY := layout.MemoryStrides()
	m.layout = membraneLayout{
		pitch:      int32(m.now.pitch),
		strideX:    int32(strideX),
		strideY:    int32(strideY),
		absorption: int32(len(absorber) / 6),
	}
	for k, a := range []backend.MembraneAxis{layout.X, layout.Y} {
		m.layout.axes[k] = membraneAxis{
			samples: int32(a.Samples),
			low:     int32(a.Low),
			high:    int32(a.High),
			lowPad:  int32(a.LowPad),
			highPad: int32(a.HighPad),
		}
	}
	return m
}

func (m *membrane) Now() backend.Array    { return m.now }
func (m *membrane) Before() backend.Array { return m.before }
func (m *membrane) Memory() backend.Array { return m.memory }
func (m *membrane) Reverse()              { m.now, m.before = m.before, m.now }

func (m *membrane) ClearSquares() { m.d.zero(m.sums()) }

// sums returns the sums of squares, which it allocates at first.
func (m *membrane) sums() *buffer {
	return m.d.reserve(&m.squares, 8*m.tiling.X.Samples*m.tiling.Y.Samples)
}

func (m *membrane) Free() {
	for _, a := range []*array{m.now, m.before, m.memory, m.spare.now, m.spare.before, m.spare.memory} {
		a.Free()
	}
	m.d.release(&m.materials, &m.index, &m.absorber, &m.patches, &m.tiles)
	m.d.release(&m.taps, &m.probes, &m.firstTap, &m.firstProbe, &m.signals, &m.squares)
}

func (m *membrane) SetMaterials(table []backend.Material, index []uint32, region image.Rectangle) {
	uploadReals(m.d, &m.materials, table)
	nx := m.tiling.X.Samples
	switch {
	case index == nil:
		m.d.release(&m.index)
	case m.index.bytes == 0:
		upload(m.d, &m.index, index)
	default:
		transfer(m.d, enqueueWriteBuffer, &m.index, region.Min.Y*nx, index[region.Min.Y*nx:region.Max.Y*nx])
	}
	m.tiling.Classify(table, index, region)
}

// run starts a kernel on the present state.
func (m *membrane) run(kernel string, g grid, arguments ...any) {
	first := []any{m.layout, &m.materials, &m.index, m.now, m.before}
	m.d.run(membraneProgram, kernel, g, append(first, arguments...)...)
}

func (m *membrane) Disturb(u, v backend.Array, region image.Rectangle) {
	m.run("disturb", m.d.wide(m.d.samples(region.Size())), offload.RegionOf(region), u, v)
}

// prepare puts a drive on the device, and plans the launches for it.
func (m *membrane) prepare(drive backend.Drive) {
	upload(m.d, &m.signals, drive.Signals)
	if !m.tiling.NeedsPlan(drive) {
		return
	}
	firstTap, firstProbe := drive.RowStarts(m.tiling.MembraneLayout)
	upload(m.d, &m.taps, drive.Taps)
	upload(m.d, &m.firstTap, firstTap)
	upload(m.d, &m.probes, drive.Probes)
	upload(m.d, &m.firstProbe, firstProbe)
	patches, tiles := plan(m.tiling, drive)
	upload(m.d, &m.patches, patches)
	upload(m.d, &m.tiles, tiles)
	m.patchCount = len(patches)
	m.tileCount = len(tiles)
}

// launch takes up to depth steps of a drive into another state, after some that have been done.
func (m *membrane) launch(to state, drive backend.Drive, done, steps int, records *buffer) {
	const patchWork = 16 * 12 // of an item, in a step
	const cells = (tileSize + 2*depth) * (tileSize + 2*depth)
	var squares *buffer
	tiles := &m.tiles
	g := grid{image.Pt(1, m.tileCount), simpleWork}.times((steps + 1) * cells / m.d.group)
	if drive.Accumulate {
		squares = m.sums()
		g = m.d.wide(g)
	}
	// Patches need a large group, and keep no sums.
	if drive.Accumulate || m.d.group < largeGroup {
		tiles = nil
		g.groups = m.tiling.Count
	} else {
		patches := grid{image.Pt(1, m.patchCount), patchWork}.times(steps)
		m.run("step_patches", patches, to.now, to.before, steps, &m.patches)
	}
	m.run("step_tiles", g, to.now, to.before, steps, tiles, m.memory, to.memory, &m.absorber,
		&m.taps, &m.firstTap, &m.probes, &m.firstProbe, &m.signals, drive.Channels, done, records, squares)
}

func (m *membrane) Step(steps int, drive backend.Drive) []float64 {
	m.prepare(drive)
	return m.d.collect(make([]float64, steps*len(drive.Probes)), func(records *buffer) {
		for done := 0; done < steps; done += depth {
			m.launch(m.spare, drive, done, min(depth, steps-done), records)
			m.state, m.spare = m.spare, m.state
		}
	})
}

func (m *membrane) Peek(dst backend.Array, drive backend.Drive) {
	m.prepare(drive)
	drive.Accumulate = false
	records := m.d.reserve(&m.d.staging[0], 8*len(drive.Probes))
	m.launch(state{dst.(*array), m.spare.before, m.spare.memory}, drive, 0, 1, records)
}

func (m *membrane) MeanSquare(dst backend.Array, scale float64) {
	if m.squares.bytes == 0 {
		dst.Paint(nil, nil)
		return
	}
	dst.(*array).set("store", &m.squares, scale)
}

func (m *membrane) Energy() float64 {
	domain := m.tiling.Domain()
	g := m.d.samples(image.Pt(domain.Dx(), backend.EnergyBands)).times(domain.Dy() / backend.EnergyBands)
	return backend.TotalEnergy(m.d.collect(make([]float64, backend.EnergyBands*domain.Dx()), func(sums *buffer) {
		m.run("energy", m.d.wide(g), offload.RegionOf(domain), sums)
	}))
}
