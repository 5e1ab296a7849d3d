package export

import (
	"context"
	"io"

	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/physics"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
)

// Result is what has been taken from a simulation. It no longer depends on it.
type Result struct {
	Options
	Frame *frame.Frame
	Field *field.Field // all of it, or of a − b; nil unless it was asked for

	line *field.Cut // as the solver reads it, right up to surfaces
}

// Take captures a simulation, or its difference from another if that is not nil.
// If either has failed there is no result, and so nothing that could be saved.
func Take(ctx context.Context, a, b *simulation.Simulation, o Options, whole bool) (*Result, error) {
	const deepestZoom = 6 // in doublings
	magnification := 1 << int(min(o.Camera.Zoom, deepestZoom))
	viewport := frame.Viewport{Pixels: o.Page.Pixels.Mul(magnification)}
	captured, err := a.Capture(ctx, b, viewport, false, o.Divisor)
	if err != nil {
		return nil, err
	}
	r := &Result{Options: o, Frame: captured}
	if !whole {
		return r, nil
	}
	r.Field, err = wholeField(ctx, a, b, o.Divisor)
	if err != nil {
		return nil, err
	}
	s := captured.Scene
	beyondSamples := captured.Interpolator != nil || !physics.GeometryOf(s.Geometry).Endless && !s.View.Spectrum
	if o.Cut != nil && b == nil && beyondSamples {
		line, err := a.Cut(ctx, o.Cut.From, o.Cut.To, o.Samples)
		if err != nil {
			return nil, err
		}
		r.line = &line
	}
	return r, nil
}

// wholeField returns every sample of a or, if b is not nil, of a − b.
func wholeField(ctx context.Context, a, b *simulation.Simulation, divisor float64) (*field.Field, error) {
	first, err := shown(ctx, a, divisor)
	if err != nil || b == nil {
		return first, err
	}
	second, err := shown(ctx, b, divisor)
	if err != nil {
		return nil, err
	}
	difference, err := a.Subtract(b, first, second)
	return difference.Field, err
}

// shown is [simulation.Simulation.Shown], but makes no copy of a field from a file.
func shown(ctx context.Context, run *simulation.Simulation, divisor float64) (*field.Field, error) {
	if run.Engine.Data != nil && !run.Scene().View.Spectrum {
		return run.Engine.Data, nil
	}
	return run.Shown(ctx, divisor)
}

// Line returns the cut that the options ask for.
func (r *Result) Line() field.Cut {
	if r.line != nil {
		return *r.line
	}
	return r.Field.Cut(r.Cut.From, r.Cut.To, r.Samples)
}

// Drawing returns the picture that Save would write.
func (r *Result) Drawing() render.Drawing {
	switch {
	case r.Cut != nil:
		return r.cutChart()
	case r.Rings:
		return render.RingsChart(r.Field, r.Field.Rings())
	}
	return r.Figure(r.Frame)
}

func (r *Result) cutChart() render.Drawing {
	layer := frame.Layer{Field: r.Field, Cuts: []field.Cut{r.Line()}}
	chart := render.CutChart(&frame.Frame{Layer: layer}, false)
	chart.Title = render.Heading(r.Frame)
	chart.Series[0].Name = ""
	chart.WhenEmpty = "The cut lies outside the field"
	return chart
}

// Save writes the result, in the format that the path's extension names. That must not be an animation.
func (r *Result) Save(ctx context.Context, path string) error {
	switch {
	case hasExtension(path, render.Pictures):
		return r.savePicture(ctx, path)
	case r.Cut != nil:
		return SaveTable(ctx, path, formats.CutTable(r.Line()))
	case r.Rings:
		return SaveTable(ctx, path, ringsTable(r.Field.Rings()))
	}
	return formats.Write(ctx, path, func(w io.Writer) error {
		return formats.WriteField(w, formats.Extension(path), r.Field)
	})
}

func (r *Result) savePicture(ctx context.Context, path string) error {
	if r.Bare && !r.isCurve() {
		return r.saveBare(ctx, path)
	}
	sceneText := "" // a field from a file has no scene to carry
	if r.Frame.Engine.Data == nil {
		sceneText = document.TextFor(r.Frame.Scene, path)
	}
	return r.Page.Save(ctx, path, r.Drawing(), sceneText)
}

func (r *Result) saveBare(ctx context.Context, path string) error {
	const perSample = 4 + 4 // its place on the colour scale, and its pixel
	if err := memory.ReserveHost(perSample * r.Field.Len()); err != nil {
		return err
	}
	scale := render.NewScale(r.Frame.Scene.View, r.Field, field.RangeOf(r.Field.Values), 0, r.Page.Dark)
	return formats.Write(ctx, path, func(w io.Writer) error {
		return formats.WritePNG(w, render.Bare(r.Field, scale), 0, "")
	})
}

func ringsTable(rings field.Rings) formats.Table {
	wavenumbers := make([]float64, len(rings.Sums))
	for k := range wavenumbers {
		wavenumbers[k] = float64(k) * rings.Step
	}
	return formats.Table{
		Names:   []string{"k", "mean", "sum"},
		Columns: [][]float64{wavenumbers, rings.Means, rings.Sums},
	}
}

// SaveTable writes columns of numbers.
func SaveTable(ctx context.Context, path string, t formats.Table) error {
	return formats.Write(ctx, path, func(w io.Writer) error { return t.Write(w, formats.Extension(path)) })
}
