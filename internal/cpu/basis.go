package cpu

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
)

const (
	// groupSamples is the step in which held samples are passed over. It is a whole number of any kernel's vectors.
	groupSamples = 32
	// stretchSamples is the most samples of each vector that are worked on together, in the cache.
	stretchSamples = 512
	// scratchStride keeps the rows of a worker's scratch out of each other's sets of the cache.
	scratchStride = stretchSamples + 8
	// basisParts is the number of partial sums, which is fixed so that the number of cores changes no bit.
	basisParts = 64
	// leastStretches is the fewest stretches that are worth waking a core for.
	leastStretches = 8
)

// stretch is the samples from lo up to hi, which are whole groups and so may pass the end of the grid.
type stretch struct{ lo, hi int }

// rows is a matrix whose rows start stride apart.
type rows struct {
	values        []float64
	count, stride int
}

func (r rows) row(k, length int) []float64 { return r.values[k*r.stride:][:length] }

// algebra is the dense arithmetic of a basis, on rows whose length is a whole number of groups.
type algebra interface {
	// addProducts adds the scalar product of row u of a and row v of b to sums[u·b.count + v].
	addProducts(sums []float64, a, b rows, length int)
	// combine sets each row v of dst to Σ weights[u·dst.count + v]·(row u of src).
	combine(dst, src rows, weights []float64, length int)
}

type plainAlgebra struct{}

func (plainAlgebra) addProducts(sums []float64, a, b rows, length int) {
	for u := range a.count {
		for v := range b.count {
			sums[u*b.count+v] += floats.Dot(a.row(u, length), b.row(v, length))
		}
	}
}

func (plainAlgebra) combine(dst, src rows, weights []float64, length int) {
	for v := range dst.count {
		out := dst.row(v, length)
		clear(out)
		for u := range src.count {
			floats.AddScaled(out, weights[u*dst.count+v], src.row(u, length))
		}
	}
}

type basis struct {
	*backend.Springs
	algebra algebra
	vectors rows
	parts   [][]stretch // which hold every sample that moves
	scratch [][]float64 // for each worker
}

func (d device[T]) NewBasis(springs *backend.Springs, vectors int) backend.Basis {
	groups := (len(springs.Mass) + groupSamples - 1) / groupSamples
	stride := (groups | 1) * groupSamples
	b := &basis{
		Springs: springs,
		algebra: plainAlgebra{},
		vectors: rows{aligned[float64](vectors * stride), vectors, stride},
	}
	if d.kernels != Plain {
		b.algebra = newTunedAlgebra(d.kernels)
	}
	moving := movingStretches(springs.Mass)
	b.parts = slices.Collect(slices.Chunk(moving, max(leastStretches, len(moving)/basisParts+1)))
	for range min(parallel.Workers(), len(b.parts)) {
		b.scratch = append(b.scratch, aligned[float64](2*vectors*scratchStride))
	}
	return b
}

func movingStretches(mass []float64) []stretch {
	var found []stretch
	for lo := 0; lo < len(mass); lo += groupSamples {
		if slices.Max(mass[lo:min(lo+groupSamples, len(mass))]) == 0 {
			continue
		}
		last := len(found) - 1
		if last >= 0 && found[last].hi == lo && lo-found[last].lo < stretchSamples {
			found[last].hi += groupSamples
		} else {
			found = append(found, stretch{lo, lo + groupSamples})
		}
	}
	return found
}

func (b *basis) Free() {
	b.scratch = nil
	release(&b.vectors.values)
}

func (b *basis) vector(k int) []float64 { return b.vectors.row(k, len(b.Mass)) }

func (b *basis) Read(k int) []float64 { return slices.Clone(b.vector(k)) }

// each calls work for every stretch, with its part's number and a worker's scratch.
func (b *basis) each(work func(s stretch, part int, scratch []float64)) {
	parallel.Each(len(b.scratch), len(b.parts), func(worker, part int) {
		for _, s := range b.parts[part] {
			work(s, part, b.scratch[worker])
		}
	})
}

// end returns where a stretch, or the grid, ends.
func (b *basis) end(s stretch) int { return min(s.hi, len(b.Mass)) }

// from returns the first count vectors, starting at a sample.
func (b *basis) from(sample, count int) rows {
	return rows{b.vectors.values[sample:], count, b.vectors.stride}
}

func (b *basis) Randomise(k int) {
	u := b.vector(k)
	b.each(func(s stretch, _ int, _ []float64) {
		for sample := s.lo; sample < b.end(s); sample++ {
			if b.Mass[sample] > 0 {
				u[sample] = backend.Noise(k, sample) / math.Sqrt(b.Mass[sample])
			}
		}
	})
}

