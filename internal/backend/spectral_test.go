package backend_test

import (
	"fmt"
	"image"
	"math"
	"math/cmplx"
	"testing"

	"fieldlab/internal/backend"
	"fieldlab/internal/check"
	"fieldlab/internal/cpu"
	"fieldlab/sim/field"
)

var closedEdges = [][2]backend.Edge{
	{backend.Wrap, backend.Wrap},
	{backend.Odd, backend.Odd},
	{backend.Even, backend.Even},
	{backend.Odd, backend.Even},
	{backend.Even, backend.Odd},
}

func planBetween(nx, ny int, x, y [2]backend.Edge) *backend.SpectralPlan {
	return &backend.SpectralPlan{
		X: backend.NewSpectralAxis(nx, x[0], x[1]),
		Y: backend.NewSpectralAxis(ny, y[0], y[1]),
	}
}

// plans returns the plan for open space, and then one for each combination of closed edges.
func plans(nx, ny int) []*backend.SpectralPlan {
	empty := [2]backend.Edge{backend.Empty, backend.Empty}
	open := planBetween(nx, ny, empty, empty)
	open.Green = backend.OpenGreen(open.X.Length, open.Y.Length, 0.01)
	all := []*backend.SpectralPlan{open}
	for _, x := range closedEdges {
		for _, y := range closedEdges {
			all = append(all, planBetween(nx, ny, x, y))
		}
	}
	return all
}

var plainSolves = map[string][]float64{}

func compareSolves(
	t *testing.T, tuned, plain backend.Device, p field.Precision,
	plan *backend.SpectralPlan, derivatives ...backend.Derivative,
) {
	nx, ny := plan.X.Samples, plan.Y.Samples
	source := noise(seeded(nx), nx*ny)
	solve := func(d backend.Device, derivative backend.Derivative) []float64 {
		a := filled(d, nx, ny, source)
		defer a.Free()
		solver := d.NewSpectral(plan)
		defer solver.Free()
		solver.Solve(a, a, derivative, 3)
		return a.Read(image.Rect(0, 0, nx, ny), 1)
	}
	for _, derivative := range derivatives {
		what := fmt.Sprintf("%v by %v, derivative %d, in %s", plan.X, plan.Y, derivative, p)
		if plainSolves[what] == nil {
			plainSolves[what] = solve(plain, derivative)
		}
		check.Near(t, what, check.Error(solve(tuned, derivative), plainSolves[what]), 0, 2000*p.Epsilon())
	}
}

func TestEveryKindOfSideMatchesItsTwin(t *testing.T) {
	eachTwin(t, func(t *testing.T, tuned, plain backend.Device, p field.Precision) {
		for _, size := range [][2]int{{8, 8}, {9, 11}, {30, 17}, {45, 64}, {256, 10}} {
			for _, plan := range plans(size[0], size[1]) {
				compareSolves(t, tuned, plain, p, plan, backend.Value, backend.SlopeX, backend.SlopeY)
			}
		}
	})
}

// Each of these lengths takes another path on the GPU: a kernel for its size, a chirp, or a line in global memory.
func TestLongLinesMatchTheirTwins(t *testing.T) {
	eachTwin(t, func(t *testing.T, tuned, plain backend.Device, p field.Precision) {
		for k, n := range []int{512, 1024, 2048, 4096, 8192, 16384, 1510, 6006, 9009} {
			along, across := plans(n, 8), plans(8, n)
			for _, kind := range []int{0, 1, 2, 7, 11, 13, 20} {
				compareSolves(t, tuned, plain, p, along[kind], backend.Derivative((k+kind)%2))
				compareSolves(t, tuned, plain, p, across[kind], backend.Derivative((k+kind)%2*2))
			}
		}
	})
}

// summedPower returns |DFT|²·scale from the definition, with zero frequency in the centre.
func summedPower(values []float64, nx, ny int, scale float64) []float64 {
	power := make([]float64, nx*ny)
	for bin := range power {
		fx, fy := bin%nx-nx/2, bin/nx-ny/2
		var sum complex128
		for k, v := range values {
			turns := float64(fx*(k%nx))/float64(nx) + float64(fy*(k/nx))/float64(ny)
			sum += cmplx.Rect(v, -2*math.Pi*turns)
		}
		power[bin] = real(sum*cmplx.Conj(sum)) * scale
	}
	return power
}

func TestPowerMatchesASumOverAllSamples(t *testing.T) {
	test := func(t *testing.T, d backend.Device, p field.Precision) {
		for _, size := range [][2]int{{2, 2}, {3, 5}, {16, 12}, {37, 18}} {
			nx, ny := size[0], size[1]
			values := noise(seeded(nx), nx*ny)
			a := filled(d, nx, ny, values)
			periodic := [2]backend.Edge{backend.Wrap, backend.Wrap}
			d.NewSpectral(planBetween(nx, ny, periodic, periodic)).Power(a, a, 1.0/7)
			got := a.Read(image.Rect(0, 0, nx, ny), 1)
			want := summedPower(values, nx, ny, 1.0/7)
			check.Near(t, fmt.Sprint(size), check.Error(got, want), 0, 200*p.Epsilon())
		}
	}
	test(t, cpu.Plain.Open(field.Float64), field.Float64)
	eachTwin(t, func(t *testing.T, tuned, _ backend.Device, p field.Precision) { test(t, tuned, p) })
}
