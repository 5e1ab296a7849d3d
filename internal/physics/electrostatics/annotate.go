package electrostatics

import (
	"cmp"
	"context"
	"math"
	"slices"

	"fieldlab/internal/fieldlines"
	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/physics/solver"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// The resolutions from which field lines are traced: as a rule, and during a drag.
const (
	overlaySamples = 768
	draftSamples   = 384
)

func (e *electrostatics) Annotate(ctx context.Context, f *frame.Frame) error {
	a := annotator{source: e, samples: overlaySamples, smooth: e.network == nil}
	if e.hints.Draft {
		a.samples = draftSamples
	}
	if f.Scene.View.FieldLines && e.files.array != nil {
		density := e.device.Describe(physics.Electrostatics, scene.Density, e.grid, e.files.array)
		density.Parity = parityOf(e.scene, scene.Density)
		a.density = density.Overview(a.samples)
	}
	if e.network != nil {
		potential, err := e.Quantity(ctx, scene.Potential)
		if err != nil {
			return err
		}
		if parts[f.Scene.View.Field] != nil {
			e.network.continueIntoMetal(f.Field)
		}
		a.noise = e.noise(potential, nil)
		if e.network.isDraft {
			a.noise.Potential = draftTolerance * potential.Range().Peak()
			a.noise.Field = a.noise.Potential / e.grid.Bounds().Size().X
		}
	}
	if err := a.annotate(ctx, f); err != nil {
		return err
	}
	return addDrawnReadings(ctx, f, e)
}

// addDrawnReadings gives a frame a report, if its picture shows any readings.
func addDrawnReadings(ctx context.Context, f *frame.Frame, source solver.Solver) error {
	drawsReadings := f.Scene.View.Forces || len(scene.All[*scene.Loop](f.Scene)) > 0
	if !drawsReadings || f.Report != nil {
		return nil
	}
	report, err := source.Measure(ctx)
	f.Report = &report
	return err
}

// annotator adds the exact solution beside the cuts, and what the view draws from φ and E.
type annotator struct {
	source  solver.Solver
	samples int
	smooth  bool // whether the potential is, for want of any surface
	noise   frame.Noise
	density *field.Field // that of the formulas and files, in which field lines start; or nil
}

func (a annotator) annotate(ctx context.Context, f *frame.Frame) error {
	addExactCuts(f)
	if f.Scene.View.Field == scene.Potential {
		f.Noise = a.noise.Potential
	} else if f.Scene.View.Field != scene.Density {
		f.Noise = a.noise.Field
	}
	if err := a.trace(ctx, f); err != nil {
		return err
	}
	return a.readProbes(ctx, f)
}

func (a annotator) trace(ctx context.Context, f *frame.Frame) error {
	view := f.Scene.View
	traced := len(scene.All[*scene.Trace](f.Scene)) > 0
	if !view.FieldLines && !view.Vectors && !view.SurfaceCharge && !traced {
		return nil
	}
	var overviews [3]*field.Field
	for k, name := range []string{scene.Potential, scene.FieldX, scene.FieldY} {
		quantity, err := a.source.Quantity(ctx, name)
		if err != nil {
			return err
		}
		overviews[k] = quantity.Overview(a.samples)
	}
	f.Potential, f.Ex, f.Ey = overviews[0], overviews[1], overviews[2]
	f.Curves = fieldlines.TraceFrom(a.density, f.Scene, f.Potential, f.Ex, f.Ey, a.noise.Field)
	return nil
}

// readProbes adds the field at each probe.
func (a annotator) readProbes(ctx context.Context, f *frame.Frame) error {
	probes := model.ProbePoints(f.Scene)
	if len(probes) == 0 {
		return nil
	}
	potential, err := a.source.Quantity(ctx, scene.Potential)
	if err != nil {
		return err
	}
	volts := potential.Range()
	f.Curves.MeanField = (volts.Max - volts.Min) / potential.Bounds().Size().Norm()
	f.Curves.Feeble = max(f.Curves.Feeble, a.noise.Field)
	var components [2][]float64
	for axis, name := range []string{scene.FieldX, scene.FieldY} {
		if a.smooth { // which spares two solves
			components[axis] = descents(potential.ValuesAt, potential.Grid, probes, axis)
			continue
		}
		component, err := a.source.Quantity(ctx, name)
		if err != nil {
			return err
		}
		components[axis] = component.ValuesAt(probes)
	}
	for k, at := range probes {
		probe := frame.ProbeField{At: at, Field: field.Point{X: components[0][k], Y: components[1][k]}}
		if f.Scene.View.Superposition {
			probe.Parts = partsAt(f.Scene, at, probe.Field)
		}
		f.Curves.Probes = append(f.Curves.Probes, probe)
	}
	return nil
}

// descents returns −∂φ/∂x (axis 0) or −∂φ/∂y (axis 1) at some points, over one cell. Outside the grid it is NaN.
func descents(potential func([]field.Point) []float64, g field.Grid, points []field.Point, axis int) []float64 {
	half := [2]field.Point{{X: g.X.Step / 2}, {Y: g.Y.Step / 2}}[axis]
	var ends []field.Point
	for _, p := range points {
		ends = append(ends, p.Sub(half), p, p.Add(half))
	}
	values := potential(ends)
	slopes := make([]float64, len(points))
	for k := range points {
		before, here, after := values[3*k], values[3*k+1], values[3*k+2]
		switch {
		case math.IsNaN(before):
			slopes[k] = (here - after) / half.Norm()
		case math.IsNaN(after):
			slopes[k] = (before - here) / half.Norm()
		default:
			slopes[k] = (before - after) / (2 * half.Norm())
		}
	}
	return slopes
}

// partsAt splits a field into those that the strongest charges would have alone in empty space, and the rest.
func partsAt(s scene.Scene, at, total field.Point) []frame.FieldPart {
	charges := scene.All[*scene.Charge](s)
	parts := make([]frame.FieldPart, len(charges))
	for k, c := range charges {
		var alone solution = &openSpace{charges: charges[k : k+1], permittivity: s.Permittivity}
		if model.IsTurned(s) {
			alone = sweptOf(c, s.Permittivity)
		}
		parts[k] = frame.FieldPart{Field: alone.Field(at), Charge: c.Q}
	}
	return strongestParts(parts, total)
}

// strongestParts returns the largest few parts of a field, and what is left of it as one more.
func strongestParts(parts []frame.FieldPart, total field.Point) []frame.FieldPart {
	const most = 24
	slices.SortStableFunc(parts, func(a, b frame.FieldPart) int { return cmp.Compare(b.Field.Norm(), a.Field.Norm()) })
	parts = parts[:min(len(parts), most)]
	rest := total
	for _, part := range parts {
		rest = rest.Sub(part.Field)
	}
	if len(parts) == 0 || rest.Norm() < parts[0].Field.Norm()/100 { // the grid's error is no part
		return parts
	}
	return append(slices.Clone(parts), frame.FieldPart{Field: rest})
}
