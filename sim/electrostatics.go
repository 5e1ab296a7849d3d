package sim

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// electrostatics computes each quantity when it is first asked for.
//
// The solvers are given the charge in each cell over ε, which is in volts, and work in cells.
// So float32 neither overflows nor underflows, whatever the size of the domain.
type electrostatics struct {
	sim     *Simulation
	scene   scene.Scene // only what the fields depend on
	grid    field.Grid
	charges *model.Charges
	draft   bool // whether a rough answer will do

	spectral backend.Spectral // for charges alone
	bodies   *bodies          // for conductors and dielectrics
	files    backend.Array    // the density files, in volts, or nil
	inFiles  filed

	arrays map[string]backend.Array
	fresh  map[string]bool
}

// filed is what the density files hold.
type filed struct {
	total, magnitude float64
	warnings         model.Warnings
}

func (e *electrostatics) free() {
	e.freeSolvers()
	for name := range e.arrays {
		e.drop(name)
	}
	e.dropFiles()
}

func (e *electrostatics) freeSolvers() {
	if e.spectral != nil {
		e.spectral.Free()
	}
	if e.bodies != nil {
		e.bodies.solver.Free()
	}
	e.spectral, e.bodies = nil, nil
}

func (e *electrostatics) drop(name string) {
	if a := e.arrays[name]; a != nil {
		a.Free()
	}
	delete(e.arrays, name)
	delete(e.fresh, name)
}

func (e *electrostatics) dropFiles() {
	if e.files != nil {
		e.files.Free()
	}
	e.files, e.inFiles = nil, filed{}
}

// sourcesOf returns a scene without what only looks at it.
func sourcesOf(s scene.Scene) scene.Scene {
	s.Title, s.Notes, s.View = "", "", scene.View{}
	s.Objects = slices.DeleteFunc(slices.Clone(s.Objects), func(o scene.Object) bool {
		return slices.Contains([]string{"probe", "cut", "ruler", "loop", "trace"}, o.Kind())
	})
	return s
}

func sameObjects[T scene.Object](a, b scene.Scene) bool {
	return slices.EqualFunc(scene.All[T](a), scene.All[T](b), func(x, y T) bool { return scene.SameObject(x, y) })
}

func (e *electrostatics) apply(_ context.Context, full scene.Scene) error {
	s, old := sourcesOf(full), e.scene
	e.charges = model.NewCharges(full)
	if s.Equal(old) && s.Folder == old.Folder {
		return nil
	}
	e.scene, e.grid, e.fresh = scene.Scene{}, s.Domain.Grid(), map[string]bool{} // until all has gone well
	if s.Domain != old.Domain {
		e.free()
		e.arrays = map[string]backend.Array{}
	}
	if err := e.prepareSolver(s, old); err != nil {
		return err
	}
	if e.files == nil || !sameObjects[*scene.DensityFile](s, old) || s.Permittivity != old.Permittivity || s.Folder != old.Folder {
		if err := e.loadFiles(s); err != nil {
			return err
		}
	}
	e.scene = s
	return nil
}

func (e *electrostatics) prepareSolver(s, old scene.Scene) error {
	d, array := e.sim.device, e.sim.arrayBytes(e.grid)
	if len(scene.All[scene.Shaped](s)) > 0 {
		if e.bodies == nil {
			e.freeSolvers()
			if err := memory.Reserve(d, backend.MultigridBytes*e.grid.Len()+array); err != nil {
				return err
			}
			e.bodies, old = newBodies(d, s.Domain), scene.Scene{}
		}
		if !sameObjects[scene.Shaped](s, old) {
			e.bodies.reshape(s)
		}
		return nil
	}
	if e.spectral != nil {
		return nil
	}
	e.freeSolvers()
	plan := model.SpectralPlan(s.Domain)
	if err := memory.Reserve(d, plan.Bytes(e.sim.Side.Precision.Bytes())+array); err != nil {
		return err
	}
	if s.Domain.Left == scene.Open {
		if err := memory.ReserveHost(8 * plan.X.Length * plan.Y.Length); err != nil {
			return err
		}
		plan.Green = backend.OpenGreen(plan.X.Length, plan.Y.Length, e.grid.X.Step)
	}
	e.spectral = d.NewSpectral(plan)
	return nil
}

