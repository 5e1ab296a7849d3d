package cpu

import (
	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
)

// plainStep is the definition of a step. It overwrites next, which holds the past, and updates memory.
func (m *membrane[T]) plainStep(next, memory *array[T], drive backend.Drive, step int) {
	parallel.For(m.Y.Samples, func(j int) { m.stepRow(next.row(j), memory.data, j) })
	m.addTaps(next, drive, step)
	if drive.Accumulate {
		m.addSquares(next)
	}
}

func (m *membrane[T]) stepRow(out, memory []T, j int) {
	strideX, strideY := m.MemoryStrides()
	below, above := m.Y.Neighbours(j)
	row := m.now.row(j)
	south, north := m.now.row(below), m.now.row(above)
	layerY := m.Y.Layer(j)
	for i, u := range row {
		c, moves := m.materialAt(i, j)
		if !moves {
			out[i] = 0
			continue
		}
		west, east := m.X.Neighbours(i)
		lap := c.laplacian(u, row[west], row[east], south[i], north[i])
		layerX := m.X.Layer(i)
		if layerX >= 0 {
			down := T(c.weights[backend.West] * (u - row[west]))
			up := T(c.weights[backend.East] * (row[east] - u))
			lap += m.absorb(memory[m.MemoryPlace(0, i, j):], strideX, layerX, down, up)
		}
		if layerY >= 0 {
			down := T(c.weights[backend.South] * (u - south[i]))
			up := T(c.weights[backend.North] * (north[i] - u))
			lap += m.absorb(memory[m.MemoryPlace(1, i, j):], strideY, len(m.X.Absorber)+layerY, down, up)
		}
		out[i] = (T(2*u) - T(c.drag*out[i]) + T(c.k*lap)) * c.gain
	}
}

func (m *membrane[T]) addTaps(next *array[T], drive backend.Drive, step int) {
	for _, tap := range drive.Taps {
		i, j := int(tap.Sample)%m.X.Samples, int(tap.Sample)/m.X.Samples
		push := T(float64(tap.Weight * drive.Signals[step*drive.Channels+int(tap.Channel)]))
		_, moves := m.materialAt(i, j)
		if moves && push != 0 {
			next.row(j)[i] += push
		}
	}
}

func (m *membrane[T]) addSquares(next *array[T]) {
	parallel.For(m.Y.Samples, func(j int) {
		for i, u := range next.row(j) {
			m.squares[j*next.pitch+i] += float64(float64(u) * float64(u))
		}
	})
}

// absorb updates the memory of a sample in a layer from the rise along its links.
// It returns the layer's term of the Laplacian.
func (m *membrane[T]) absorb(memory []T, stride, layer int, down, up T) T {
	row := len(m.absorber) / 6
	update := func(k int, drive T) T {
		keep := m.absorber[k*row+layer]
		take := m.absorber[(3+k)*row+layer]
		memory[k*stride] = T(keep*memory[k*stride]) + T(take*drive)
		return memory[k*stride]
	}
	stretch := update(1, up) - update(0, down)
	return stretch + update(2, up-down+stretch)
}
