package cpu

import (
	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
)

// plainStep is the definition of a step. It overwrites next, which holds the past, and updates memory.
func (m *membrane[T]) plainStep(next, memory *array[T], drive backend.Drive, step int) {
	strideX, strideY := m.MemoryStrides()
	parallel.For(m.Y.Samples, func(j int) {
		s, n := m.Y.Neighbours(j)
		row, south, north, out := m.now.row(j), m.now.row(s), m.now.row(n), next.row(j)
		for i, u := range row {
			c, moves := m.materialAt(i, j)
			if !moves {
				out[i] = 0
				continue
			}
			west, east := m.X.Neighbours(i)
			lap := row[east] + row[west] + north[i] + south[i] - T(c.centre*u)
			if layer := m.X.Layer(i); layer >= 0 {
				lap += m.absorb(memory.data[m.MemoryPlace(0, i, j):], strideX, layer, row[west], u, row[east])
			}
			if layer := m.Y.Layer(j); layer >= 0 {
				lap += m.absorb(memory.data[m.MemoryPlace(1, i, j):], strideY, len(m.X.Absorber)+layer, south[i], u, north[i])
			}
			out[i] = (T(2*u) - T(c.drag*out[i]) + T(c.k*lap)) * c.gain
		}
	})
	for _, tap := range drive.Taps {
		i, j := int(tap.Sample)%m.X.Samples, int(tap.Sample)/m.X.Samples
		push := T(float64(tap.Weight * drive.Signals[step*drive.Channels+int(tap.Channel)]))
		if _, moves := m.materialAt(i, j); moves && push != 0 {
			next.row(j)[i] += push
		}
	}
	if drive.Accumulate {
		parallel.For(m.Y.Samples, func(j int) {
			for i, u := range next.row(j) {
				m.squares[j*m.X.Samples+i] += float64(float64(u) * float64(u))
			}
		})
	}
}

// absorb updates the memory of a sample in a layer, and returns its term of the Laplacian.
func (m *membrane[T]) absorb(memory []T, stride, layer int, lower, u, upper T) T {
	row := len(m.absorber) / 6
	update := func(k int, drive T) T {
		memory[k*stride] = T(m.absorber[k*row+layer]*memory[k*stride]) + T(m.absorber[(3+k)*row+layer]*drive)
		return memory[k*stride]
	}
	down, up := u-lower, upper-u
	stretch := update(1, up) - update(0, down)
	return stretch + update(2, up-down+stretch)
}
