package sim

import (
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Exact is the device that evaluates a closed-form solution.
const Exact = simulation.Exact

// Side is an engine, which is named for its place in a comparison: a device at a precision, the exact solution,
// or a field from elsewhere.
type Side struct {
	Device    string // "auto", "cpu", "gpu", "gpu:N", "opencl", "opencl:N" or Exact; with Data, its name
	Precision field.Precision
	Data      *field.Field
}

// ParseSide reads "cpu/float64", "gpu:1/float32", "gpu", "exact", or the path of a field file, which it loads.
func ParseSide(text string) (Side, error) {
	engine, err := simulation.ParseEngine(text)
	return Side(engine), err
}

// String returns the side as [ParseSide] reads it.
func (s Side) String() string { return simulation.Engine(s).String() }

// CheckExact reports why a scene has no exact solution, if it has none.
func CheckExact(s scene.Scene) error { return simulation.CheckExact(s) }
