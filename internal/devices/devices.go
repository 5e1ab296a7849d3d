// Package devices opens a back end by the name that a user gives it.
package devices

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"fieldlab/gpu"
	"fieldlab/internal/backend"
	"fieldlab/internal/cpu"
	"fieldlab/sim/field"
)

// The names of devices. Further GPUs are "gpu:1" and so on.
const (
	Auto = "auto"
	CPU  = "cpu"
	GPU  = "gpu"
)

var gpuName = regexp.MustCompile(`^gpu:(\d{1,3})$`)

// Canonical returns the usual spelling of a device's name.
func Canonical(name string) (string, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	if match := gpuName.FindStringSubmatch(name); match != nil {
		ordinal, _ := strconv.Atoi(match[1]) // three digits at most
		return Numbered(ordinal), nil
	}
	if name != Auto && name != CPU && name != GPU {
		return "", fmt.Errorf("unknown device %q: use auto, cpu, gpu or gpu:N", name)
	}
	return name, nil
}

// Numbered returns the name of a GPU.
func Numbered(ordinal int) string {
	if ordinal == 0 {
		return GPU
	}
	return fmt.Sprint("gpu:", ordinal)
}

// Open returns the device with a canonical name other than Auto.
func Open(name string, p field.Precision) (backend.Device, error) {
	if name == CPU {
		return cpu.Open(p), nil
	}
	ordinal, _ := strconv.Atoi(strings.TrimPrefix(name, "gpu:")) // plain "gpu" is 0
	return gpu.Open(ordinal, p)
}

// Choose is Open for any name. For Auto it takes the first GPU or, saying why, the CPU.
func Choose(name string, p field.Precision) (d backend.Device, chosen string, whyCPU, err error) {
	name, err = Canonical(name)
	if err != nil {
		return nil, "", nil, err
	}
	if name == Auto {
		d, whyCPU = Open(GPU, p)
		if whyCPU == nil {
			return d, GPU, nil, nil
		}
		name = CPU
	}
	d, err = Open(name, p)
	return d, name, whyCPU, err
}

// Info describes a GPU.
type Info = gpu.Info

// GPUs lists the GPUs, in the order in which [Numbered] names them. If there is none, the error says why.
func GPUs() ([]Info, error) { return gpu.Devices() }
