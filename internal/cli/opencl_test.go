package cli

import (
	"fmt"
	"strings"
	"testing"

	"fieldlab/internal/check"
)

// onModestGPU makes an OpenCL device without float64 the first GPU.
func onModestGPU(t *testing.T) {
	check.OnlyGPU(t, check.ModestGPU)
	amongSamples(t)
}

func TestDevicesSaysWhatOpenCLHas(t *testing.T) {
	onModestGPU(t)
	ask(t, "devices").has("devices.0.backend=cpu", "devices.0.float64=true",
		"devices.1.device=gpu", "devices.1.alias=opencl", "devices.1.backend=opencl", "devices.1.float64=false")
	wantIn(t, succeed(t, "devices"), "no float64, also called opencl")
}

func TestOpenCLWithoutFloat64WorksInFloat32(t *testing.T) {
	onModestGPU(t)
	for _, device := range []string{"auto", "gpu", "opencl"} {
		line := fmt.Sprintf("diff drum.toml --a %s/float32 --b cpu/float32 --steps 50 --json", device)
		out, errs, status := execute(t.Context(), line)
		if status != 0 || errs != "" {
			t.Fatalf("%s: status %d: %s", line, status, errs)
		}
		wantIn(t, out, "identical bit for bit")
	}
	ask(t, "diff charge.toml --a opencl/float32 --b cpu/float64").has("verdict=rounding only")
	rows := succeed(t, "bench --device opencl --case poisson --cells 32 --json")
	if strings.Count(rows, "\n") != 1 || !strings.Contains(rows, "float32") {
		t.Errorf("the benchmark gave %s", rows)
	}
}

func TestOnlyAutoLeavesOpenCLForFloat64(t *testing.T) {
	onModestGPU(t)
	for line, why := range map[string]string{
		"run drum.toml --steps 1":                   "has no float64, but can work in float32",
		"run plates.toml --precision float32":       "has no float64, which conductors",
		"diff plates.toml --a auto/float32 --b cpu": "has no float64, which conductors",
		"modes drum.toml":                           "has no float64, which natural modes need",
	} {
		_, errs, status := execute(t.Context(), line)
		if status != 0 {
			t.Errorf("%s: status %d: %s", line, status, errs)
		}
		wantIn(t, errs, "Using the CPU: ", why)
		wantRefusal(t.Context(), t, line+" --device gpu", why)
		wantRefusal(t.Context(), t, line+" --device opencl", why)
	}
}

func TestAutoPassesOverASlowerGPU(t *testing.T) {
	check.OnlyGPU(t, check.GamingGPU)
	amongSamples(t)
	const advice = "Note: in float32, the GPU would solve this about "
	const reason = "would be slower at this, in float64"
	for line, want := range map[string][]string{
		"run drum.toml --steps 1":                     {"Using the CPU: ", reason, advice},
		"run drum.toml --steps 1 --device gpu":        {advice},
		"run drum.toml --steps 1 --device cpu":        nil,
		"run drum.toml --steps 1 --precision float32": nil,
		"run plates.toml":                             nil, // which the memory's speed decides
		"diff drum.toml --steps 1 --a auto --b cpu":   nil, // where the GPU is what is asked about
	} {
		_, errs, status := execute(t.Context(), line)
		wantIn(t, errs, want...)
		if status != 0 || strings.Contains(errs, "Using the CPU") != (len(want) > 1) || want == nil && errs != "" {
			t.Errorf("%s: status %d: %s", line, status, errs)
		}
	}
}

func TestLessonsDoNotPassTheCPUOffAsOpenCL(t *testing.T) {
	check.NeedOpenCL(t)
	amongSamples(t)
	wantRefusal(t.Context(), t, "lessons butterfly --device opencl", "only with CUDA or on the CPU")
}

func TestVerdictSaysWhenOpenCLHasNoSubnormals(t *testing.T) {
	check.NeedOpenCL(t)
	amongSamples(t)
	create(t, "front.toml", `physics = "membrane"
		domain.cells = 200
		pluck = [{ at = [0, 0], amplitude = 1, sigma = 0.01 }]`)
	// Ahead of a wave, the samples fall through the subnormal numbers to zero.
	const line = "diff front.toml --a opencl/float32 --b cpu/float32 --steps 70"
	ask(t, line).has("verdict=identical bit for bit")
	check.CapOpenCL(t, `{"Subnormals": false}`)
	ask(t, line).has("verdict=rounding only, on a device without subnormal numbers")
}

func TestOpenCLRefusesAGridThatDoesNotFit(t *testing.T) {
	check.CapOpenCL(t, `{"MemoryBytes": 16000000}`)
	amongSamples(t)
	wantRefusal(t.Context(), t, "run drum.toml --cells 1024 --steps 1 --device opencl", "there is not enough memory")
	wantRefusal(t.Context(), t, "run drum.toml --device opencl:99", "there is no opencl:99")
}
