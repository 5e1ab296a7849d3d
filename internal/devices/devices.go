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
	"fieldlab/internal/opencl"
	"fieldlab/sim/field"
)

// The names of devices. Further ones are "gpu:1", "opencl:1" and so on.
const (
	Auto   = "auto"
	CPU    = "cpu"
	GPU    = "gpu"    // the CUDA cards, and then the other GPUs
	OpenCL = "opencl" // an OpenCL device of any type
)

var numberedName = regexp.MustCompile(`^(gpu|opencl)(?::(\d{1,3}))?$`)

// split returns the parts of a name that may have a number. The family of any other is empty.
func split(name string) (family string, ordinal int) {
	match := numberedName.FindStringSubmatch(name)
	if match == nil {
		return "", 0
	}
	ordinal, _ = strconv.Atoi(match[2]) // no number is 0
	return match[1], ordinal
}

func join(family string, ordinal int) string {
	if ordinal == 0 {
		return family
	}
	return fmt.Sprint(family, ":", ordinal)
}

// Canonical returns the usual spelling of a device's name.
func Canonical(name string) (string, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	if name == Auto || name == CPU {
		return name, nil
	}
	if !IsAccelerator(name) {
		return "", fmt.Errorf("unknown device %q: use auto, cpu, gpu, gpu:N, opencl or opencl:N", name)
	}
	return join(split(name)), nil
}

// IsAccelerator reports whether a canonical name is that of a GPU or of an OpenCL device.
func IsAccelerator(name string) bool { return numberedName.MatchString(name) }

// Numbered returns the name of a GPU.
func Numbered(ordinal int) string { return join(GPU, ordinal) }

// Open returns the device with a canonical name other than Auto.
func Open(name string, p field.Precision) (backend.Device, error) {
	family, ordinal := split(name)
	switch family {
	case GPU:
		return openGPU(ordinal, p)
	case OpenCL:
		return opencl.Open(ordinal, p)
	}
	return cpu.Open(p), nil
}

func openGPU(ordinal int, p field.Precision) (backend.Device, error) {
	cards, _ := Cards() // List says why there are none
	if ordinal < len(cards) {
		return gpu.Open(ordinal, p) // without the wait for OpenCL's drivers
	}
	all, whyNone := List()
	if whyNone != nil {
		return nil, whyNone
	}
	count := CountGPUs(all)
	if ordinal >= count {
		return nil, fmt.Errorf("there is no gpu:%d: the drivers see %d, numbered from 0", ordinal, count)
	}
	return Open(all[ordinal].Alias, p)
}
