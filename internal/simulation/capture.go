package simulation

import (
	"context"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
)

// ringSamples is the resolution of the spectrum from which a frame's rings are gathered.
const ringSamples = 768

// Capture returns a frame of the simulation, compared with another if that is not nil. If measure is false,
// the frame has a report only if the picture needs one. The divisor is that of [Simulation.Shown].
func (s *Simulation) Capture(
	ctx context.Context, other *Simulation, v frame.Viewport, measure bool, divisor float64,
) (*frame.Frame, error) {
	still, err := s.CaptureStill(ctx, other, v, measure, divisor)
	if err != nil {
		return nil, err
	}
	return s.WithParticles(ctx, other, still, v)
}

// CaptureStill is Capture without the particles.
func (s *Simulation) CaptureStill(
	ctx context.Context, other *Simulation, v frame.Viewport, measure bool, divisor float64,
) (*frame.Frame, error) {
	f := &frame.Frame{
		Scene:    s.scene,
		Engine:   s.Engine,
		Step:     s.Step(),
		TimeStep: s.TimeStep(),
		Time:     s.Time(),
		Traces:   s.Traces(),
	}
	whole := v
	mirrored := frame.Parity(s.scene, s.scene.View.Field) != 0 && !s.scene.View.Spectrum
	if mirrored {
		v = v.Folded()
	}
	shown, err := s.captureField(ctx, f, v, divisor)
	if err != nil {
		return nil, err
	}
	if other != nil {
		f.Comparison, err = s.compareWith(ctx, other, shown, v, divisor)
		if err != nil {
			return nil, err
		}
	}
	if !s.scene.View.Spectrum {
		if err := s.annotate(ctx, f, measure); err != nil {
			return nil, err
		}
	}
	if mirrored && f.Bounds.Min.X == 0 { // which a field from a file need not
		f.Mirror(whole)
	}
	f.Warnings = s.warningsOf(f)
	return f, nil
}

func (s *Simulation) warningsOf(f *frame.Frame) []frame.Warning {
	if f.Report == nil {
		return s.Warnings()
	}
	return slices.Concat(s.Warnings(), f.Report.Warnings)
}

// captureField gives a frame what is read from the field that it shows, and returns that field.
func (s *Simulation) captureField(
	ctx context.Context, f *frame.Frame, v frame.Viewport, divisor float64,
) (sampled.Field, error) {
	quantity, err := s.quantity(ctx, s.scene.View.Field)
	if err != nil {
		return sampled.Field{}, err
	}
	f.Probes = quantity.ValuesAt(model.ProbePoints(s.scene))
	shown, err := s.shown(quantity, divisor)
	if err != nil {
		return sampled.Field{}, err
	}
	if err := memory.ReserveHost(shown.ViewBytes(v)); err != nil {
		return sampled.Field{}, err
	}
	f.Bounds = shown.Bounds()
	f.Interpolator = shown.Interpolator
	err = s.timed(&s.Timings.Transfer, func() error {
		f.Layer = shown.Layer(s.scene, v)
		if s.scene.View.Spectrum {
			f.Rings = new(shown.Overview(ringSamples).Rings())
		}
		return nil
	})
	for _, cut := range f.Cuts {
		f.Exact = append(f.Exact, field.Cut{From: cut.From, To: cut.To, Bend: cut.Bend})
	}
	return shown, err
}

func (s *Simulation) annotate(ctx context.Context, f *frame.Frame, measure bool) error {
	if measure && s.Engine.Solves() {
		report, err := s.Measure(ctx)
		if err != nil {
			return err
		}
		f.Report = &report
	}
	return s.timed(&s.Timings.Compute, func() error { return s.solver.Annotate(ctx, f) })
}

func (s *Simulation) compareWith(
	ctx context.Context, other *Simulation, shown sampled.Field, v frame.Viewport, divisor float64,
) (*frame.Comparison, error) {
	a, err := s.fetch(shown)
	if err != nil {
		return nil, err
	}
	b, err := other.Shown(ctx, divisor)
	if err != nil {
		return nil, err
	}
	difference, err := s.Subtract(other, a, b)
	if err != nil {
		return nil, err
	}
	if err := memory.ReserveHost(3 * shown.ViewBytes(v)); err != nil {
		return nil, err
	}
	whole := difference.Field
	difference.Field = nil
	b.Grid = whole.Grid
	if difference.Grids != nil {
		b.Grid = difference.Grids[1]
	}
	b.AxisUnit = whole.AxisUnit
	layerOf := func(f *field.Field) frame.Layer {
		onHost := sampled.OnHost(f)
		onHost.Parity = frame.Parity(s.scene, s.scene.View.Field)
		return onHost.Layer(s.scene, v)
	}
	c := &frame.Comparison{
		Difference: difference,
		Engine:     other.Engine,
		Other:      layerOf(b),
		Layer:      layerOf(whole),
	}
	c.Layer.Field = sampled.Peaks(whole, v)
	return c, nil
}
