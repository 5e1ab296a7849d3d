package backend_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"fieldlab/gpu"
	"fieldlab/internal/backend"
	"fieldlab/internal/check"
	"fieldlab/internal/cpu"
	"fieldlab/internal/opencl"
	"fieldlab/sim/field"
)

// eachTwin runs a test on every tuned back end, in both precisions, beside the plain Go that defines it.
func eachTwin(t *testing.T, test func(t *testing.T, tuned, plain backend.Device, p field.Precision)) {
	for _, p := range []field.Precision{field.Float32, field.Float64} {
		for _, kernels := range cpu.Supported() {
			if kernels == cpu.Plain {
				continue
			}
			t.Run(fmt.Sprintf("cpu%d/%s", kernels, p), func(t *testing.T) {
				test(t, kernels.Open(p), cpu.Plain.Open(p), p)
			})
		}
		t.Run("gpu/"+p.String(), func(t *testing.T) {
			check.NeedGPU(t)
			d := check.Must(gpu.Open(0, p))(t)
			defer d.Close()
			test(t, d, cpu.Plain.Open(p), p)
			check.OK(t, d.Err())
		})
		t.Run("opencl/"+p.String(), func(t *testing.T) {
			check.NeedOpenCL(t)
			d := check.Must(opencl.Open(0, p))(t)
			defer d.Close()
			defer func() { check.OK(t, d.Err()) }()
			test(t, d, cpu.Plain.Open(p), p)
		})
	}
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func noise(r *rand.Rand, n int) []float64 {
	values := make([]float64, n)
	for k := range values {
		values[k] = 2*r.Float64() - 1
	}
	return values
}

func filled(d backend.Device, nx, ny int, values []float64) backend.Array {
	a := d.NewArray(nx, ny)
	a.Write(values)
	return a
}

func randomRegion(r *rand.Rand, nx, ny int) image.Rectangle {
	x, y := r.IntN(nx), r.IntN(ny)
	return image.Rect(x, y, x+1+r.IntN(nx-x), y+1+r.IntN(ny-y))
}