func (e *electrostatics) loadFiles(s scene.Scene) error {
	if e.dropFiles(); len(scene.All[*scene.DensityFile](s)) == 0 {
		return nil
	}
	density, err := model.FileDensity(s, &e.inFiles.warnings)
	if err != nil {
		return err
	}
	area := e.grid.X.Step * e.grid.Y.Step
	e.inFiles.total, e.inFiles.magnitude = density.Integral(), floats.Norm(density.Values, 1)*area
	floats.Scale(area/s.Permittivity, density.Values)
	e.files = e.sim.device.NewArray(e.grid.X.N, e.grid.Y.N)
	e.files.Write(density.Values)
	return nil
}

func (e *electrostatics) quantity(ctx context.Context, name string) (sampled, error) {
	if !slices.Contains(scene.Quantities(scene.Electrostatics), name) {
		return sampled{}, e.sim.unknownQuantity(name)
	}
	if e.bodies != nil && e.bodies.rough && !e.draft {
		clear(e.fresh)
	}
	if e.arrays[name] == nil {
		if err := memory.Reserve(e.sim.device, e.sim.arrayBytes(e.grid)); err != nil {
			return sampled{}, err
		}
		e.arrays[name] = e.sim.device.NewArray(e.grid.X.N, e.grid.Y.N)
	}
	if !e.fresh[name] {
		if err := e.compute(ctx, e.arrays[name], name); err != nil {
			return sampled{}, err
		}
		e.fresh[name] = true
	}
	return e.sim.describe(name, e.grid, e.arrays[name]), nil
}

func (e *electrostatics) paintSource(dst backend.Array) {
	dst.Paint(e.files, e.charges.Blobs(1/e.scene.Permittivity))
}

func (e *electrostatics) compute(ctx context.Context, dst backend.Array, name string) error {
	h, applied := e.grid.X.Step, e.scene.AppliedField
	switch name {
	case scene.Density:
		e.paintSource(dst)
		dst.Subtract(dst, nil, e.scene.Permittivity/(h*h))
	case scene.Strength:
		ex, ey, err := e.field(ctx)
		if err != nil {
			return err
		}
		dst.Hypot(ex.array, ey.array)
	case scene.Potential:
		if e.paintSource(dst); e.bodies != nil {
			return e.bodies.solve(ctx, dst, e.scene, e.draft)
		}
		if e.spectral.Solve(dst, dst, backend.Value, 1); applied != (field.Point{}) {
			dst.Paint(dst, model.AppliedPotential(e.grid, applied))
		}
	default:
		axis, slope, uniform := 0, backend.SlopeX, applied.X
		if name == scene.FieldY {
			axis, slope, uniform = 1, backend.SlopeY, applied.Y
		}
		if e.bodies != nil {
			potential, err := e.quantity(ctx, scene.Potential)
			if err == nil {
				e.bodies.differentiate(dst, potential.array, axis)
			}
			return err
		}
		e.paintSource(dst)
		if e.spectral.Solve(dst, dst, slope, -1/h); uniform != 0 {
			dst.Paint(dst, []backend.Blob{model.Uniform(e.grid, uniform)})
		}
	}
	return nil
}

func (e *electrostatics) field(ctx context.Context) (ex, ey sampled, err error) {
	if ex, err = e.quantity(ctx, scene.FieldX); err == nil {
		ey, err = e.quantity(ctx, scene.FieldY)
	}
	return ex, ey, err
}

// netCharge returns the charge in the domain, or 0 if that is only rounding.
func (e *electrostatics) netCharge() float64 {
	total, magnitude := e.charges.Total+e.inFiles.total, e.charges.Magnitude+e.inFiles.magnitude
	for _, c := range scene.All[*scene.Conductor](e.scene) {
		if c.Floating {
			total, magnitude = total+c.Charge, magnitude+math.Abs(c.Charge)
		}
	}
	if math.Abs(total) <= 1e-9*magnitude {
		return 0
	}
	return total
}

// isolated reports whether nothing holds a potential.
func (e *electrostatics) isolated() bool {
	held := func(c *scene.Conductor) bool { return !c.Floating }
	return !model.HasGround(e.scene.Domain) && !slices.ContainsFunc(scene.All[*scene.Conductor](e.scene), held)
}

func (e *electrostatics) warnings() []string {
	var w model.Warnings
	if q := e.netCharge(); q != 0 && e.isolated() && e.scene.Domain.Left != scene.Open {
		w.Add("nothing in this box is grounded, so its net charge of %s is cancelled by a uniform neutralising background: "+
			"balance the charges, or use open or grounded sides", units.Format(q, "C/m", 3))
	}
	if e.bodies != nil {
		e.bodies.warn(&w, e.scene)
	}
	return slices.Concat(e.charges.Texts(), e.inFiles.warnings.Texts(), w.Texts())
}