func (b *basis) Refine(from backend.Basis, count int, x, y []backend.Blend) {
	coarse := from.(*basis)
	b.each(func(s stretch, _ int, _ []float64) {
		for sample := s.lo; sample < b.end(s); sample++ {
			if b.Mass[sample] == 0 {
				continue
			}
			at, weight := coarse.corners(x[sample%b.NX], y[sample/b.NX])
			for k := range count {
				u := coarse.vectors.values[k*coarse.vectors.stride:]
				value := weight[0]*u[at[0]] + weight[1]*u[at[1]] + weight[2]*u[at[2]] + weight[3]*u[at[3]]
				b.vectors.values[k*b.vectors.stride+sample] = value
			}
		}
	})
}

// corners returns the four samples round a place, and their weights.
func (b *basis) corners(x, y backend.Blend) (at [4]int, weight [4]float64) {
	lower, upper := int(y.Lo)*b.NX, int(y.Hi)*b.NX
	at = [4]int{lower + int(x.Lo), lower + int(x.Hi), upper + int(x.Lo), upper + int(x.Hi)}
	left, below := 1-x.Share, 1-y.Share
	weight = [4]float64{left * below, x.Share * below, left * y.Share, x.Share * y.Share}
	total := 0.0
	for k, sample := range at {
		if b.Mass[sample] > 0 {
			total += weight[k]
		}
	}
	if total > 0 {
		for k := range weight {
			weight[k] /= total
		}
	}
	return at, weight
}

// forces sets the start of dst to A·u over a stretch.
func (b *basis) forces(dst, u []float64, s stretch) {
	end := b.end(s)
	for lo := s.lo; lo < end; {
		hi := min(end, (lo/b.NX+1)*b.NX)
		b.forcesInRow(dst[lo-s.lo:hi-s.lo], u, lo)
		lo = hi
	}
	clear(dst[end-s.lo : s.hi-s.lo])
}

// forcesInRow sets dst to A·u from one sample on, within its row.
func (b *basis) forcesInRow(dst, u []float64, lo int) {
	n, all := len(dst), len(u)
	first := lo - lo%b.NX
	before := first + (lo+b.NX-1)%b.NX
	after := u[first+(lo+n)%b.NX]
	under := (lo + all - b.NX) % all
	row, above, below := u[lo:][:n], u[(lo+b.NX)%all:][:n], u[under:][:n]
	east, north, south := b.East[lo:][:n], b.North[lo:][:n], b.North[under:][:n]
	leak := b.Leak[lo:][:n]
	fromWest := b.East[before] * (u[before] - row[0])
	for i, v := range row {
		next := after
		if i+1 < len(row) {
			next = row[i+1]
		}
		toEast := east[i] * (v - next)
		dst[i] = (toEast - fromWest) + (north[i]*(v-above[i]) + south[i]*(v-below[i])) + leak[i]*v
		fromWest = toEast
	}
}

// finestOf returns the first level of a multigrid of this package.
func finestOf(m backend.Multigrid) *level { return m.(interface{ finest() *level }).finest() }

func (m *multigrid[T]) finest() *level { return m.levels[0] }

func (b *basis) Load(m backend.Multigrid, k int, stiffness, mass float64) {
	u := b.vector(k)
	all := finestOf(m).r
	b.each(func(s stretch, _ int, forces []float64) {
		b.forces(forces, u, s)
		r := all[s.lo:b.end(s)]
		masses, values := b.Mass[s.lo:][:len(r)], u[s.lo:][:len(r)]
		for i, force := range forces[:len(r)] {
			r[i] = float32(stiffness*force + mass*masses[i]*values[i])
		}
	})
}

func (b *basis) Store(m backend.Multigrid, k int) {
	u := b.vector(k)
	all := finestOf(m).z
	b.each(func(s stretch, _ int, _ []float64) {
		z := all[s.lo:b.end(s)]
		masses, values := b.Mass[s.lo:][:len(z)], u[s.lo:][:len(z)]
		for i, v := range z {
			if masses[i] > 0 {
				values[i] = float64(v)
			}
		}
	})
}

func (b *basis) Products(first, end int) []float64 {
	n := end - first
	size := 2 * n * end
	partial := make([]float64, len(b.parts)*size)
	b.each(func(s stretch, part int, scratch []float64) {
		images := rows{scratch, 2 * n, scratchStride}
		length := s.hi - s.lo
		masses := b.Mass[s.lo:b.end(s)]
		for k := range n {
			v := b.vector(first + k)
			heavy := images.row(2*k, length)
			floats.MulTo(heavy[:len(masses)], masses, v[s.lo:b.end(s)])
			clear(heavy[len(masses):])
			b.forces(images.row(2*k+1, length), v, s)
		}
		b.algebra.addProducts(partial[part*size:][:size], b.from(s.lo, end), images, length)
	})
	sums := make([]float64, size)
	for part := range slices.Chunk(partial, size) {
		floats.Add(sums, part)
	}
	return sums
}

func (b *basis) Combine(count int, weights []float64) {
	b.each(func(s stretch, _ int, scratch []float64) {
		old := rows{scratch, len(weights) / count, scratchStride}
		length := s.hi - s.lo
		for u := range old.count {
			copy(old.row(u, length), b.from(s.lo, old.count).row(u, length))
		}
		b.algebra.combine(b.from(s.lo, count), old, weights, length)
	})
}
