package check

import (
	"os"
	"testing"

	"fieldlab/gpu"
	"fieldlab/internal/devices"
	"fieldlab/internal/opencl"
)

// Unless OpenCL is being tested, "auto" must not find a GPU through it, in a test or a program that one starts.
func init() {
	if os.Getenv("FIELDLAB_TEST_OPENCL") != "" {
		return
	}
	if err := os.Setenv(opencl.CapsVariable, `{"GPU": false}`); err != nil {
		panic(err)
	}
}

// NeedGPU skips a test if CUDA has no GPU or, with FIELDLAB_REQUIRE_GPU set, fails it.
func NeedGPU(t testing.TB) {
	t.Helper()
	_, err := gpu.Devices()
	if err == nil {
		return
	}
	if os.Getenv("FIELDLAB_REQUIRE_GPU") != "" {
		t.Fatalf("a GPU is required: %v", err)
	}
	t.Skipf("no GPU: %v", err)
}

// CapCUDA is NeedGPU, after which each card reports some fields of [gpu.Info] as they are given in JSON.
func CapCUDA(t testing.TB, caps string) {
	t.Helper()
	NeedGPU(t)
	t.Setenv("FIELDLAB_CUDA_CAPS", caps)
}

// NeedOpenCL skips a test unless FIELDLAB_TEST_OPENCL is set. If it is, there must be an OpenCL device.
func NeedOpenCL(t testing.TB) {
	t.Helper()
	if os.Getenv("FIELDLAB_TEST_OPENCL") == "" {
		t.Skip("FIELDLAB_TEST_OPENCL is not set")
	}
	if _, err := opencl.Devices(); err != nil {
		t.Fatalf("an OpenCL device is required: %v", err)
	}
}

// CapOpenCL is NeedOpenCL, after which each device reports some fields of [opencl.Info] as they are given in JSON.
func CapOpenCL(t testing.TB, caps string) {
	t.Helper()
	NeedOpenCL(t)
	t.Setenv(opencl.CapsVariable, caps)
}

// OnlyGPU is CapOpenCL for caps that make a GPU. It skips the test if CUDA has one, which would come first.
func OnlyGPU(t testing.TB, caps string) {
	t.Helper()
	CapOpenCL(t, caps)
	if _, err := gpu.Devices(); err == nil {
		t.Skip("CUDA has the first GPU")
	}
}

// ModestGPU is caps for a GPU with no float64, small work-groups, and little done in a launch.
// Tests share it, since each variant of the kernels takes time to compile.
const ModestGPU = `{"GPU": true, "Float64": false, "GroupSize": 128, "LocalBytes": 32768, "LaunchWork": 20000000,
	"Speed": {"Float32": 1e13, "Bytes": 1e12}}`

// GamingGPU is OpenCL's caps for a GPU that beats any CPU in float32 and at moving memory, but at nothing else.
const GamingGPU = `{"GPU": true, "Speed": {"Float32": 1e14, "Float64": 2e9, "Bytes": 1e13}}`

// EachDevice runs a test on the CPU, with CUDA, and with OpenCL.
func EachDevice(t *testing.T, test func(t *testing.T, device string)) {
	t.Helper()
	CPUAndCUDA(t, test)
	t.Run(devices.OpenCL, func(t *testing.T) {
		NeedOpenCL(t)
		test(t, devices.OpenCL)
	})
}

// CPUAndCUDA runs a test on the CPU and on CUDA's first GPU.
func CPUAndCUDA(t *testing.T, test func(t *testing.T, device string)) {
	t.Helper()
	t.Run(devices.CPU, func(t *testing.T) { test(t, devices.CPU) })
	t.Run(devices.GPU, func(t *testing.T) {
		NeedGPU(t)
		test(t, devices.GPU)
	})
}
