package electrostatics

import (
	"context"

	"fieldlab/internal/fieldlines"
	"fieldlab/internal/frame"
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
	samples := overlaySamples
	if e.hints.Draft {
		samples = draftSamples
	}
	if err := annotate(ctx, f, e, samples); err != nil {
		return err
	}
	drawsReadings := f.Scene.View.Forces || len(scene.All[*scene.Loop](f.Scene)) > 0
	if !drawsReadings || f.Report != nil {
		return nil
	}
	report, err := e.Measure(ctx)
	f.Report = &report
	return err
}

// annotate adds the exact solution beside the cuts, and what the view draws from φ and E.
func annotate(ctx context.Context, f *frame.Frame, source solver.Solver, samples int) error {
	addExactCuts(f)
	view := f.Scene.View
	traced := len(scene.All[*scene.Trace](f.Scene)) > 0
	if !view.FieldLines && !view.Vectors && !view.SurfaceCharge && !traced {
		return nil
	}
	var overviews [3]*field.Field
	for k, name := range []string{scene.Potential, scene.FieldX, scene.FieldY} {
		quantity, err := source.Quantity(ctx, name)
		if err != nil {
			return err
		}
		overviews[k] = quantity.Overview(samples)
	}
	f.Potential, f.Ex, f.Ey = overviews[0], overviews[1], overviews[2]
	f.Curves = fieldlines.Trace(f.Scene, f.Potential, f.Ex, f.Ey)
	return nil
}
