package cpu

import (
	"image"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
)

// material is a [backend.Material] in the working precision.
type material[T float] struct {
	k, centre, drag, gain T
	weights               [4]T
	cut                   bool // whether any weight is not 1
}

func newMaterial[T float](from *backend.Material) material[T] {
	c := material[T]{k: T(from.K), centre: T(from.Centre), drag: T(from.Drag), gain: T(from.Gain)}
	for link, cut := range from.Cut {
		c.weights[link] = 1 - T(cut)
	}
	c.cut = from.IsCut()
	return c
}

func (c *material[T]) laplacian(u, west, east, south, north T) T {
	w := &c.weights
	sides := T(w[backend.East]*east) + T(w[backend.West]*west)
	return sides + T(w[backend.North]*north) + T(w[backend.South]*south) - T(c.centre*u)
}

// membrane steps in place: each step overwrites the past with the future.
type membrane[T float] struct {
	backend.MembraneLayout
	kernels     Kernels
	now, before *array[T]
	memory      *array[T]
	absorber    []T
	materials   []material[T]
	index       []uint32
	layers      [3][]T
	blocks      []block[T]
	squares     []float64 // with the pitch of the state
}

func newMembrane[T float](layout backend.MembraneLayout, kernels Kernels) *membrane[T] {
	nx, ny := layout.X.Samples, layout.Y.Samples
	now := newArray[T](nx, ny)
	return &membrane[T]{
		MembraneLayout: layout,
		kernels:        kernels,
		now:            now,
		before:         now.staggered(),
		memory:         newArray[T](layout.MemorySize(), 1),
		absorber:       rounded[T](layout.Absorber()...),
		layers:         layersOf[T](layout, int(kernels)/sizeOf[T]()),
		blocks:         make([]block[T], (ny+blockRows-1)/blockRows),
	}
}

func (m *membrane[T]) Now() backend.Array    { return m.now }
func (m *membrane[T]) Before() backend.Array { return m.before }
func (m *membrane[T]) Memory() backend.Array { return m.memory }
func (m *membrane[T]) Reverse()              { m.now, m.before = m.before, m.now }

func (m *membrane[T]) ClearSquares() {
	if m.squares == nil {
		m.squares = aligned[float64](m.now.pitch * m.Y.Samples)
		return
	}
	clear(m.squares)
}

func (m *membrane[T]) Free() {
	m.now.Free()
	m.before.Free()
	release(&m.squares)
}

func (m *membrane[T]) SetMaterials(table []backend.Material, index []uint32, region image.Rectangle) {
	m.index = index
	known := min(len(m.materials), len(table))
	m.materials = slices.Grow(m.materials[:known], len(table)-known)[:len(table)]
	for k := range table {
		c := newMaterial[T](&table[k])
		if k < known && c != m.materials[k] {
			region = m.Bounds() // since any block may hold a copy
		}
		m.materials[k] = c
	}
	if m.kernels == Plain || region.Empty() {
		return
	}
	first, last := region.Min.Y/blockRows, (region.Max.Y-1)/blockRows
	parallel.For(last+1-first, func(k int) { m.blocks[first+k] = m.surveyBlock(first + k) })
}

func (m *membrane[T]) indexAt(i, j int) uint32 {
	if m.index == nil {
		return 0
	}
	return m.index[j*m.X.Samples+i]
}

// materialAt returns the material of a sample, and whether the sample can move.
func (m *membrane[T]) materialAt(i, j int) (*material[T], bool) {
	c := &m.materials[m.indexAt(i, j)]
	return c, c.gain != 0 && !m.X.IsPinned(i) && !m.Y.IsPinned(j)
}

func (m *membrane[T]) Disturb(displacement, velocity backend.Array, region image.Rectangle) {
	if displacement == nil && velocity == nil {
		parallel.For(region.Dy(), func(k int) { m.flattenWalls(region.Min.Y+k, region.Min.X, region.Max.X) })
		return
	}
	u := rowsOf[T](displacement, m.X.Samples)
	v := rowsOf[T](velocity, m.X.Samples)
	at := func(i, j int) T {
		_, moves := m.materialAt(i, j)
		if !moves {
			return 0
		}
		return u(j)[i]
	}
	parallel.For(region.Dy(), func(k int) {
		j := region.Min.Y + k
		south, north := m.Y.Neighbours(j)
		now, before := m.now.row(j), m.before.row(j)
		for i := region.Min.X; i < region.Max.X; i++ {
			c, moves := m.materialAt(i, j)
			if !moves {
				now[i], before[i] = 0, 0
				continue
			}
			west, east := m.X.Neighbours(i)
			centre := u(j)[i]
			lap := c.laplacian(centre, at(west, j), at(east, j), at(i, south), at(i, north))
			now[i] += centre
			before[i] += centre - v(j)[i]/c.gain + T(T(c.k*lap)*0.5)
		}
	})
}

