package electrostatics

import (
	"context"
	"errors"
	"math"

	"fieldlab/internal/backend"
	"fieldlab/internal/exact"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/parallel"
	"fieldlab/internal/physics"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func checkExact(s scene.Scene) error {
	if err := checkSolvable(s); err != nil {
		return err
	}
	if model.IsTurned(s) || !model.IsOpen(s.Domain) || len(scene.All[*scene.Charge](s)) != len(model.Causes(s).Objects) {
		return errors.New("electrostatics has an exact solution only in open space, " +
			"with nothing but charges and an applied field")
	}
	return nil
}

// exactSolver evaluates the closed form of Gaussian charges in open space.
type exactSolver struct {
	device solver.Device
	scene  scene.Scene
	array  backend.Array
}

func (x *exactSolver) Apply(_ context.Context, s scene.Scene) error {
	x.scene = s
	x.array = nil
	return checkExact(s)
}

func (x *exactSolver) Quantity(ctx context.Context, name string) (sampled.Field, error) {
	grid := x.scene.Domain.Grid()
	if x.array == nil {
		if err := memory.Reserve(x.device, x.device.ArrayBytes(grid)); err != nil {
			return sampled.Field{}, err
		}
		x.array = x.device.NewArray(grid.X.N, grid.Y.N)
	}
	if err := memory.ReserveHost(8 * grid.Len()); err != nil {
		return sampled.Field{}, err
	}
	f := field.New(grid)
	valueAt := closedForm(x.scene, name)
	parallel.For(grid.Y.N, func(j int) {
		for i := 0; i < grid.X.N && ctx.Err() == nil; i++ {
			f.Row(j)[i] = valueAt(grid.At(i, j))
		}
	})
	if err := ctx.Err(); err != nil {
		return sampled.Field{}, err
	}
	x.array.Write(f.Values)
	return x.device.Describe(physics.Electrostatics, name, grid, x.array), nil
}

func (x *exactSolver) Annotate(ctx context.Context, f *frame.Frame) error {
	return annotator{source: x, samples: overlaySamples, smooth: true}.annotate(ctx, f)
}

func (*exactSolver) Measure(context.Context) (frame.Report, error) { return frame.Report{}, nil }
func (*exactSolver) Warnings() []frame.Warning                     { return nil }
func (x *exactSolver) Free()                                       { x.array = nil }

func addExactCuts(f *frame.Frame) {
	if len(f.Cuts) > 0 && checkExact(f.Scene) == nil {
		solver.SetExactCuts(f, closedForm(f.Scene, f.Scene.View.Field))
	}
}

// closedForm returns a quantity as a function of position.
func closedForm(s scene.Scene, name string) func(field.Point) float64 {
	open := &openSpace{scene.All[*scene.Charge](s), s.Permittivity, s.AppliedField}
	switch name {
	case scene.Potential:
		return open.potential
	case scene.Density:
		return open.density
	case scene.FieldX:
		return func(p field.Point) float64 { return open.field(p).X }
	case scene.FieldY:
		return func(p field.Point) float64 { return open.field(p).Y }
	}
	return func(p field.Point) float64 { return open.field(p).Norm() }
}

// openSpace is Gaussian charges in a uniform field.
type openSpace struct {
	charges      []*scene.Charge
	permittivity float64
	applied      field.Point
}

func (o *openSpace) potential(p field.Point) float64 {
	sum := -o.applied.Dot(p)
	for _, c := range o.charges {
		d := p.Sub(c.At)
		sum += c.Q / o.permittivity * exact.GaussianPotential(d.Dot(d), c.Sigma)
	}
	return sum
}

func (o *openSpace) density(p field.Point) float64 {
	sum := 0.0
	for _, c := range o.charges {
		d := p.Sub(c.At)
		variance := c.Sigma * c.Sigma
		sum += c.Q / (2 * math.Pi * variance) * math.Exp(-d.Dot(d)/(2*variance))
	}
	return sum
}

func (o *openSpace) field(p field.Point) field.Point {
	sum := o.applied
	for _, c := range o.charges {
		d := p.Sub(c.At)
		sum = sum.Add(d.Scale(c.Q / o.permittivity * exact.GaussianField(d.Dot(d), c.Sigma)))
	}
	return sum
}
