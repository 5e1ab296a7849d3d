// Package gpu is the back end that runs on an NVIDIA GPU. It needs the build tag cuda;
// without that, it reports that there is no GPU. At run time it needs only the driver.
package gpu

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

// Info describes a GPU.
type Info struct {
	Name         string
	ClockMHz     int
	MemoryBytes  uint64
	Major, Minor int // the compute capability
	SharedBytes  int // the most shared memory that a block can have

	// What its specification allows in a second: operations at each precision, and bytes to or from its memory.
	Float32Rate, Float64Rate, ByteRate float64
}

// capsVariable names the environment variable with which tests make every GPU report less than it has.
// It holds some fields of [Info] in JSON, such as {"SharedBytes": 49152}.
const capsVariable = "FIELDLAB_CUDA_CAPS"

// Devices lists the GPUs in the driver's order. If there is none, the error says why.
func Devices() ([]Info, error) {
	found, err := devices()
	if err != nil {
		return nil, err
	}
	caps := []byte(cmp.Or(os.Getenv(capsVariable), "{}"))
	infos := slices.Clone(found)
	for k := range infos {
		if err := json.Unmarshal(caps, &infos[k]); err != nil {
			return nil, fmt.Errorf("%s: %w", capsVariable, err)
		}
	}
	return infos, nil
}

// Open returns a GPU, and locks the calling goroutine to its thread until that is closed.
func Open(ordinal int, p field.Precision) (backend.Device, error) { return open(ordinal, p) }
