package cpu

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

// patchyNetwork returns a periodic network of two dielectrics with a rectangular hole, to which its neighbours leak,
// and the samples outside the hole.
func patchyNetwork(nx, ny, west, east int) (network backend.Network, live []int32) {
	inHole := func(i, j int) bool { return i%nx >= west && i%nx < east && j%ny >= ny/4 && j%ny < ny/2 }
	link := func(conductance float32, toHole bool) float32 {
		if toHole {
			return 0
		}
		return conductance
	}
	for k := range nx * ny {
		i, j := k%nx, k/nx
		node := backend.Node{Sample: int32(k)}
		if !inHole(i, j) {
			conductance := float32(1 + 2*(3*i/(2*nx)))
			node.East = link(conductance, inHole(i+1, j))
			node.North = link(conductance, inHole(i, j+1))
			if inHole(i+1, j) || inHole(i, j+1) || inHole(i+nx-1, j) || inHole(i, j+ny-1) {
				node.Leak = conductance
			}
			live = append(live, int32(k))
		}
		network.Nodes = append(network.Nodes, node)
	}
	return network, live
}

// iterateRoundHoles takes a few steps of conjugate gradients for one hole after another, and returns what they give.
// Before each, an overflow fills the preconditioner with NaN.
func iterateRoundHoles(d backend.Device, nx, ny int) (readings [][]float64) {
	r := rand.New(rand.NewPCG(1, 0))
	m := d.NewMultigrid(nx, ny)
	ones := backend.Blob{X: slices.Repeat([]float64{1}, nx), Y: slices.Repeat([]float64{1}, ny)}
	for _, hole := range [][2]int{{nx / 5, nx - 9}, {0, nx / 2}, {nx / 3, nx}} {
		network, live := patchyNetwork(nx, ny, hole[0], hole[1])
		m.Load(nil, ones, math.Inf(1))
		m.Advance(0)
		m.Descend()
		m.Ascend()
		m.SetNetwork(&network)
		m.Restart()
		m.Restart()
		m.Load(nil, ones, 1)
		values := make([]float64, len(live))
		for k := range values {
			values[k] = r.NormFloat64()
		}
		m.Add(backend.Residual, live, values)
		m.Multiply()
		m.Advance(0)
		for range 2 {
			m.Descend()
			m.Ascend()
			m.Turn(0.3)
			readings = append(readings, []float64{m.Align()}, []float64{m.Multiply()}, []float64{m.Advance(0.7)})
			m.Gather(values, backend.Solution, live)
			readings = append(readings, slices.Clone(values))
		}
	}
	return readings
}

func TestMultigridMayPassOverEvenAndIdleStretches(t *testing.T) {
	const allowed = 1e-4 // the preconditioner works in float32
	for _, size := range [][2]int{{128, 40}, {129, 67}, {303, 150}} {
		want := iterateRoundHoles(Plain.Open(field.Float64), size[0], size[1])
		for _, kernels := range Supported() {
			t.Run(fmt.Sprint(kernels, "/", size), func(t *testing.T) {
				for k, got := range iterateRoundHoles(kernels.Open(field.Float64), size[0], size[1]) {
					miss := floats.Distance(got, want[k], 2) / floats.Norm(want[k], 2)
					if !(miss <= allowed) {
						t.Errorf("reading %d is off by %.3g, and may be by %.3g", k, miss, allowed)
					}
				}
			})
		}
	}
}
