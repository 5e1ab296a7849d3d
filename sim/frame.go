package sim

import (
	"context"
	"image"
	"slices"

	"fieldlab/internal/cpu"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Frame is all that one picture of a simulation needs, at about the resolution of the picture. It is never changed.
type Frame struct {
	Scene    scene.Scene
	Side     Side
	Step     int
	Time     float64
	Warnings []string

	Layer                // the field that the scene's view selects
	Bounds  field.Box    // of that whole field
	Typical float64      // a peak for a colour range that holds steady, or 0
	Rings   *field.Rings // of a spectrum
	Exact   []field.Cut  // beside Cuts; without values where there is no exact solution
	Probes  []float64
	Traces  Traces

	// These cover the whole domain, and are there only if the view draws something from them.
	Potential, Ex, Ey *field.Field
	Report            *Report // nil if nothing in the picture needs it
	Comparison        *Comparison
}

// Layer is the visible part of a field, with the scene's cuts through all of it.
type Layer struct {
	Field *field.Field
	Range field.Range // of the whole field
	Cuts  []field.Cut
}

// Comparison sets a frame against a second side.
type Comparison struct {
	Difference       // without its whole Field
	Side       Side  // b
	Other      Layer // b
	Layer      Layer // a − b
}

// The resolutions from which field lines are traced: as a rule, and during a drag.
var overlayPixels, draftPixels = image.Pt(768, 768), image.Pt(384, 384)

// Capture returns a frame of the simulation, compared with another if that is not nil. If measure is false,
// the frame has a report only if the picture needs one. The divisor is that of [Simulation.Shown].
func (s *Simulation) Capture(ctx context.Context, other *Simulation, v Viewport, measure bool, divisor float64) (*Frame, error) {
	f := &Frame{Scene: s.scene, Side: s.Side, Step: s.step, Time: s.Time(), Traces: s.Traces()}
	view := s.scene.View
	if !view.Spectrum && s.Side.Data == nil {
		if err := s.captureOverlays(ctx, f, measure); err != nil {
			return nil, err
		}
	}
	q, err := s.sample(ctx, view.Field)
	if err == nil {
		f.Probes = q.at(probePoints(s.scene))
		q, err = s.transformed(q, divisor)
	}
	if err != nil {
		return nil, err
	}
	if f.Bounds, f.Warnings = q.Bounds(), s.Warnings(); f.Report != nil {
		f.Warnings = slices.Concat(f.Warnings, f.Report.Warnings)
	}
	err = s.timed(&s.Timings.Transfer, func() error {
		if f.Layer = q.layer(s.scene, v); view.Spectrum {
			f.Rings = new(q.view(Viewport{Pixels: overlayPixels}).Rings())
			return nil
		}
		for _, c := range f.Cuts {
			f.Exact = append(f.Exact, s.exactCut(c))
		}
		return nil
	})
	if s.tank != nil && !view.Spectrum && s.Side.Data == nil {
		displacement, velocity := s.tank.TypicalAmplitude()
		f.Typical = map[string]float64{scene.Displacement: displacement, scene.Velocity: velocity}[view.Field]
	}
	if err == nil && other != nil {
		f.Comparison, err = s.compare(ctx, q, other, v, divisor)
	}
	return f, err
}

func (q sampled) layer(s scene.Scene, v Viewport) Layer {
	l := Layer{Field: q.view(v), Range: q.span()}
	for _, c := range scene.All[*scene.Cut](s) {
		if !s.View.Spectrum {
			l.Cuts = append(l.Cuts, q.cut(c.From, c.To))
		}
	}
	return l
}

func (s *Simulation) captureOverlays(ctx context.Context, f *Frame, measure bool) error {
	view, traced := s.scene.View, len(scene.All[*scene.Trace](s.scene)) > 0
	if s.tank == nil && (view.FieldLines || view.Vectors || view.SurfaceCharge || traced) {
		pixels := overlayPixels
		if e, ok := s.solver.(*electrostatics); ok && e.draft {
			pixels = draftPixels
		}
		for name, into := range map[string]**field.Field{scene.Potential: &f.Potential, scene.FieldX: &f.Ex, scene.FieldY: &f.Ey} {
			q, err := s.sample(ctx, name)
			if err != nil {
				return err
			}
			*into = q.view(Viewport{Pixels: pixels})
		}
	}
	needed := s.tank == nil && (view.Forces || len(scene.All[*scene.Loop](s.scene)) > 0)
	if !measure && !needed || !s.Side.computes() {
		return nil
	}
	report, err := s.Measure(ctx)
	f.Report = &report
	return err
}

func (s *Simulation) compare(ctx context.Context, q sampled, other *Simulation, v Viewport, divisor float64) (*Comparison, error) {
	a, err := s.fetch(q)
	if err != nil {
		return nil, err
	}
	b, err := other.Shown(ctx, divisor)
	if err != nil {
		return nil, err
	}
	d, err := Compare(a, b, s.scene, s.step)
	if err != nil {
		return nil, err
	}
	b.Grid, b.AxisUnit = d.Field.Grid, d.Field.AxisUnit
	c := &Comparison{Difference: d, Side: other.Side, Other: onHost(b).layer(s.scene, v), Layer: onHost(d.Field).layer(s.scene, v)}
	c.Layer.Field, c.Field = peaks(d.Field, v), nil
	return c, nil
}

// onHost returns a field in the form of one on a device, without copying it.
func onHost(f *field.Field) sampled { return newSampled(*f, cpu.Wrap(f.Values, f.X.N)) }
