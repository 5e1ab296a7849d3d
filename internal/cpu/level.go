package cpu

import (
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

// arrays lists the level's slices, first those that are a [backend.Vector].
func (l *level) arrays() [7]*[]float32 {
	return [7]*[]float32{&l.leak, &l.r, &l.spare, &l.east, &l.north, &l.inverse, &l.z}
}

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

// links returns the conductances of row j to the east, the north and the south.
func (l *level) links(j int) (east, north, south []float32) {
	return rowOf(l, l.east, j), rowOf(l, l.north, j), rowOf(l, l.north, j-1)
}

// invert sets the inverse of the diagonal.
func (l *level) invert() {
	l.rows(func(j int) {
		east, north, south := l.links(j)
		west := east[l.nx-1]
		for i := range east {
			k := j*l.nx + i
			diagonal := east[i] + west + north[i] + south[i] + l.leak[k]
			l.inverse[k] = 0
			if diagonal > 0 {
				l.inverse[k] = 1 / diagonal
			}
			west = east[i]
		}
	})
}

// coarsen sets the conductances from those of the level before, as [backend.SpreadingResistance] describes.
func (l *level) coarsen(fine *level, rim float32) {
	l.rows(func(j int) {
		l.sumBlocks(fine, j)
		l.stiffen(j, rim)
		leak := rowOf(l, l.leak, j)
		for i, sum := range leak {
			if sum == 0 {
				continue
			}
			strongest := fine.strongestLink(i, j)
			if strongest > 0 {
				leak[i] /= 1 + sum*backend.SpreadingResistance/strongest
			}
		}
	})
}

// stiffen adds a network's rim to the links of row j that run along a side.
func (l *level) stiffen(j int, rim float32) {
	east, north, _ := l.links(j)
	add := func(link *float32) {
		if *link > 0 {
			*link += rim
		}
	}
	add(&north[0])
	if l.nx > 1 {
		add(&north[l.nx-1])
	}
	for i := 0; i < l.nx && (j == 0 || j == l.ny-1); i++ {
		add(&east[i])
	}
}

// sumBlocks sets row j to the leaks of its blocks of 2 × 2 fine samples, and to half the links between them.
func (l *level) sumBlocks(fine *level, j int) {
	east, north, _ := l.links(j)
	leak := rowOf(l, l.leak, j)
	clear(east)
	clear(leak)
	top := min(2*j+1, fine.ny-1)
	for y := 2 * j; y <= top; y++ {
		addPairs(leak, rowOf(fine, fine.leak, y))
		if l.nx == 1 {
			continue
		}
		fineEast := rowOf(fine, fine.east, y)
		for i := range east {
			east[i] += fineEast[min(2*i+1, fine.nx-1)] / 2
		}
	}
	clear(north)
	if l.ny == 1 {
		return
	}
	addPairs(north, rowOf(fine, fine.north, top))
	for i := range north {
		north[i] /= 2
	}
}

// addPairs adds two values to each sum, or one to the last if their number is odd.
func addPairs(sums, values []float32) {
	for i := range len(values) / 2 {
		sums[i] = sums[i] + values[2*i] + values[2*i+1]
	}
	if len(values)%2 == 1 {
		sums[len(sums)-1] += values[len(values)-1]
	}
}

// strongestLink returns the highest conductance at the samples that make up sample (i, j) of the next level.
func (l *level) strongestLink(i, j int) (strongest float32) {
	for y := 2 * j; y < min(2*j+2, l.ny); y++ {
		east, north, south := l.links(y)
		for x := 2 * i; x < min(2*i+2, l.nx); x++ {
			strongest = max(strongest, east[x], east[(x+l.nx-1)%l.nx], north[x], south[x])
		}
	}
	return strongest
}

// apply sets out to row j of A·u.
func apply[E float](l *level, out, u []E, j int, leaky bool) {
	east, north, south := l.links(j)
	row := rowOf(l, u, j)
	above, below := rowOf(l, u, j+1), rowOf(l, u, j-1)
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

// start takes a Jacobi step from zero.
func (l *level) start(to []float32, weight float32) {
	for k, r := range l.r {
		to[k] = weight * l.inverse[k] * r
	}
}

func (l *level) relax(to, from []float32, weight float32) {
	l.rows(func(j int) {
		out := rowOf(l, to, j)
		z := rowOf(l, from, j)
		r := rowOf(l, l.r, j)
		inverse := rowOf(l, l.inverse, j)
		apply(l, out, from, j, true)
		for i, az := range out {
			out[i] = z[i] + weight*inverse[i]*(r[i]-az)
		}
	})
}

func (l *level) correct(coarse *level) {
	l.rows(func(j int) {
		z := rowOf(l, l.spare, j)
		correction := rowOf(coarse, coarse.z, j/2)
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
			az := rowOf(l, l.z, y) // z is free until the ascent
			r := rowOf(l, l.r, y)
			apply(l, az, l.spare, y, true)
			for i := range az {
				sums[i/2] += r[i] - az[i]
			}
		}
	})
}
