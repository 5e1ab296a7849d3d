// Package electrostatics solves −∇·(ε∇φ) = ρ: by transforms for charges alone, and otherwise on a network.
//
// The back ends are given the charge in each cell over ε, which is in volts, and work in cells.
// So float32 neither overflows nor underflows, whatever the size of the domain.
package electrostatics

import (
	"context"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/poisson"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Methods is electrostatics.
var Methods = solver.Methods{
	New:        func(d solver.Device) solver.Solver { return &electrostatics{device: d} },
	NewExact:   func(d solver.Device) solver.Solver { return &exactSolver{device: d} },
	CheckExact: checkExact,
	TimeStep:   func(scene.Scene) float64 { return 0 },
	Tolerance:  toleranceOf,
	Work:       workOf,
	Rounding:   rounding,
}

// electrostatics computes each quantity when it is first asked for.
type electrostatics struct {
	device  solver.Device
	hints   solver.Hints
	scene   scene.Scene
	solved  scene.Scene // what the fields depend on, of the scene that the solvers are set up for
	grid    field.Grid
	charges *model.Charges
	files   densityFiles
	shapes  chargedShapes

	// Exactly one of these is there.
	spectral backend.Spectral // for Gaussians and density files alone, in a planar scene
	network  *network         // for all else

	arrays map[string]backend.Array // by quantity
	fresh  map[string]bool          // which of them are up to date
}

func (e *electrostatics) SetHints(h solver.Hints) { e.hints = h }

func (e *electrostatics) Free() {
	e.freeSolvers()
	for name := range e.arrays {
		e.drop(name)
	}
	e.files.free()
	e.shapes.free()
}

func (e *electrostatics) freeSolvers() {
	if e.spectral != nil {
		e.spectral.Free()
		e.spectral = nil
	}
	if e.network != nil {
		e.network.solver.Free()
		e.network = nil
	}
}

func (e *electrostatics) Apply(_ context.Context, s scene.Scene) error {
	s = model.WithAxis(s)
	e.scene = s
	e.charges = model.NewCharges(s)
	next, old := model.Causes(s), e.solved
	if next.Equal(old) && next.Folder == old.Folder {
		return nil
	}
	e.solved = scene.Scene{} // until all has gone well
	e.grid = next.Domain.Grid()
	e.fresh = map[string]bool{}
	if next.Domain != old.Domain {
		e.Free()
		e.arrays = map[string]backend.Array{}
	}
	if err := e.prepareSolver(next, old); err != nil {
		return err
	}
	if !sameFiles(next, old) {
		if err := e.files.load(e.device, next, e.network); err != nil {
			return err
		}
	}
	if err := e.spreadShapes(next, old); err != nil {
		return err
	}
	e.solved = next
	return nil
}

func sameFiles(a, b scene.Scene) bool {
	if hasDensityFormula(a) && !sameConductors(a, b) {
		return false
	}
	same := func(x, y *scene.DensityFile) bool { return *x == *y }
	return a.Domain == b.Domain && a.Permittivity == b.Permittivity && a.Folder == b.Folder &&
		slices.EqualFunc(scene.All[*scene.DensityFile](a), scene.All[*scene.DensityFile](b), same)
}

func (e *electrostatics) prepareSolver(next, old scene.Scene) error {
	if !needsNetwork(next) {
		return e.prepareSpectral(next.Domain)
	}
	materials := model.WithRole(next, physics.Material)
	reshaped := !slices.EqualFunc(materials, model.WithRole(old, physics.Material), scene.SameObject)
	if e.network == nil {
		e.freeSolvers()
		bytes := backend.MultigridBytes*e.grid.Len() + e.device.ArrayBytes(e.grid)
		geometry := model.Geometry(next)
		if err := memory.Grid.Reserve(e.device, bytes, geometry.OutsideBytes()); err != nil {
			return err
		}
		e.network = &network{solver: poisson.New(e.device, geometry)}
		reshaped = true
	}
	if reshaped {
		return e.network.reshape(next)
	}
	return nil
}

func (e *electrostatics) prepareSpectral(d scene.Domain) error {
	if e.spectral != nil {
		return nil
	}
	e.freeSolvers()
	plan := model.SpectralPlan(d)
	bytes := plan.Bytes(e.device.Precision.Bytes()) + e.device.ArrayBytes(e.grid)
	greenBytes := 0 // of the table that is computed on the host, and then copied
	if model.IsOpen(d) {
		greenBytes = 8 * plan.X.Length * plan.Y.Length
	}
	if err := memory.Grid.Reserve(e.device, bytes, greenBytes); err != nil {
		return err
	}
	if model.IsOpen(d) {
		plan.Green = backend.OpenGreen(plan.X.Length, plan.Y.Length, e.grid.X.Step)
	}
	e.spectral = e.device.NewSpectral(plan)
	return nil
}
