package ui

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"fieldlab/internal/export"
	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/live"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// What can be exported, besides each cut.
const (
	exportFigure    = "Figure"
	exportField     = "Field data"
	exportRings     = "Radial average"
	exportTraces    = "Probe traces"
	exportSpectra   = "Probe spectra"
	exportAnimation = "Animation"
)

// order is an export as the dialog describes it.
type order struct {
	export.Options
	what, extension string
	duration        float64 // of an animation, in simulated seconds
}

func (l *lab) newOrder() order {
	f := l.status.Frame
	o := order{what: exportFigure, extension: ".png", duration: max(f.Time, f.Scene.Domain.Size().X/f.Scene.Speed)}
	o.Options = export.Options{Page: usualPage(o.what), Steady: true, Compare: l.compare, Camera: l.camera, Frames: 90, FPS: 30}
	return o
}

// usualPage returns the size that something is offered in. An animation's is smaller, since it has many pictures.
func usualPage(what string) render.Page {
	if what == exportAnimation {
		return render.Page{Pixels: image.Pt(720, 600), DPI: 90}
	}
	return render.DefaultPage
}

func exportable(f *frame.Frame) []string {
	whats := []string{exportFigure, exportField}
	for k := range f.Cuts {
		whats = append(whats, fmt.Sprint("Cut ", k+1))
	}
	if f.Rings != nil {
		whats = append(whats, exportRings)
	}
	if len(f.Traces.Values) > 0 {
		whats = append(whats, exportTraces, exportSpectra)
	}
	if f.Scene.Physics == scene.Membrane {
		whats = append(whats, exportAnimation)
	}
	return whats
}

func (o *order) extensions() []string {
	switch {
	case o.what == exportFigure && o.Bare:
		return []string{".png"}
	case o.what == exportFigure:
		return render.Pictures
	case o.what == exportField:
		return formats.Writable
	case o.what == exportAnimation:
		return export.Animations
	case o.what == exportTraces:
		return append([]string{".csv", ".wav", ".dat", ".npy"}, render.Pictures...)
	}
	return append([]string{".csv", ".dat", ".npy"}, render.Pictures...)
}

// fileName suggests a name, which differs between things that could share a format.
func (o *order) fileName(base string) string {
	if o.what != exportFigure && o.what != exportField && o.what != exportAnimation {
		base += "-" + strings.ReplaceAll(strings.ToLower(o.what), " ", "-")
	}
	return base + o.extension
}

func (o *order) properties(f *frame.Frame) []scene.Property {
	filmed := o.what == exportAnimation
	drawn := filmed || slices.Contains(render.Pictures, o.extension) && !o.Bare
	return []scene.Property{
		{Label: "Export", Value: &o.what, Choices: exportable(f)},
		{Label: "Format", Value: &o.extension, Choices: o.extensions()},
		{Label: "Width, pixels", Value: &o.Page.Pixels.X, Idle: !drawn},
		{Label: "Height, pixels", Value: &o.Page.Pixels.Y, Idle: !drawn},
		{Label: "Dots per inch", Value: &o.Page.DPI, Idle: !drawn},
		{Label: "Light on dark", Value: &o.Page.Dark, Idle: !drawn},
		{Label: "Plot the cuts below", Value: &o.CutBelow, Idle: !drawn || !filmed && o.what != exportFigure},
		{Label: "Pixels only, one for each sample", Value: &o.Bare, Idle: o.what != exportFigure},
		{Label: "From 0 to", Unit: "s", Value: &o.duration, Idle: !filmed},
		{Label: "Frames", Value: &o.Frames, Idle: !filmed},
		{Label: "Frame rate", Value: &o.FPS, Idle: !filmed},
	}
}

// settle fits the rest of the order to what is exported, and checks it.
func (o *order) settle(f *frame.Frame) error {
	o.Cut, o.Rings, o.Bare = nil, o.what == exportRings, o.Bare && o.what == exportFigure
	if k := slices.Index(exportable(f), o.what) - 2; strings.HasPrefix(o.what, "Cut") {
		o.Cut = scene.All[*scene.Cut](f.Scene)[k]
	}
	if !slices.Contains(o.extensions(), o.extension) {
		o.extension = o.extensions()[0]
	}
	if o.what != exportAnimation {
		return o.Page.Check()
	}
	if !(o.duration > 0 && o.duration < 1e8*f.Traces.TimeStep) {
		return errors.New("the time must be greater than 0, and at most 100 million steps")
	}
	return errors.Join(o.Page.Check(), o.CheckAnimation(f.Scene))
}

func (o order) fulfil(ctx context.Context, runner *live.Runner, path string, progress func(float64)) error {
	var result *export.Result
	var dt float64
	traced := o.what == exportTraces || o.what == exportSpectra
	err := runner.Inspect(ctx, func(a, b *simulation.Simulation) (err error) {
		dt = a.TimeStep()
		result, err = export.Take(ctx, a, b, o.Options, !traced && o.NeedsField(path))
		return err
	})
	switch {
	case err != nil:
		return err
	case o.what == exportAnimation:
		return result.Animate(ctx, path, int(o.duration/dt+0.5), progress)
	case traced:
		return export.SaveTraces(ctx, path, result.Frame.Traces, o.what == exportSpectra, o.Page)
	}
	progress(0.5)
	return result.Save(ctx, path)
}
