package backend_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

// iterate takes a few steps like those of conjugate gradients on a random periodic network, and returns what each part gives.
func iterate(d backend.Device, nx, ny int) (readings [][]float64) {
	r, m := seeded(nx+ny), d.NewMultigrid(nx, ny)
	defer m.Free()
	var network backend.Network
	var samples, everyLevel []int32
	for j := range int32(ny) {
		network.Spans = append(network.Spans, backend.Span{Y: j, Hi: int32(nx), Value: 1})
	}
	for k := range int32(nx * ny) {
		samples = append(samples, k)
		if k%3 == 0 {
			network.Nodes = append(network.Nodes, backend.Node{Sample: k, East: r.Float32(), North: 3 * r.Float32(), Leak: 0.1 + r.Float32()})
		}
	}
	levels, _ := backend.Levels(nx, ny)
	for _, l := range levels {
		for k := range l.NX * l.NY {
			everyLevel = append(everyLevel, int32(l.Start+k))
		}
	}
	read := func(v backend.Vector, samples []int32) {
		readings = append(readings, make([]float64, len(samples)))
		m.Gather(readings[len(readings)-1], v, samples)
	}
	m.SetNetwork(&network)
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
		readings = append(readings, []float64{m.Multiply()}, []float64{m.Advance(0.7)})
		for _, v := range []backend.Vector{backend.Solution, backend.Residual, backend.Direction, backend.Product} {
			read(v, samples)
		}
	}
	return readings
}

func TestMultigridsMatchTheirTwins(t *testing.T) {
	const allowed = 1e-5 // the preconditioner works in float32
	eachTwin(t, func(t *testing.T, tuned, plain backend.Device, _ field.Precision) {
		for _, size := range [][2]int{{2, 3}, {9, 9}, {5, 70}, {131, 4}, {52, 53}, {257, 261}} {
			got, want := iterate(tuned, size[0], size[1]), iterate(plain, size[0], size[1])
			for k := range want {
				if miss := floats.Distance(got[k], want[k], 2) / floats.Norm(want[k], 2); !(miss <= allowed) {
					t.Errorf("%v, reading %d: off by %.3g, and may be by %.3g", size, k, miss, allowed)
				}
			}
		}
	})
}
