package frame

import "fieldlab/sim/field"

// Exact is the device that evaluates a closed-form solution.
const Exact = "exact"

// Engine is what gives a scene's fields: a device at a precision, the exact solution, or a field from a file.
type Engine struct {
	Device    string // "auto", "cpu", "gpu", "gpu:N", "opencl", "opencl:N" or Exact; with Data, its name
	Precision field.Precision
	Data      *field.Field
}

// Solves reports whether the engine is a device, which solves the scene's equation.
func (e Engine) Solves() bool { return e.Data == nil && e.Device != Exact }

// String returns the engine as it is typed on the command line.
func (e Engine) String() string {
	if !e.Solves() {
		return e.Device
	}
	return e.Device + "/" + e.Precision.String()
}
