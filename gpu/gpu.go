// Package gpu is the back end that runs on an NVIDIA GPU. It needs the build tag cuda;
// without that, it reports that there is no GPU. At run time it needs only the driver.
package gpu

import (
	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

// Info describes a GPU.
type Info struct {
	Name         string
	ClockMHz     int
	MemoryBytes  uint64
	Major, Minor int // the compute capability
}

// Devices lists the GPUs in the driver's order. If there is none, the error says why.
func Devices() ([]Info, error) { return devices() }

// Open returns a GPU, and locks the calling goroutine to its thread until that is closed.
func Open(ordinal int, p field.Precision) (backend.Device, error) { return open(ordinal, p) }
