package backend_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

func randomNetwork(r *rand.Rand, nx, ny int) *backend.Network {
	network := backend.Network{Rim: float32(nx % 2)}
	for j := range int32(ny) {
		network.Spans = append(network.Spans, backend.Span{Y: j, Hi: int32(nx), Value: float64(1 + j/400)})
	}
	for k := 0; ny%2 == 1 && k < 2*nx; k++ {
		network.Columns = append(network.Columns, 0.5+r.Float64())
	}
	for k := 0; k < nx*min(ny, 261); k += 3 { // which leaves the rest of a tall network uniform
		network.Nodes = append(network.Nodes, backend.Node{
			Sample: int32(k),
			East:   r.Float32(),
			North:  3 * r.Float32(),
			Leak:   0.1 + r.Float32(),
		})
	}
	return &network
}

// samplesOfLevels lists the samples of every level, the finest first.
func samplesOfLevels(nx, ny int) (samples []int32) {
	levels, _ := backend.Levels(nx, ny)
	for _, l := range levels {
		for k := range l.NX * l.NY {
			samples = append(samples, int32(l.Start+k))
		}
	}
	return samples
}

// iterate takes a few steps like those of conjugate gradients on a random periodic network,
// and returns what each part gives.
func iterate(d backend.Device, nx, ny int) (readings [][]float64) {
	r := seeded(nx + ny)
	m := d.NewMultigrid(nx, ny)
	defer m.Free()
	everyLevel := samplesOfLevels(nx, ny)
	finest := everyLevel[:nx*ny]
	read := func(v backend.Vector, samples []int32) {
		values := make([]float64, len(samples))
		m.Gather(values, v, samples)
		readings = append(readings, values)
	}
	m.SetNetwork(randomNetwork(r, nx, ny))
	read(backend.Leak, everyLevel)
	ones := backend.Blob{X: slices.Repeat([]float64{1}, nx), Y: slices.Repeat([]float64{1}, ny)}
	m.Load(filled(d, nx, ny, noise(r, nx*ny)), ones, 0)
	m.Advance(0)
	for range 2 {
		m.Descend()
		read(backend.Smoothed, everyLevel)
		m.Add(backend.Source, everyLevel, noise(r, len(everyLevel)))
		m.Ascend()
		readings = append(readings, []float64{m.Align()})
		m.Turn(0.3)
		readings = append(readings, []float64{m.Multiply()})
		readings = append(readings, []float64{m.Advance(0.7)})
		for _, v := range []backend.Vector{backend.Solution, backend.Residual, backend.Direction, backend.Product} {
			read(v, finest)
		}
	}
	return readings
}

func TestMultigridsMatchTheirTwins(t *testing.T) {
	const allowed = 1e-5 // the preconditioner works in float32
	eachTwin(t, func(t *testing.T, tuned, plain backend.Device, _ field.Precision) {
		for _, size := range [][2]int{{2, 3}, {9, 9}, {5, 70}, {131, 4}, {52, 53}, {257, 261}, {131, 520}} {
			got := iterate(tuned, size[0], size[1])
			want := iterate(plain, size[0], size[1])
			for k := range want {
				miss := floats.Distance(got[k], want[k], 2) / floats.Norm(want[k], 2)
				if !(miss <= allowed) {
					t.Errorf("%v, reading %d: off by %.3g, and may be by %.3g", size, k, miss, allowed)
				}
			}
		}
	})
}
