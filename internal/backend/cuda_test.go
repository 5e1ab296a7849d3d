package backend_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"fieldlab/gpu"
	"fieldlab/internal/backend"
	"fieldlab/internal/check"
	"fieldlab/internal/cpu"
	"fieldlab/internal/devices"
	"fieldlab/internal/opencl"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
)

// With little shared memory, long lines leave the kernels for their size, one pass after another.
// The driver refuses a launch that asks for more than the cap.
func TestCUDAWithLittleSharedMemory(t *testing.T) {
	for _, kibibytes := range []int{48, 64} {
		for _, p := range []field.Precision{field.Float32, field.Float64} {
			t.Run(fmt.Sprint(kibibytes, "/", p), func(t *testing.T) {
				check.CapCUDA(t, fmt.Sprintf(`{"SharedBytes": %d}`, kibibytes<<10))
				d := check.Must(gpu.Open(0, p))(t)
				defer d.Close()
				for k, n := range []int{2048, 4096, 8192, 1510} {
					for _, kind := range []int{0, 1, 7, 11} {
						derivative := backend.Derivative((k + kind) % 3)
						compareSolves(t, d, cpu.Plain.Open(p), p, plans(n, 8)[kind], derivative)
						compareSolves(t, d, cpu.Plain.Open(p), p, plans(8, n)[kind], derivative)
					}
				}
				check.OK(t, d.Err())
			})
		}
	}
}

func TestCUDAWithFourGigabytes(t *testing.T) {
	check.CapCUDA(t, `{"MemoryBytes": 4000000000}`)
	fillMemory(t, devices.GPU, 8192)
}

func TestCUDAAsACardForGames(t *testing.T) {
	check.CapCUDA(t, `{"Float32Rate": 1e14, "Float64Rate": 2e9, "ByteRate": 1e13}`)
	t.Setenv(opencl.CapsVariable, `{"GPU": false}`)
	cards := check.Must(gpu.Devices())(t)
	wide := check.Must(solve(t, pluckedScene, 64, simulation.Engine{Device: devices.Auto}))(t)
	if !strings.Contains(fmt.Sprint(wide.WhyCPU), cards[0].Name+" would be slower") || wide.Float32Advice() == "" {
		t.Errorf("float64 runs on %s, because %v, with the advice %q", wide.Engine, wide.WhyCPU, wide.Float32Advice())
	}
	inFloat32 := simulation.Engine{Device: devices.Auto, Precision: field.Float32}
	narrow := check.Must(solve(t, pluckedScene, 64, inFloat32))(t)
	if narrow.Engine.Device != devices.GPU {
		t.Errorf("float32 runs on %s, because %v", narrow.Engine, narrow.WhyCPU)
	}
}

func TestCUDAKnowsItsSpeed(t *testing.T) {
	check.NeedGPU(t)
	card := check.Must(gpu.Devices())(t)[0]
	t.Logf("%+v", card)
	ratio := card.Float32Rate / card.Float64Rate
	if !(card.Float32Rate > 1e11 && card.Float32Rate < 1e15 && ratio >= 2 && ratio <= 128 && card.ByteRate > 1e10) {
		t.Errorf("no card is like %+v", card)
	}
}

// So many terms take several launches.
func TestCUDASumsManyBallsInBands(t *testing.T) {
	check.NeedGPU(t)
	const nx, ny = 1000, 700
	r := seeded(1)
	balls := make([]backend.Ball, 900)
	for k := range balls {
		balls[k] = backend.NewBall(nx*r.Float64(), ny*r.Float64(), 2, r.Float64())
	}
	d := check.Must(gpu.Open(0, field.Float64))(t)
	defer d.Close()
	a := d.NewArray(nx, ny)
	d.SumBalls(a, nil, balls, backend.Value)
	want := make([]float64, ny)
	for j := range want {
		for _, ball := range balls {
			want[j] += ball.At(7, float64(j), backend.Value)
		}
	}
	check.Near(t, "a column", check.Error(a.Read(image.Rect(7, 0, 8, ny), 1), want), 0, 1e-14)
}
