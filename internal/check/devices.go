package check

import (
	"os"
	"testing"

	"fieldlab/gpu"
	"fieldlab/internal/devices"
	"fieldlab/internal/opencl"
)

// NeedGPU skips a test if there is no GPU or, with FIELDLAB_REQUIRE_GPU set, fails it.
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

// EachDevice runs a test on the CPU and on the GPU.
func EachDevice(t *testing.T, test func(t *testing.T, device string)) {
	t.Helper()
	t.Run(devices.CPU, func(t *testing.T) { test(t, devices.CPU) })
	t.Run(devices.GPU, func(t *testing.T) {
		NeedGPU(t)
		test(t, devices.GPU)
	})
}
