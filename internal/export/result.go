package export

import (
	"context"
	"io"
	"math"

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

	Remarks []string // warnings about the frames of the last animation

	line   *field.Cut     // as the solver reads it, right up to surfaces
	panels []*frame.Frame // once they have been computed
}

// Take captures a simulation, or its difference from another if that is not nil.
// If either has failed there is no result, and so nothing that could be saved.
func Take(ctx context.Context, a, b *simulation.Simulation, o Options, whole bool) (*Result, error) {
	captured, err := o.capture(ctx, a, b)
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
	if o.Cut != nil && b == nil && readsItself(captured) {
		line, err := a.Cut(ctx, o.Cut, o.Samples)
		if err != nil {
			return nil, err
		}
		r.line = &line
	}
	return r, nil
}

// capture returns a frame with enough samples for the picture.
func (o Options) capture(ctx context.Context, a, b *simulation.Simulation) (*frame.Frame, error) {
	const deepestZoom = 64
	pixels := o.Page.Pixels
	if o.Page.Fitted {
		pixels.Y = 2 * pixels.X
	}
	within := func(magnification float64) (*frame.Frame, error) {
		viewport := frame.Viewport{Pixels: pixels.Mul(int(min(magnification, deepestZoom)))}
		return a.Capture(ctx, b, viewport, false, o.Divisor)
	}
	if o.Crop == (field.Box{}) {
		return within(math.Exp2(math.Floor(o.Camera.Zoom)))
	}
	f, err := within(1)
	if err != nil {
		return nil, err
	}
	if err := o.CheckCrop(f.Bounds); err != nil {
		return nil, err
	}
	inPlane := a.Engine.Data == nil && !f.Scene.View.Spectrum
	if inPlane && f.Field.X.Step < 1.5*f.Scene.Domain.Grid().X.Step { // no sample was left out
		return f, nil
	}
	part, _ := render.Cropped(f.Bounds, o.Crop)
	return within(math.Ceil(max(f.Bounds.Size().X/part.Size().X, f.Bounds.Size().Y/part.Size().Y)))
}

// readsItself reports whether a solver reads a frame's field along a cut better than the samples alone allow.
func readsItself(f *frame.Frame) bool {
	s := f.Scene
	special := simulation.ShowsSteady(s) || !physics.GeometryOf(s.Geometry).Endless
	return f.Interpolator != nil || special && !s.View.Spectrum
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
	parity := 0.0
	if r.Frame.Half != nil {
		parity = frame.Parity(r.Frame.Scene, r.Frame.Scene.View.Field)
	}
	valueAt := func(p field.Point) float64 { return frame.AcrossAxis(parity, p, r.Field.Value) }
	return r.Cut.On(r.Field.Grid, r.Samples).Filled(valueAt)
}

// Drawing returns the picture that Save would write, once any panels have been taken.
func (r *Result) Drawing() render.Drawing {
	switch {
	case r.Cut != nil:
		return r.CutPlot(r.lineFrame())
	case r.Rings:
		return r.RingsPlot(r.Field, r.Field.Rings())
	case r.panels != nil:
		return r.inPanels(r.panels)
	}
	return r.Picture(r.Frame)
}

// lineFrame returns the frame with the cut that the options ask for, and no other.
func (r *Result) lineFrame() *frame.Frame {
	own := *r.Frame
	own.Layer = frame.Layer{Field: r.Field, Cuts: []field.Cut{r.Line()}}
	return &own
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
	if err := r.TakePanels(ctx); err != nil {
		return err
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
