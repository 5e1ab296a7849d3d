// Package stored presents a field from a file as a solver, so that it can be shown and compared like any result.
package stored

import (
	"context"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// file gives the same field at any time, and under any name. Its clock keeps it in step with what it is compared to.
type file struct {
	solver.Clock
	device   solver.Device
	data     *field.Field
	timeStep func(scene.Scene) float64
	spectrum bool
	array    backend.Array // a copy in the device's own layout, which a transform needs
}

// New returns the solver of a field. It is told the time step that each scene would have.
func New(d solver.Device, data *field.Field, timeStep func(scene.Scene) float64) solver.Solver {
	return &file{device: d, data: data, timeStep: timeStep}
}

func (f *file) Apply(_ context.Context, s scene.Scene) error {
	f.SetTimeStep(f.timeStep(s))
	f.spectrum = s.View.Spectrum
	return nil
}

func (f *file) Quantity(context.Context, string) (sampled.Field, error) {
	if !f.spectrum {
		return sampled.OnHost(f.data), nil
	}
	if f.array == nil {
		if err := memory.ReserveHost(8 * f.data.Len()); err != nil {
			return sampled.Field{}, err
		}
		f.array = f.device.NewArray(f.data.X.N, f.data.Y.N)
		f.array.Write(f.data.Values)
	}
	return sampled.New(*f.data, f.array), nil
}

func (*file) Measure(context.Context) (frame.Report, error) { return frame.Report{}, nil }
func (*file) Annotate(context.Context, *frame.Frame) error  { return nil }
func (*file) Warnings() []frame.Warning                     { return nil }
func (f *file) Free()                                       { f.array = nil }
