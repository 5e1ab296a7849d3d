package electrostatics

import (
	"context"
	"math"

	"fieldlab/internal/backend"
	"fieldlab/internal/exact"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/parallel"
	"fieldlab/internal/physics"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func checkExact(s scene.Scene) error {
	_, err := solutionOf(s)
	return err
}

// exactSolver evaluates the closed form of a scene.
type exactSolver struct {
	device   solver.Device
	scene    scene.Scene
	solution solution
	array    backend.Array
}

func (x *exactSolver) Apply(_ context.Context, s scene.Scene) error {
	x.scene = s
	x.array = nil
	var err error
	x.solution, err = solutionOf(s)
	return err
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
	valueAt := quantityOf(x.solution, name)
	parallel.For(grid.Y.N, func(j int) {
		for i := 0; i < grid.X.N && ctx.Err() == nil; i++ {
			f.Row(j)[i] = valueAt(grid.At(i, j))
		}
	})
	if err := ctx.Err(); err != nil {
		return sampled.Field{}, err
	}
	x.array.Write(f.Values)
	quantity := x.device.Describe(physics.Electrostatics, name, grid, x.array)
	quantity.Parity = parityOf(x.scene, name)
	return quantity, nil
}

func (x *exactSolver) Annotate(ctx context.Context, f *frame.Frame) error {
	return annotator{source: x, samples: overlaySamples, smooth: true}.annotate(ctx, f)
}

func (*exactSolver) Measure(context.Context) (frame.Report, error) { return frame.Report{}, nil }
func (*exactSolver) Warnings() []frame.Warning                     { return nil }
func (x *exactSolver) Free()                                       { x.array = nil }

func addExactCuts(f *frame.Frame) {
	if len(f.Cuts) == 0 {
		return
	}
	if found, err := solutionOf(f.Scene); err == nil {
		solver.SetExactCuts(f, quantityOf(found, f.Scene.View.Field))
	}
}

// quantityOf returns a quantity as a function of position.
func quantityOf(s solution, name string) func(field.Point) float64 {
	switch name {
	case scene.Potential:
		return s.Potential
	case scene.Density:
		return s.Density
	case scene.FieldX:
		return func(p field.Point) float64 { return s.Field(p).X }
	case scene.FieldY:
		return func(p field.Point) float64 { return s.Field(p).Y }
	}
	return func(p field.Point) float64 { return s.Field(p).Norm() }
}

// openSpace is Gaussian charges in a uniform field.
type openSpace struct {
	charges      []*scene.Charge
	permittivity float64
	applied      field.Point
}

func (o *openSpace) Potential(p field.Point) float64 {
	sum := -o.applied.Dot(p)
	for _, c := range o.charges {
		d := p.Sub(c.At)
		sum += c.Q / o.permittivity * exact.GaussianPotential(d.Dot(d), c.Sigma)
	}
	return sum
}

func (o *openSpace) Density(p field.Point) float64 {
	sum := 0.0
	for _, c := range o.charges {
		d := p.Sub(c.At)
		variance := c.Sigma * c.Sigma
		sum += c.Q / (2 * math.Pi * variance) * math.Exp(-d.Dot(d)/(2*variance))
	}
	return sum
}

func (o *openSpace) Field(p field.Point) field.Point {
	sum := o.applied
	for _, c := range o.charges {
		d := p.Sub(c.At)
		sum = sum.Add(d.Scale(c.Q / o.permittivity * exact.GaussianField(d.Dot(d), c.Sigma)))
	}
	return sum
}
