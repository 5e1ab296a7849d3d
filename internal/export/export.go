// Package export writes results to files. The window and the command line share it.
package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Options says what is exported, and how.
type Options struct {
	Page     render.Page
	Bare     bool // a PNG of one pixel for each sample
	CutBelow bool // a figure has the scene's cuts below it
	Steady   bool // a wave has the colour range that it has in the window
	Compare  render.Layout
	Camera   render.Camera

	Cut     *scene.Cut // to export in the field's place
	Samples int        // of that cut, or 0
	Rings   bool       // export a spectrum's radial average in its place
	Divisor float64

	Frames int
	FPS    float64
}

// Animations lists the extensions that [Animate] writes.
var Animations = []string{".gif", ".mp4"}

// TableExtensions lists what columns of numbers can be saved as: a table or a plot.
var TableExtensions = slices.Concat(formats.Readable, render.Pictures)

// Extensions returns what a result can be saved as.
func (o Options) Extensions() []string {
	switch {
	case o.Cut != nil || o.Rings:
		return TableExtensions
	case o.Bare:
		return slices.Concat(formats.Writable, []string{".png"})
	}
	return slices.Concat(formats.Writable, render.Pictures, Animations)
}

// CheckPath reports at once whether a file of one of some kinds could be written.
func CheckPath(path string, extensions []string) error {
	if !slices.Contains(extensions, formats.Extension(path)) {
		return fmt.Errorf("cannot write %s: its name must end in one of %s", path, strings.Join(extensions, ", "))
	}
	if formats.Extension(path) == ".mp4" {
		if _, err := ffmpeg(); err != nil {
			return err
		}
	}
	return formats.CheckWritable(path)
}

// NeedsField reports whether saving to a path takes every sample.
func (o Options) NeedsField(path string) bool {
	return o.Bare || o.Cut != nil || o.Rings || slices.Contains(formats.Writable, formats.Extension(path))
}

// Result is what has been taken from a simulation. It no longer depends on it.
type Result struct {
	Options
	Frame *frame.Frame
	Field *field.Field // all of it, or of a − b; nil unless it was asked for
}

// Take captures a simulation, or its difference from another if that is not nil.
func Take(ctx context.Context, a, b *simulation.Simulation, o Options, whole bool) (*Result, error) {
	r := &Result{Options: o}
	var err error
	if r.Frame, err = a.Capture(ctx, b, frame.Viewport{Pixels: o.Page.Pixels.Mul(1 << int(min(o.Camera.Zoom, 6)))}, false, o.Divisor); err != nil || !whole {
		return r, err
	}
	if r.Field, err = shown(ctx, a, o.Divisor); err != nil || b == nil {
		return r, err
	}
	other, err := shown(ctx, b, o.Divisor)
	if err != nil {
		return r, err
	}
	d, err := simulation.Compare(r.Field, other, a.Scene(), a.Step())
	r.Field = d.Field
	return r, err
}

// shown is [simulation.Simulation.Shown], but makes no copy of a field from a file.
func shown(ctx context.Context, run *simulation.Simulation, divisor float64) (*field.Field, error) {
	if run.Side.Data != nil && !run.Scene().View.Spectrum {
		return run.Side.Data, nil
	}
	return run.Shown(ctx, divisor)
}

// Figure returns the picture of a frame.
func (o Options) Figure(frame *frame.Frame) *render.Figure {
	own := *frame
	if !o.Steady {
		own.Typical = 0
	}
	f := &render.Figure{Frame: &own, Scene: frame.Scene, Camera: o.Camera, Compare: o.Compare, Title: render.Heading(frame)}
	if o.CutBelow && frame.Rings != nil {
		f.Below = render.RingsChart(frame.Field, *frame.Rings)
	} else if o.CutBelow && len(frame.Cuts) > 0 {
		f.Below = render.CutChart(&own, o.Compare == render.Alone)
	}
	return f
}

