package electrostatics

import (
	"cmp"
	"context"

	"fieldlab/internal/backend"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func (e *electrostatics) Quantity(ctx context.Context, name string) (sampled.Field, error) {
	if e.network != nil && e.network.isDraft && !e.hints.Draft {
		clear(e.fresh)
	}
	if e.arrays[name] == nil {
		if err := memory.Reserve(e.device, e.device.ArrayBytes(e.grid)); err != nil {
			return sampled.Field{}, err
		}
		e.arrays[name] = e.device.NewArray(e.grid.X.N, e.grid.Y.N)
	}
	if !e.fresh[name] {
		if err := e.compute(ctx, e.arrays[name], name); err != nil {
			return sampled.Field{}, err
		}
		e.fresh[name] = true
	}
	quantity := e.device.Describe(physics.Electrostatics, name, e.grid, e.arrays[name])
	quantity.Parity = parityOf(e.scene, name)
	if e.network != nil {
		e.network.readUpToSurfaces(&quantity, e.arrays[scene.Potential])
	}
	return quantity, nil
}

// parityOf returns the sign that a quantity takes across a scene's axis, or 0 if that has none.
func parityOf(s scene.Scene, name string) float64 {
	switch {
	case !model.IsTurned(s):
		return 0
	case name == scene.FieldX:
		return -1
	}
	return 1
}

// borrow calls use with a quantity. A large one that was not already there is dropped again,
// to keep the peak of memory low.
func (e *electrostatics) borrow(ctx context.Context, name string, use func(sampled.Field)) error {
	const large = 32 << 20
	if e.arrays[name] == nil && e.device.ArrayBytes(e.grid) > large && !e.hints.Repeated {
		defer e.drop(name)
	}
	quantity, err := e.Quantity(ctx, name)
	if err != nil {
		return err
	}
	use(quantity)
	return ctx.Err()
}

func (e *electrostatics) drop(name string) {
	if e.arrays[name] != nil {
		e.arrays[name].Free()
	}
	delete(e.arrays, name)
	delete(e.fresh, name)
}

func (e *electrostatics) compute(ctx context.Context, dst backend.Array, name string) error {
	switch name {
	case scene.Potential:
		return e.computePotential(ctx, dst)
	case scene.FieldX:
		return e.computeComponent(ctx, dst, 0)
	case scene.FieldY:
		return e.computeComponent(ctx, dst, 1)
	case scene.Strength:
		return computeStrength(ctx, e, dst)
	}
	h := e.grid.X.Step
	e.paintSource(dst)
	dst.Subtract(dst, nil, e.scene.Permittivity/(h*h))
	return nil
}

// paintSource sets an array to the charge in each cell, over ε.
func (e *electrostatics) paintSource(dst backend.Array) {
	dst.Paint(cmp.Or(e.shapes.array, e.files.array), e.charges.Blobs(1/e.scene.Permittivity))
}

func (e *electrostatics) computePotential(ctx context.Context, dst backend.Array) error {
	e.paintSource(dst)
	if e.network != nil {
		return e.network.solve(ctx, dst, e.scene, e.onMetal(), e.hints.Draft)
	}
	e.spectral.Solve(dst, dst, backend.Value, 1)
	if e.scene.AppliedField != (field.Point{}) {
		dst.Paint(dst, model.AppliedPotential(e.grid, e.scene.AppliedField))
	}
	return nil
}

// computeComponent sets an array to E along x (axis 0) or y (axis 1).
func (e *electrostatics) computeComponent(ctx context.Context, dst backend.Array, axis int) error {
	if e.network != nil {
		potential, err := e.Quantity(ctx, scene.Potential)
		if err != nil {
			return err
		}
		e.network.differentiate(dst, potential.Array, axis)
		return nil
	}
	slope := [2]backend.Derivative{backend.SlopeX, backend.SlopeY}[axis]
	applied := [2]float64{e.scene.AppliedField.X, e.scene.AppliedField.Y}[axis]
	e.paintSource(dst)
	e.spectral.Solve(dst, dst, slope, -1/e.grid.X.Step)
	if applied != 0 {
		dst.Paint(dst, []backend.Blob{model.Uniform(e.grid, applied)})
	}
	return nil
}

func computeStrength(ctx context.Context, source solver.Solver, dst backend.Array) error {
	ex, err := source.Quantity(ctx, scene.FieldX)
	if err != nil {
		return err
	}
	ey, err := source.Quantity(ctx, scene.FieldY)
	if err != nil {
		return err
	}
	dst.Hypot(ex.Array, ey.Array)
	return nil
}
