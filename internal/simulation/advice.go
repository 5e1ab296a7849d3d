package simulation

import (
	"errors"
	"fmt"
	"math"

	"fieldlab/internal/backend"
	"fieldlab/internal/devices"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// manyTimes is the least gain in speed that is worth half of the digits.
const manyTimes = 4

// Suits reports whether "auto", which chose this simulation's device, would choose the same for another scene.
func (s *Simulation) Suits(next scene.Scene) bool {
	work := WorkOf(next)
	if work == WorkOf(s.scene) {
		return true
	}
	if slower, ok := errors.AsType[*devices.SlowerError](s.WhyCPU); ok {
		return devices.Slowness(slower.Device, s.Engine.Precision, work) != nil
	}
	if _, ok := errors.AsType[*backend.Float64Error](s.WhyCPU); ok {
		return false // at least the reason changes
	}
	return s.WhyCPU != nil || devices.Slowness(s.Engine.Device, s.Engine.Precision, work) == nil
}

// Float32Advice says so if float32 would be many times faster, on the GPU that is used or has been passed over.
func (s *Simulation) Float32Advice() string {
	gpu := s.Engine.Device
	if slower, ok := errors.AsType[*devices.SlowerError](s.WhyCPU); ok {
		gpu = slower.Device
	}
	if s.Engine.Precision != field.Float64 || !s.Engine.Solves() || !devices.IsAccelerator(gpu) {
		return ""
	}
	gain := devices.Float32Gain(gpu, s.Engine.Device, WorkOf(s.scene))
	if gain < manyTimes {
		return ""
	}
	unit := math.Pow(10, math.Floor(math.Log10(gain))) // since one digit is all that is known
	return fmt.Sprintf("in float32, the GPU would solve this about %.0f times as fast", unit*math.Round(gain/unit))
}
