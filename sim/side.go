package sim

import (
	"fmt"
	"path/filepath"
	"strings"

	"fieldlab/internal/devices"
	"fieldlab/internal/formats"
	"fieldlab/sim/field"
)

// Exact is the device that evaluates a closed-form solution.
const Exact = "exact"

// Side is a way to get a scene's fields: a device at a precision, the exact solution, or a field from elsewhere.
type Side struct {
	Device    string // "auto", "cpu", "gpu", "gpu:N" or Exact; with Data, its name
	Precision field.Precision
	Data      *field.Field
}

// ParseSide reads "cpu/float64", "gpu:1/float32", "gpu", "exact", or the path of a field file, which it loads.
func ParseSide(text string) (Side, error) {
	if formats.IsField(text) {
		data, err := formats.ReadField(text)
		if err != nil {
			return Side{}, err
		}
		return Side{filepath.Base(text), data.Precision, data}, nil
	}
	name, precision, hasPrecision := strings.Cut(strings.TrimSpace(text), "/")
	if strings.EqualFold(name, Exact) && !hasPrecision {
		return Side{Device: Exact}, nil
	}
	var side Side
	var err error
	if side.Device, err = devices.Canonical(name); err != nil {
		return side, fmt.Errorf("%q is not a side: use cpu/float64, gpu/float32, gpu:1/float64, exact, or a file ending in %s",
			text, strings.Join(formats.Readable, ", "))
	}
	if hasPrecision {
		err = side.Precision.UnmarshalText([]byte(precision))
	}
	return side, err
}

// String returns the side as [ParseSide] reads it.
func (s Side) String() string {
	if !s.computes() {
		return s.Device
	}
	return s.Device + "/" + s.Precision.String()
}

func (s Side) computes() bool { return s.Data == nil && s.Device != Exact }

func (s Side) onGPU() bool { return s.computes() && strings.HasPrefix(s.Device, devices.GPU) }
