package workspace

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"fieldlab/internal/export"
	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// Content is a kind of thing that can be exported.
type Content int

// The contents.
const (
	Figure Content = iota
	FieldData
	CutData
	RadialAverage
	ProbeTraces
	ProbeSpectra
	Animation
	ParticleTracks
)

// Subject is one thing that can be exported.
type Subject struct {
	Content Content
	Cut     int // which of the scene's cuts, for CutData
}

// Order is an export as the user describes it.
type Order struct {
	export.Options
	Frame     *frame.Frame // that was on show when the order was begun
	Subject   Subject
	Extension string
	Duration  float64 // of an animation, in simulated seconds
}

// NewOrder returns the order for a figure of a frame, as it is displayed.
func NewOrder(f *frame.Frame, d *Display) Order {
	crossing := f.Scene.Domain.Size().X / f.Scene.Speed
	if f.Flight != nil {
		crossing = f.Flight.Span()
	}
	return Order{
		Options: export.Options{
			Page:    usualPage(Figure),
			Steady:  true,
			Compare: d.Compare,
			Camera:  d.Camera,
			Frames:  90,
			FPS:     30,
		},
		Frame:     f,
		Extension: ".png",
		Duration:  max(f.Time, crossing),
	}
}

// usualPage returns the size that something is offered in. An animation's is smaller, since it has many pictures.
func usualPage(c Content) render.Page {
	if c == Animation {
		return render.Page{Pixels: image.Pt(720, 600), DPI: 90}
	}
	return render.DefaultPage
}

// Subjects returns what there is to export.
func (o *Order) Subjects() []Subject {
	subjects := []Subject{{Content: Figure}, {Content: FieldData}}
	for k := range o.Frame.Cuts {
		subjects = append(subjects, Subject{Content: CutData, Cut: k})
	}
	if o.Frame.Rings != nil {
		subjects = append(subjects, Subject{Content: RadialAverage})
	}
	if len(o.Frame.Traces.Values) > 0 {
		subjects = append(subjects, Subject{Content: ProbeTraces}, Subject{Content: ProbeSpectra})
	}
	if o.Frame.Flight != nil {
		subjects = append(subjects, Subject{Content: ParticleTracks})
	}
	if simulation.Evolves(o.Frame.Scene) {
		subjects = append(subjects, Subject{Content: Animation})
	}
	return subjects
}

// Choose changes the subject. The page changes with it, unless the user has set another.
func (o *Order) Choose(subject Subject) {
	if o.Page == usualPage(o.Subject.Content) {
		o.Page = usualPage(subject.Content)
	}
	o.Subject = subject
}

// Extensions returns the formats that suit the subject.
func (o *Order) Extensions() []string {
	switch o.Subject.Content {
	case Figure:
		if o.Bare {
			return []string{".png"}
		}
		return render.Pictures
	case FieldData:
		return formats.Writable
	case Animation:
		return export.Animations
	case ParticleTracks:
		return []string{".csv", ".dat", ".npy"}
	case ProbeTraces:
		return slices.Concat([]string{".csv", ".wav", ".dat", ".npy"}, render.Pictures)
	}
	return slices.Concat([]string{".csv", ".dat", ".npy"}, render.Pictures)
}

// FileName suggests a name, which differs between things that could share a format.
func (o *Order) FileName(base string) string {
	suffixes := map[Content]string{
		CutData:        fmt.Sprint("-cut-", o.Subject.Cut+1),
		RadialAverage:  "-radial-average",
		ProbeTraces:    "-probe-traces",
		ProbeSpectra:   "-probe-spectra",
		ParticleTracks: "-tracks",
	}
	return base + suffixes[o.Subject.Content] + o.Extension
}

// Properties returns what can be set for the subject. After a change to them, call Settle.
func (o *Order) Properties() []scene.Property {
	figure := o.Subject.Content == Figure
	filmed := o.Subject.Content == Animation
	drawn := filmed || slices.Contains(render.Pictures, o.Extension) && !o.Bare
	return []scene.Property{
		{Label: "Format", Value: &o.Extension, Choices: o.Extensions()},
		{Label: "Width, pixels", Value: &o.Page.Pixels.X, Idle: !drawn},
		{Label: "Height, pixels", Value: &o.Page.Pixels.Y, Idle: !drawn},
		{Label: "Dots per inch", Value: &o.Page.DPI, Idle: !drawn},
		{Label: "Light on dark", Value: &o.Page.Dark, Idle: !drawn},
		{Label: "Plot the cuts below", Value: &o.CutBelow, Idle: !drawn || !filmed && !figure},
		{Label: "Pixels only, one for each sample", Value: &o.Bare, Idle: !figure},
		{Label: "From 0 to", Unit: "s", Value: &o.Duration, Idle: !filmed},
		{Label: "Frames", Value: &o.Frames, Idle: !filmed},
		{Label: "Frame rate", Value: &o.FPS, Idle: !filmed},
	}
}

// Settle fits the rest of the order to its subject, and checks it.
func (o *Order) Settle() error {
	content := o.Subject.Content
	o.Rings = content == RadialAverage
	o.Bare = o.Bare && content == Figure
	o.Cut = nil
	if content == CutData {
		o.Cut = scene.All[*scene.Cut](o.Frame.Scene)[o.Subject.Cut]
	}
	if !slices.Contains(o.Extensions(), o.Extension) {
		o.Extension = o.Extensions()[0]
	}
	if content != Animation {
		return o.Page.Check()
	}
	longest := 1e8 * o.Frame.TimeStep
	if o.Frame.Flight != nil {
		longest = simulation.MostTicks * o.Frame.TimeStep
	}
	if !(o.Duration > 0 && o.Duration < longest) {
		return errors.New("the time must be greater than 0, and at most 100 million steps")
	}
	return errors.Join(o.Page.Check(), o.CheckAnimation(o.Frame.Scene))
}

// Fulfil writes the order from the run as it is now. It may be slow, and any goroutine may call it.
// It returns warnings about what it has written.
func (o *Order) Fulfil(ctx context.Context, run *Run, path string, progress func(share float64)) ([]string, error) {
	content := o.Subject.Content
	if content == ParticleTracks {
		return nil, run.saveTracks(ctx, path)
	}
	traced := content == ProbeTraces || content == ProbeSpectra
	var result *export.Result
	var timeStep float64
	err := run.Inspect(ctx, func(a, b *simulation.Simulation) (err error) {
		timeStep = a.TimeStep()
		result, err = export.Take(ctx, a, b, o.Options, !traced && o.NeedsField(path))
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case traced:
		err = export.SaveTraces(ctx, path, result.Frame.Traces, content == ProbeSpectra, o.Page)
		return export.SoundWarnings(path, result.Frame.Traces), err
	case content == Animation:
		err = result.Animate(ctx, path, int(math.Round(o.Duration/timeStep)), progress)
	default:
		progress(0.5)
		err = result.Save(ctx, path)
	}
	return result.Warnings(path), err
}
