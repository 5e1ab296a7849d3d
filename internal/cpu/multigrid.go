package cpu

import (
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
)

// level is one grid of the hierarchy. Its slices hold rows of nx samples.
type level struct {
	nx, ny            int
	east, north, leak []float32
	inverse           []float32 // of the diagonal, or 0 where a sample takes no part
	r, z, spare       []float32 // a descent leaves its estimate in spare
}

// arrays lists those that are a [backend.Vector] first.
func (l *level) arrays() [7]*[]float32 {
	return [7]*[]float32{&l.leak, &l.r, &l.spare, &l.east, &l.north, &l.inverse, &l.z}
}

type multigrid[T float] struct {
	levels  []*level
	vectors [4][]float64
	arrays  [7][]float32 // of all levels, in the order of level.arrays
	rowSums []float64
}

func newMultigrid[T float](nx, ny int) *multigrid[T] {
	m := &multigrid[T]{rowSums: make([]float64, ny)}
	for k := range m.vectors {
		m.vectors[k] = aligned[float64](nx * ny)
	}
	levels, length := backend.Levels(nx, ny)
	for k := range m.arrays {
		m.arrays[k] = aligned[float32](length)
	}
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

// rows calls work for each row, on all cores if the level is large enough to repay waking them.
func (l *level) rows(work func(j int)) {
	if l.nx*l.ny >= 1<<15 {
		parallel.For(l.ny, work)
		return
	}
	for j := range l.ny {
		work(j)
	}
}

func rowOf[E any](l *level, values []E, j int) []E { return values[(j+l.ny)%l.ny*l.nx:][:l.nx] }

// sum adds up a number from each row of the finest level, in an order that no thread can change.
func (m *multigrid[T]) sum(row func(j int) float64) (total float64) {
	m.levels[0].rows(func(j int) { m.rowSums[j] = row(j) })
	for _, s := range m.rowSums {
		total += s
	}
	return total
}

func (m *multigrid[T]) SetNetwork(n *backend.Network) {
	l := m.levels[0]
	clear(l.leak)
	parallel.For(len(n.Spans), func(k int) {
		s := n.Spans[k]
		east, north := rowOf(l, l.east, int(s.Y)), rowOf(l, l.north, int(s.Y))
		for i := s.Lo; i < s.Hi; i++ {
			east[i], north[i] = float32(s.Value), float32(s.Value)
		}
	})
	for _, node := range n.Nodes {
		k := node.Sample
		l.east[k], l.north[k], l.leak[k] = node.East, node.North, node.Leak
	}
	for k, l := range m.levels {
		if k > 0 {
			l.coarsen(m.levels[k-1])
		}
		l.rows(func(j int) {
			east, north, south := rowOf(l, l.east, j), rowOf(l, l.north, j), rowOf(l, l.north, j-1)
			west := east[l.nx-1]
			for i := range east {
				k := j*l.nx + i
				diagonal := east[i] + west + north[i] + south[i] + l.leak[k]
				if l.inverse[k], west = 0, east[i]; diagonal > 0 {
					l.inverse[k] = 1 / diagonal
				}
			}
		})
	}
}

func (l *level) coarsen(fine *level) {
	l.rows(func(j int) {
		east, north, leak := rowOf(l, l.east, j), rowOf(l, l.north, j), rowOf(l, l.leak, j)
		clear(east)
		clear(north)
		clear(leak)
		top := min(2*j+1, fine.ny-1)
		for y := 2 * j; y <= top; y++ {
			fineEast, fineNorth := rowOf(fine, fine.east, y), rowOf(fine, fine.north, y)
			for x, fineLeak := range rowOf(fine, fine.leak, y) {
				leak[x/2] += fineLeak
				if (x%2 == 1 || x == fine.nx-1) && l.nx > 1 {
					east[x/2] += fineEast[x] / 2
				}
				if y == top && l.ny > 1 {
					north[x/2] += fineNorth[x] / 2
				}
			}
		}
		for i, sum := range leak {
			if sum == 0 {
				continue
			}
			if strongest := fine.strongestLink(i, j); strongest > 0 {
				leak[i] /= 1 + sum*backend.SpreadingResistance/strongest
			}
		}
	})
}

// strongestLink returns the highest conductance at the samples that make up sample (i, j) of the next level.
func (l *level) strongestLink(i, j int) (strongest float32) {
	for y := 2 * j; y < min(2*j+2, l.ny); y++ {
		east, north, south := rowOf(l, l.east, y), rowOf(l, l.north, y), rowOf(l, l.north, y-1)
		for x := 2 * i; x < min(2*i+2, l.nx); x++ {
			strongest = max(strongest, east[x], east[(x+l.nx-1)%l.nx], north[x], south[x])
		}
	}
	return strongest
}

// apply sets out to row j of A·u.
func apply[E float](l *level, out, u []E, j int, leaky bool) {
	east, north, south := rowOf(l, l.east, j), rowOf(l, l.north, j), rowOf(l, l.north, j-1)
	row, above, below := rowOf(l, u, j), rowOf(l, u, j+1), rowOf(l, u, j-1)
	last := len(row) - 1
	fromWest := E(east[last]) * (row[last] - row[0])
	for i, v := range row {
		next := row[0]
		if i < last {
			next = row[i+1]
		}
		toEast := E(east[i]) * (v - next)
		out[i] = (toEast - fromWest) + (E(north[i])*(v-above[i]) + E(south[i])*(v-below[i]))
		fromWest = toEast
	}
	if leaky {
		for i, leak := range rowOf(l, l.leak, j) {
			out[i] += E(leak) * row[i]
		}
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

// start takes a Jacobi step from zero.
func (l *level) start(to []float32, weight float32) {
	for k, r := range l.r {
		to[k] = weight * l.inverse[k] * r
	}
}

func (l *level) relax(to, from []float32, weight float32) {
	l.rows(func(j int) {
		out, z, r, inverse := rowOf(l, to, j), rowOf(l, from, j), rowOf(l, l.r, j), rowOf(l, l.inverse, j)
		apply(l, out, from, j, true)
		for i, az := range out {
			out[i] = z[i] + weight*inverse[i]*(r[i]-az)
		}
	})
}

func (l *level) correct(coarse *level) {
	l.rows(func(j int) {
		z, correction := rowOf(l, l.spare, j), rowOf(coarse, coarse.z, j/2)
		for i := range z {
			z[i] += correction[i/2]
		}
	})
}

func (l *level) restrict(coarse *level) {
	coarse.rows(func(j int) {
		sums := rowOf(coarse, coarse.r, j)
		clear(sums)
		for y := 2 * j; y < min(2*j+2, l.ny); y++ {
			az, r := rowOf(l, l.z, y), rowOf(l, l.r, y)
			apply(l, az, l.spare, y, true)
			for i := range az {
				sums[i/2] += r[i] - az[i]
			}
		}
	})
}

func (m *multigrid[T]) row(v backend.Vector, j int) []float64 {
	return rowOf(m.levels[0], m.vectors[v], j)
}

func (m *multigrid[T]) Restart() {
	v := &m.vectors
	v[backend.Solution], v[backend.Direction] = v[backend.Direction], v[backend.Solution]
	clear(v[backend.Solution])
}

func (m *multigrid[T]) Load(source backend.Array, weights backend.Blob, background float64) (sum, norm2 float64) {
	l := m.levels[0]
	sources := rowsOf[T](source, l.nx)
	sum = m.sum(func(j int) (sum float64) {
		r, inverse := m.row(backend.Residual, j), rowOf(l, l.inverse, j)
		for i, s := range sources(j) {
			if r[i] = 0; inverse[i] != 0 {
				r[i] = weights.X[i] * weights.Y[j] * (float64(s) + background)
			}
			sum += r[i]
		}
		return sum
	})
	return sum, m.sum(func(j int) float64 { return dot(m.row(backend.Residual, j), m.row(backend.Residual, j)) })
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
		x, r, p, q := m.row(backend.Solution, j), m.row(backend.Residual, j), m.row(backend.Direction, j), m.row(backend.Product, j)
		narrow := rowOf(l, l.r, j)
		for i := range x {
			left := r[i] - alpha*q[i]
			x[i], r[i], narrow[i] = x[i]+alpha*p[i], left, float32(left)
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
