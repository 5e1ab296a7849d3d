package membrane

import (
	"context"
	"errors"
	"math"

	"fieldlab/internal/backend"
	"fieldlab/internal/exact"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func checkExact(s scene.Scene) error {
	fixed := s.Domain == s.Domain.WithSides(scene.Fixed)
	if !fixed || len(scene.All[*scene.Mode](s)) != len(model.Causes(s).Objects) {
		return errors.New("a membrane has an exact solution only if its sides are fixed and it holds nothing but modes")
	}
	return nil
}

// isInstant reports whether a quantity is that of one moment.
func isInstant(name string) bool { return name == scene.Displacement || name == scene.Velocity }

// exactSolver evaluates the closed form of a rectangle's modes.
type exactSolver struct {
	solver.Clock
	device solver.Device
	model  *model.Membrane
	array  backend.Array
}

func (x *exactSolver) Apply(_ context.Context, s scene.Scene) error {
	x.model = model.NewMembrane(s)
	x.SetTimeStep(x.model.DT)
	x.array = nil
	return checkExact(s)
}

func (x *exactSolver) Quantity(_ context.Context, name string) (sampled.Field, error) {
	if !isInstant(name) {
		return sampled.Field{}, errors.New("the exact side gives the displacement and the velocity only")
	}
	s, grid := x.model.Scene, x.model.Grid
	if x.array == nil {
		if err := memory.Reserve(x.device, x.device.ArrayBytes(grid)); err != nil {
			return sampled.Field{}, err
		}
		x.array = x.device.NewArray(grid.X.N, grid.Y.N)
	}
	var blobs []backend.Blob
	for _, mode := range scene.All[*scene.Mode](s) {
		blobs = append(blobs, x.model.ModeShape(mode, antinode(&s, mode, x.Time(), name)))
	}
	x.array.Paint(nil, blobs)
	return x.device.Describe(physics.Membrane, name, grid, x.array), nil
}

func (x *exactSolver) Annotate(_ context.Context, f *frame.Frame) error {
	annotate(f, x.model)
	return nil
}

func (*exactSolver) Measure(context.Context) (frame.Report, error) { return frame.Report{}, nil }
func (*exactSolver) Warnings() []frame.Warning                     { return nil }
func (x *exactSolver) Free()                                       { x.array = nil }

// antinode returns the displacement or the velocity where a mode is largest.
func antinode(s *scene.Scene, mode *scene.Mode, time float64, name string) float64 {
	size := s.Domain.Grid().Bounds().Size()
	omega := math.Pi * s.Speed * math.Hypot(float64(mode.M)/size.X, float64(mode.N)/size.Y)
	u, v := exact.Oscillation(omega, s.Damping, time)
	if name == scene.Velocity {
		return mode.Amplitude * v
	}
	return mode.Amplitude * u
}

func addExactCuts(f *frame.Frame) {
	name := f.Scene.View.Field
	if len(f.Cuts) == 0 || !isInstant(name) || checkExact(f.Scene) != nil {
		return
	}
	box := f.Scene.Domain.Grid().Bounds()
	modes := scene.All[*scene.Mode](f.Scene)
	solver.SetExactCuts(f, func(p field.Point) float64 {
		p = p.Sub(box.Min)
		sum := 0.0
		for _, mode := range modes {
			kx := math.Pi * float64(mode.M) / box.Size().X
			ky := math.Pi * float64(mode.N) / box.Size().Y
			sum += antinode(&f.Scene, mode, f.Time, name) * math.Sin(kx*p.X) * math.Sin(ky*p.Y)
		}
		return sum
	})
}
