package sim

import (
	"context"
	"image"

	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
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

// Viewport is the part of the plane that is looked at, and how many pixels it fills. An empty box means everything.
type Viewport struct {
	Box    field.Box
	Pixels image.Point
}

// Comparison sets a frame against a second side.
type Comparison struct {
	Difference       // without its whole Field
	Side       Side  // b
	Other      Layer // b
	Layer      Layer // a − b
}

// Capture returns a frame of the simulation, compared with another if that is not nil. If measure is false,
// the frame has a report only if the picture needs one. The divisor is that of [Simulation.Shown].
//
// Deprecated: frames serve Fieldlab's own renderer, and gain nothing new here.
// Use [Simulation.Shown], [Simulation.Measure] and [Compare].
func (s *Simulation) Capture(
	ctx context.Context, other *Simulation, v Viewport, measure bool, divisor float64,
) (*Frame, error) {
	defer s.timing()()
	var otherRun *simulation.Simulation
	if other != nil {
		defer other.timing()()
		otherRun = other.run
	}
	f, err := s.run.Capture(ctx, otherRun, frame.Viewport(v), measure, divisor)
	return frameOf(f), errorOf(err)
}

func frameOf(f *frame.Frame) *Frame {
	if f == nil {
		return nil
	}
	public := &Frame{
		Scene:     f.Scene,
		Side:      Side(f.Engine),
		Step:      f.Step,
		Time:      f.Time,
		Warnings:  frame.Texts(f.Warnings),
		Layer:     Layer(f.Layer),
		Bounds:    f.Bounds,
		Typical:   f.Typical,
		Rings:     f.Rings,
		Exact:     f.Exact,
		Probes:    f.Probes,
		Traces:    Traces(f.Traces),
		Potential: f.Potential,
		Ex:        f.Ex,
		Ey:        f.Ey,
	}
	if f.Report != nil {
		public.Report = new(reportOf(*f.Report))
	}
	if c := f.Comparison; c != nil {
		public.Comparison = &Comparison{
			Difference: differenceOf(c.Difference),
			Side:       Side(c.Engine),
			Other:      Layer(c.Other),
			Layer:      Layer(c.Layer),
		}
	}
	return public
}
