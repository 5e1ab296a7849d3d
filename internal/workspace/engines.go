package workspace

import (
	"errors"

	"fieldlab/internal/backend"
	"fieldlab/internal/devices"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
)

// FindGPUs finds the devices. It asks in the background, since a driver can take a second to start.
func (r *Run) FindGPUs() {
	r.tasks.Background(func() func() {
		found, _ := devices.List() // the status says why there is no GPU
		return func() {
			r.Devices = found
			r.changes.Notify()
		}
	})
}

// Engines returns each device at each precision that it has.
func (r *Run) Engines() []simulation.Engine {
	var engines []simulation.Engine
	for _, d := range append([]devices.Info{{Device: devices.CPU, Float64: true}}, r.Devices...) {
		if d.Float64 {
			engines = append(engines, simulation.Engine{Device: d.Device, Precision: field.Float64})
		}
		engines = append(engines, simulation.Engine{Device: d.Device, Precision: field.Float32})
	}
	return engines
}

// OffersFloat32 reports whether only its precision keeps the scene from the device that is wanted.
func (r *Run) OffersFloat32() bool {
	lack, ok := errors.AsType[*backend.Float64Error](errors.Join(r.Status.Err, r.Status.WhyCPU))
	return ok && lack.Work == "" && r.settings.Engine.Precision == field.Float64
}

// UseFloat32 takes up that offer.
func (r *Run) UseFloat32() {
	r.settings.SetEngine(simulation.Engine{Device: r.settings.Engine.Device, Precision: field.Float32})
}