// flattenWalls sets the held samples of row j to 0, from first up to end. It is Disturb with nothing to add.
func (m *membrane[T]) flattenWalls(j, first, end int) {
	now, before := m.now.row(j), m.before.row(j)
	for i := first; i < end; {
		next := i + 1
		if i > 0 && next < m.X.Samples { // only the ends can be pinned alone
			next = m.materialEnd(j, i, min(end, m.X.Samples-1))
		}
		_, moves := m.materialAt(i, j)
		if !moves {
			clear(now[i:next])
			clear(before[i:next])
		}
		i = next
	}
}

func (m *membrane[T]) Step(steps int, drive backend.Drive) []float64 {
	if drive.Accumulate && m.squares == nil {
		m.ClearSquares()
	}
	records := make([]float64, steps*len(drive.Probes))
	if m.kernels != Plain {
		m.sweep(m.before, m.memory, steps, drive, records)
		if steps%2 == 1 {
			m.Reverse()
		}
		return records
	}
	for step := range steps {
		m.plainStep(m.before, m.memory, drive, step)
		m.Reverse()
		copy(records[step*len(drive.Probes):], m.now.Gather(drive.Probes))
	}
	return records
}

func (m *membrane[T]) Peek(dst backend.Array, drive backend.Drive) {
	next := dst.(*array[T])
	memory := newArray[T](m.MemorySize(), 1)
	copy(next.data, m.before.data)
	copy(memory.data, m.memory.data)
	drive.Accumulate = false
	drive.Probes = nil
	if m.kernels == Plain {
		m.plainStep(next, memory, drive, 0)
	} else {
		m.sweep(next, memory, 1, drive, nil)
	}
}

func (m *membrane[T]) MeanSquare(dst backend.Array, scale float64) {
	out := dst.(*array[T])
	if m.squares == nil {
		clear(out.data)
		return
	}
	parallel.For(out.ny, func(j int) {
		row := out.row(j)
		for i, sum := range m.squares[j*out.pitch:][:out.nx] {
			row[i] = T(sum * scale)
		}
	})
}

func (m *membrane[T]) Energy() float64 {
	domain := m.Domain()
	sums := make([]float64, backend.EnergyBands*domain.Dx())
	parallel.For(backend.EnergyBands, func(band int) {
		columns := sums[band*domain.Dx():]
		first := band * domain.Dy() / backend.EnergyBands
		end := (band + 1) * domain.Dy() / backend.EnergyBands
		for j := first; j < end; j++ {
			m.addEnergy(columns, domain.Min.Y+j)
		}
	})
	return backend.TotalEnergy(sums)
}

// addEnergy adds twice the energy of each sample of row j, and of its links to the east and the north.
func (m *membrane[T]) addEnergy(columns []float64, j int) {
	domain := m.Domain()
	_, north := m.Y.Neighbours(j)
	now, before := m.now.row(j), m.before.row(j)
	nowNorth, beforeNorth := m.now.row(north), m.before.row(north)
	wy := m.Y.Weight(j)
	linkNorth := j+1 < domain.Max.Y || m.Y.High == backend.Wrapped
	for i := domain.Min.X; i < domain.Max.X; i++ {
		u, p := float64(now[i]), float64(before[i])
		wx := m.X.Weight(i)
		c := &m.materials[m.indexAt(i, j)]
		kinetic := float64((u-p)*(u-p)) / float64(c.k)
		w := &c.weights
		// Links to held samples are counted below like any other. This makes up the difference.
		walls := float64(float64(w[0]+w[1]+w[2]+w[3]-c.centre) * float64(u*p))
		e := float64(wx * wy * (kinetic - walls))
		if i+1 < domain.Max.X || m.X.High == backend.Wrapped {
			_, east := m.X.Neighbours(i)
			stretch := float64((float64(now[east]) - u) * (float64(before[east]) - p))
			e += float64(wy * float64(w[backend.East]) * stretch)
		}
		if linkNorth {
			stretch := float64((float64(nowNorth[i]) - u) * (float64(beforeNorth[i]) - p))
			e += float64(wx * float64(w[backend.North]) * stretch)
		}
		columns[i-domain.Min.X] += e
	}
}
