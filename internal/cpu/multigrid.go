package cpu

import (
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
)

type multigrid[T float] struct {
	levels  []*level
	vectors [4][]float64
	arrays  [7][]float32 // of all levels, in the order of level.arrays
	rowSums []float64
}

func newMultigrid[T float](nx, ny int) *multigrid[T] {
	m := &multigrid[T]{rowSums: make([]float64, ny)}
	levels, length := backend.Levels(nx, ny)
	// Clearing so much memory takes as long as an iteration.
	parallel.For(len(m.vectors)+len(m.arrays), func(k int) {
		if k < len(m.vectors) {
			m.vectors[k] = aligned[float64](nx * ny)
		} else {
			m.arrays[k-len(m.vectors)] = aligned[float32](length)
		}
	})
	for _, size := range levels {
		l := &level{nx: size.NX, ny: size.NY}
		for k, slice := range l.arrays() {
			*slice = m.arrays[k][size.Start:][:l.nx*l.ny]
		}
		m.levels = append(m.levels, l)
	}
	return m
}

func (m *multigrid[T]) Free() { *m = multigrid[T]{} }

// sum adds up a number from each row of the finest level, in an order that no thread can change.
func (m *multigrid[T]) sum(row func(j int) float64) (total float64) {
	m.levels[0].rows(func(j int) { m.rowSums[j] = row(j) })
	for _, s := range m.rowSums {
		total += s
	}
	return total
}

func (m *multigrid[T]) SetNetwork(n *backend.Network) {
	m.setConductances(n)
	for _, l := range m.levels {
		l.invert()
	}
}

func (m *multigrid[T]) setConductances(n *backend.Network) {
	l := m.levels[0]
	l.rows(func(j int) { clear(rowOf(l, l.leak, j)) })
	parallel.For(len(n.Spans), func(k int) {
		s := n.Spans[k]
		east, north := rowOf(l, l.east, int(s.Y)), rowOf(l, l.north, int(s.Y))
		for i := s.Lo; i < s.Hi; i++ {
			east[i] = float32(s.Value)
			north[i] = float32(s.Value)
		}
		for i := int(s.Lo); n.Columns != nil && i < int(s.Hi); i++ {
			east[i] = float32(s.Value * n.Columns[i])
			north[i] = float32(s.Value * n.Columns[l.nx+i])
		}
	})
	for _, node := range n.Nodes {
		k := node.Sample
		l.east[k] = node.East
		l.north[k] = node.North
		l.leak[k] = node.Leak
	}
	for k, coarse := range m.levels[1:] {
		coarse.coarsen(m.levels[k], n.Rim)
	}
}

func (m *multigrid[T]) Descend() {
	last := len(m.levels) - 1
	for k, l := range m.levels[:last] {
		l.start(l.spare, backend.Smoother[0])
		l.relax(l.z, l.spare, backend.Smoother[1])
		l.relax(l.spare, l.z, backend.Smoother[2])
		l.restrict(m.levels[k+1])
	}
	m.levels[last].start(m.levels[last].spare, 1)
}

func (m *multigrid[T]) Ascend() {
	last := len(m.levels) - 1
	m.levels[last].start(m.levels[last].z, 1)
	for k, l := range slices.Backward(m.levels[:last]) {
		l.correct(m.levels[k+1])
		l.relax(l.z, l.spare, backend.Smoother[2])
		l.relax(l.spare, l.z, backend.Smoother[1])
		l.relax(l.z, l.spare, backend.Smoother[0])
	}
}

func (m *multigrid[T]) row(v backend.Vector, j int) []float64 {
	return rowOf(m.levels[0], m.vectors[v], j)
}

func (m *multigrid[T]) Restart() {
	v := &m.vectors
	v[backend.Solution], v[backend.Direction] = v[backend.Direction], v[backend.Solution]
	m.levels[0].rows(func(j int) { clear(m.row(backend.Solution, j)) })
}

func (m *multigrid[T]) Load(source backend.Array, weights backend.Blob, background float64) (sum, norm2 float64) {
	l := m.levels[0]
	sources := rowsOf[T](source, l.nx)
	squares := make([]float64, l.ny)
	sum = m.sum(func(j int) (sum float64) {
		r := m.row(backend.Residual, j)
		inverse := rowOf(l, l.inverse, j)
		clear(r)
		if source == nil && background == 0 {
			return 0
		}
		for i, s := range sources(j) {
			if inverse[i] != 0 {
				r[i] = weights.X[i] * weights.Y[j] * (float64(s) + background)
			}
			sum += r[i]
		}
		squares[j] = dot(r, r)
		return sum
	})
	for _, square := range squares {
		norm2 += square
	}
	return sum, norm2
}

func dot[E float](a []float64, b []E) (sum float64) {
	for i, v := range a {
		sum += v * float64(b[i])
	}
	return sum
}

func (m *multigrid[T]) Multiply() float64 {
	return m.sum(func(j int) float64 {
		apply(m.levels[0], m.row(backend.Product, j), m.vectors[backend.Direction], j, false)
		return dot(m.row(backend.Product, j), m.row(backend.Direction, j))
	})
}

func (m *multigrid[T]) Advance(alpha float64) float64 {
	l := m.levels[0]
	return m.sum(func(j int) (norm2 float64) {
		x := m.row(backend.Solution, j)
		r := m.row(backend.Residual, j)
		p := m.row(backend.Direction, j)
		q := m.row(backend.Product, j)
		narrow := rowOf(l, l.r, j)
		for i := range x {
			left := r[i] - alpha*q[i]
			x[i] += alpha * p[i]
			r[i] = left
			narrow[i] = float32(left)
			norm2 += left * left
		}
		return norm2
	})
}

func (m *multigrid[T]) Align() float64 {
	l := m.levels[0]
	return m.sum(func(j int) float64 { return dot(m.row(backend.Residual, j), rowOf(l, l.z, j)) })
}

func (m *multigrid[T]) Turn(beta float64) {
	l := m.levels[0]
	l.rows(func(j int) {
		p := m.row(backend.Direction, j)
		for i, z := range rowOf(l, l.z, j) {
			p[i] = float64(z) + beta*p[i]
		}
	})
}

func (m *multigrid[T]) Gather(dst []float64, v backend.Vector, samples []int32) {
	for k, sample := range samples {
		if v < backend.Leak {
			dst[k] = m.vectors[v][sample]
		} else {
			dst[k] = float64(m.arrays[v-backend.Leak][sample])
		}
	}
}

func (m *multigrid[T]) Add(v backend.Vector, samples []int32, values []float64) {
	for k, sample := range samples {
		if v < backend.Leak {
			m.vectors[v][sample] += values[k]
		} else {
			m.arrays[v-backend.Leak][sample] += float32(values[k])
		}
	}
}

func (m *multigrid[T]) Store(dst backend.Array, spans []backend.Span) {
	l := m.levels[0]
	Wrap(m.vectors[backend.Solution], l.nx).Fill(spans)
	if dst != nil {
		dst.Write(m.vectors[backend.Solution])
	}
}
