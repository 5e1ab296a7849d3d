package simulation

import (
	"fmt"
	"path/filepath"
	"strings"

	"fieldlab/internal/devices"
	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
)

// Engine is what gives a scene's fields: a device at a precision, the exact solution, or a field from a file.
type Engine = frame.Engine

// Exact is the device that evaluates a closed-form solution.
const Exact = frame.Exact

// ParseEngine reads "cpu/float64", "gpu:1/float32", "gpu", "exact", or the path of a field file, which it loads.
func ParseEngine(text string) (Engine, error) {
	if formats.IsField(text) {
		data, err := formats.ReadField(text)
		if err != nil {
			return Engine{}, err
		}
		return Engine{Device: filepath.Base(text), Precision: data.Precision, Data: data}, nil
	}
	name, precision, hasPrecision := strings.Cut(strings.TrimSpace(text), "/")
	if strings.EqualFold(name, Exact) && !hasPrecision {
		return Engine{Device: Exact}, nil
	}
	device, err := devices.Canonical(name)
	if err != nil {
		return Engine{}, fmt.Errorf("%q is not a side: use cpu/float64, gpu/float32, gpu:1/float64, opencl, exact, "+
			"or a file ending in %s", text, strings.Join(formats.Readable, ", "))
	}
	engine := Engine{Device: device}
	if hasPrecision {
		err = engine.Precision.UnmarshalText([]byte(precision))
	}
	return engine, err
}
