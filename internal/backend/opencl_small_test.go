package backend_test

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"fieldlab/internal/backend"
	"fieldlab/internal/check"
	"fieldlab/internal/cpu"
	"fieldlab/internal/opencl"
	"fieldlab/sim/field"
)

// smallCases run every kernel, on little enough that Oclgrind can follow each access to memory.
// Each returns readings that are the plain Go's but for rounding.
var smallCases = map[string]func(d backend.Device) []float64{
	"arrays": func(d backend.Device) []float64 {
		exact, nearly := exerciseArrays(d, 1)
		return append(exact, nearly...)
	},
	"tiles":   func(d backend.Device) []float64 { return append(exercise(d, 0, 9), exercise(d, 3, 20)...) },
	"patches": stepOnePatch,
	"solves":  solveSmallGrids,
	"balls":   func(d backend.Device) []float64 { return sumRandomBalls(d, 1) },
	"multigrid": func(d backend.Device) []float64 {
		return slices.Concat(iterate(d, 19, 9)...)
	},
	"basis": func(d backend.Device) []float64 {
		exact, cycled := exerciseBasis(d, 9, 11, 11)
		return append(slices.Concat(exact...), cycled...)
	},
}

func stepOnePatch(d backend.Device) []float64 {
	const n = 105
	axis := backend.MembraneAxis{Samples: n}
	layout := backend.MembraneLayout{X: axis, Y: axis}
	m := d.NewMembrane(layout)
	m.SetMaterials(materialTable(true), nil, layout.Bounds())
	m.Disturb(filled(d, n, n, noise(seeded(1), n*n)), nil, layout.Bounds())
	m.Step(8, backend.Drive{})
	return m.Now().Read(layout.Bounds(), 1)
}

func solveSmallGrids(d backend.Device) (readings []float64) {
	// The last has lines that are longer than a group can hold.
	for k, plan := range []*backend.SpectralPlan{plans(9, 8)[0], plans(9, 11)[11], plans(16, 8)[1], plans(8192, 2)[1]} {
		nx, ny := plan.X.Samples, plan.Y.Samples
		a := filled(d, nx, ny, noise(seeded(k), nx*ny))
		solver := d.NewSpectral(plan)
		solver.Solve(a, a, backend.Derivative(k%3), 1/float64(nx*nx))
		if k == 2 {
			solver.Power(a, a, 1)
		}
		readings = append(readings, a.Read(image.Rect(0, 0, nx, ny), 1)...)
	}
	return readings
}

func TestOpenCLOnSmallCases(t *testing.T) {
	test := func(name, caps string, p field.Precision) {
		t.Run(fmt.Sprint(name, "/", p), func(t *testing.T) {
			check.CapOpenCL(t, caps)
			d := check.Must(opencl.Open(0, p))(t)
			defer d.Close()
			got := smallCases[name](d)
			check.OK(t, d.Err())
			check.Near(t, "the error", check.Error(got, smallCases[name](cpu.Plain.Open(p))), 0, 1e-5)
		})
	}
	for name := range smallCases {
		test(name, "{}", field.Float64)
	}
	for _, name := range []string{"arrays", "tiles", "solves"} {
		test(name, check.ModestGPU, field.Float32)
	}
}
