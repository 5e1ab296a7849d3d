package electrostatics

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// densitySamples is the resolution at which the charge inside a loop is integrated.
const densitySamples = 1024

func (e *electrostatics) Measure(ctx context.Context) (frame.Report, error) {
	probes := model.ProbePoints(e.scene)
	loops := gaussLoops(e.scene)
	r := frame.Report{
		Forces:        make([]field.Point, len(scene.All[*scene.Charge](e.scene))),
		ChargedForces: make([]field.Point, len(e.shapes.spreads)),
		Probes:        make([]frame.ProbeReading, len(probes)),
		Loops:         make([]frame.LoopReading, len(loops)),
	}
	potential, err := e.Quantity(ctx, scene.Potential)
	if err != nil {
		return frame.Report{}, err
	}
	for k, v := range potential.ValuesAt(probes) {
		r.Probes[k].Potential = v
	}
	if err := e.measureConductors(ctx, &r, potential.Array); err != nil {
		return frame.Report{}, err
	}
	r.Energy, err = e.energy(potential)
	if err != nil {
		return frame.Report{}, err
	}
	r.EnergyNote = e.energyNote()
	r.Noise = e.noise(potential, r.Conductors)
	if err := e.measureField(ctx, &r, loops); err != nil {
		return frame.Report{}, err
	}
	if err := e.measureEnclosed(ctx, &r, loops); err != nil {
		return frame.Report{}, err
	}
	return r, nil
}

// energy returns half of charge times potential, summed over all free charge.
func (e *electrostatics) energy(potential sampled.Field) (float64, error) {
	permittivity := e.scene.Permittivity
	energy := floats.Sum(potential.Array.Project(e.charges.Weights())) / 2
	energy += e.shapes.energy(potential.Array, permittivity)
	if e.files.array != nil {
		if err := memory.ReserveHost(2 * 8 * potential.Len()); err != nil {
			return 0, err
		}
		product := potential.Whole()
		floats.Mul(product.Values, e.files.array.Read(potential.Region, 1))
		energy += integral(e.scene, product) * permittivity / (2 * e.grid.X.Step * e.grid.Y.Step)
	}
	if e.network != nil {
		for _, c := range e.network.result.Conductors[:e.network.circuit.Ground] {
			energy += c.Potential * c.Charge * e.network.unit(permittivity) / 2
		}
		for k, charge := range e.files.onMetal {
			energy += e.network.result.Conductors[k].Potential * charge / 2
		}
		energy += e.network.result.UnevenEnergy * e.network.unit(permittivity)
	}
	return energy, nil
}

const appliedEnergyNote = "half of charge times potential, which leaves out the energy of the applied field"

func (e *electrostatics) energyNote() string {
	switch {
	case e.scene.AppliedField != (field.Point{}):
		return appliedEnergyNote
	case model.IsOpen(e.scene.Domain) && e.isolated() && e.netCharge() != 0:
		return "relative to 1 m: the field of a net line charge holds infinite energy, " +
			"so this counts the potential at 1 m as zero"
	}
	return ""
}

// measureField adds the readings that come from E, one component at a time.
func (e *electrostatics) measureField(ctx context.Context, r *frame.Report, loops []gaussLoop) error {
	probes := model.ProbePoints(e.scene)
	if len(r.Forces)+len(r.ChargedForces)+len(probes)+len(loops) == 0 {
		return nil
	}
	relative := func(field.Point) float64 { return 1 }
	if e.network != nil {
		relative = e.network.circuit.RelativeAt
	}
	for axis, name := range []string{scene.FieldX, scene.FieldY} {
		unit := [2]field.Point{{X: 1}, {Y: 1}}[axis]
		err := e.borrow(ctx, name, func(component sampled.Field) {
			if axis == 1 || !model.IsTurned(e.scene) { // the pulls away from an axis cancel
				addAlong(r.Forces, unit, component.Array.Project(e.charges.Weights()))
				addAlong(r.ChargedForces, unit, e.shapes.integrals(component.Array))
			}
			for k, v := range component.ValuesAt(probes) {
				r.Probes[k].Field = r.Probes[k].Field.Add(unit.Scale(v))
			}
			for k := 0; k < len(loops) && ctx.Err() == nil; k++ {
				r.Loops[k].Flux += e.scene.Permittivity * loops[k].flux(component, axis, relative)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func addAlong(vectors []field.Point, unit field.Point, lengths []float64) {
	for k, length := range lengths {
		vectors[k] = vectors[k].Add(unit.Scale(length))
	}
}

// integral returns that of a field over the space that a scene's domain stands for.
func integral(s scene.Scene, f *field.Field) float64 {
	if !model.IsTurned(s) {
		return f.Integral()
	}
	return sampled.OnHost(f).Array.Project([]backend.Blob{model.Volumes(s)})[0] * f.X.Step * f.Y.Step
}

func (e *electrostatics) measureEnclosed(ctx context.Context, r *frame.Report, loops []gaussLoop) error {
	if len(loops) == 0 {
		return nil
	}
	r.Warnings = append(r.Warnings, loopWarnings(e.scene, loops)...)
	return e.borrow(ctx, scene.Density, func(density sampled.Field) {
		samples := density.Overview(densitySamples)
		surfaces := conductorSurfaces(e.scene)
		for k, loop := range loops {
			r.Loops[k].Enclosed = loop.spaceCharge(samples) + loop.surfaceCharge(surfaces, r.Conductors)
		}
	})
}