// Line returns the cut that the options ask for.
func (r *Result) Line() field.Cut { return r.Field.Cut(r.Cut.From, r.Cut.To, r.Samples) }

// Drawing returns the picture that Save would write.
func (r *Result) Drawing() render.Drawing {
	switch {
	case r.Cut != nil:
		line := &frame.Frame{Layer: frame.Layer{Field: r.Field, Cuts: []field.Cut{r.Line()}}}
		chart := render.CutChart(line, false)
		chart.Title, chart.Series[0].Name, chart.WhenEmpty = render.Heading(r.Frame), "", "The cut lies outside the field"
		return chart
	case r.Rings:
		return render.RingsChart(r.Field, r.Field.Rings())
	}
	return r.Figure(r.Frame)
}

func (r *Result) table() formats.Table {
	if r.Cut != nil {
		return formats.CutTable(r.Line())
	}
	rings := r.Field.Rings()
	t := formats.Table{Names: []string{"k", "mean", "sum"}, Columns: [][]float64{nil, rings.Means, rings.Sums}}
	for k := range rings.Sums {
		t.Columns[0] = append(t.Columns[0], float64(k)*rings.Step)
	}
	return t
}

// Save writes the result, in the format that the path's extension names. That must not be an animation.
func (r *Result) Save(ctx context.Context, path string) error {
	extension, s := formats.Extension(path), r.Frame.Scene
	switch isPicture, isTable := slices.Contains(render.Pictures, extension), r.Cut != nil || r.Rings; {
	case isPicture && r.Bare && !isTable:
		scale := render.NewScale(s.View, r.Field, field.RangeOf(r.Field.Values), 0, r.Page.Dark)
		return formats.Write(ctx, path, func(w io.Writer) error { return formats.WritePNG(w, render.Bare(r.Field, scale), 0, "") })
	case isPicture && r.Frame.Side.Data == nil:
		return r.Page.Save(ctx, path, r.Drawing(), document.TextFor(s, path))
	case isPicture:
		return r.Page.Save(ctx, path, r.Drawing(), "")
	case isTable:
		return SaveTable(ctx, path, r.table())
	}
	return formats.Write(ctx, path, func(w io.Writer) error { return formats.WriteField(w, extension, r.Field) })
}

// SaveTable writes columns of numbers.
func SaveTable(ctx context.Context, path string, t formats.Table) error {
	return formats.Write(ctx, path, func(w io.Writer) error { return t.Write(w, formats.Extension(path)) })
}

// TraceExtensions lists what traces can be saved as.
var TraceExtensions = append([]string{".wav"}, TableExtensions...)

// ErrNoProbes reports traces that hold nothing.
var ErrNoProbes = errors.New("only a membrane with a probe has traces: add a [[probe]]")

// SaveTraces writes what a membrane's probes have recorded: as a table, a plot or a sound. With spectra set,
// a table or a plot holds their spectra.
func SaveTraces(ctx context.Context, path string, t frame.Traces, spectra bool, page render.Page) error {
	if len(t.Values) == 0 {
		return ErrNoProbes
	}
	steps, extension := len(t.Values[0]), formats.Extension(path)
	table, chart, at := formats.Table{Names: []string{"t"}, Columns: t.Values}, render.TraceChart(t, steps), t.Time
	if extension == ".wav" {
		return formats.WriteWAV(path, t.Values, soundRate(t))
	}
	if spectra {
		s := t.Spectra(steps)
		table, chart, at = formats.Table{Names: []string{"frequency"}, Columns: s.Amplitudes}, render.FrequencyChart(s, nil), s.Frequency
	}
	if slices.Contains(render.Pictures, extension) {
		return page.Save(ctx, path, chart, "")
	}
	first := make([]float64, len(table.Columns[0]))
	for k := range first {
		first[k] = at(k)
	}
	for k := range table.Columns {
		table.Names = append(table.Names, fmt.Sprint("probe", k+1))
	}
	table.Columns = append([][]float64{first}, table.Columns...)
	return SaveTable(ctx, path, table)
}
