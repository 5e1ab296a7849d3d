package backend_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"fieldlab/internal/backend"
	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

// randomSprings returns a periodic grid in which some samples, and a band of rows, are held.
func randomSprings(r *rand.Rand, nx, ny int) *backend.Springs {
	n := nx * ny
	s := &backend.Springs{NX: nx, NY: ny}
	for _, values := range []*[]float64{&s.Mass, &s.East, &s.North, &s.Leak} {
		*values = make([]float64, n)
	}
	for k := range n {
		if k == 0 || r.IntN(5) > 0 && 4*k/n != 2 {
			s.Mass[k] = 0.5 + r.Float64()
			s.Leak[k] = 0.1 + r.Float64()
		}
	}
	for k := range n {
		if s.Mass[k] > 0 && s.Mass[k-k%nx+(k+1)%nx] > 0 {
			s.East[k] = r.Float64()
		}
		if s.Mass[k] > 0 && s.Mass[(k+nx)%n] > 0 {
			s.North[k] = r.Float64()
		}
	}
	return s
}

func randomBlends(r *rand.Rand, count, among int) []backend.Blend {
	blends := make([]backend.Blend, count)
	for k := range blends {
		blends[k] = backend.Blend{Lo: int32(r.IntN(among)), Hi: int32(r.IntN(among)), Share: r.Float64()}
	}
	return blends
}

// exerciseBasis uses every operation once. It returns what is exact to float64, and what went through a multigrid.
func exerciseBasis(d backend.Device, nx, ny, vectors int) (exact [][]float64, cycled []float64) {
	r := seeded(nx + ny)
	coarse := d.NewBasis(randomSprings(r, 5, 4), 2)
	defer coarse.Free()
	coarse.Randomise(0)
	coarse.Randomise(1)
	b := d.NewBasis(randomSprings(r, nx, ny), vectors)
	defer b.Free()
	for k := range vectors {
		b.Randomise(k)
	}
	b.Refine(coarse, 2, randomBlends(r, nx, 5), randomBlends(r, ny, 4))
	exact = append(exact, b.Read(1), b.Read(2), b.Products(vectors-3, vectors), b.Products(0, 2))
	count := vectors - 2
	b.Combine(count, noise(r, vectors*count))
	exact = append(exact, b.Read(0), b.Read(count-1), b.Read(count))

	m := d.NewMultigrid(nx, ny)
	defer m.Free()
	m.SetNetwork(randomNetwork(r, nx, ny))
	b.Load(m, 1, 0.7, -0.3)
	m.Descend()
	m.Ascend()
	b.Store(m, 2)
	return exact, b.Read(2)
}

func TestBasesMatchTheirTwins(t *testing.T) {
	cases := []struct{ nx, ny, vectors int }{
		{2, 3, 4}, {9, 9, backend.MaxVectors}, {5, 70, 11}, {131, 4, 43}, {32, 32, 9}, {601, 113, 7},
	}
	eachTwin(t, func(t *testing.T, tuned, plain backend.Device, _ field.Precision) {
		for _, c := range cases {
			got, gotCycled := exerciseBasis(tuned, c.nx, c.ny, c.vectors)
			want, wantCycled := exerciseBasis(plain, c.nx, c.ny, c.vectors)
			for k := range want {
				check.Near(t, fmt.Sprint(c, ", reading ", k), check.Error(got[k], want[k]), 0, 1e-13)
			}
			check.Near(t, fmt.Sprint(c, ", a cycle"), check.Error(gotCycled, wantCycled), 0, 1e-5)
		}
	})
}
