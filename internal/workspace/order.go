package workspace

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"fieldlab/internal/export"
	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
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
	Duration  float64 // the simulated time at which an animation ends, in s
	Pitch     float64 // how many times as high each frequency is in a sound

	Medium    string      // that a picture is for
	PrintSize field.Point // in m; a height of 0 is fitted to the picture

	// These are as they were typed.
	PanelList     string
	ColumnChoice  string
	ReferenceText string
	ReferenceName string

	settled settledOrder
}

// The media.
const (
	Screen = "Screen"
	Print  = "Print"
)

// NewOrder returns the order for a figure of a frame, as it is displayed.
func NewOrder(f *frame.Frame, d *Display) Order {
	crossing := f.Scene.Domain.Size().X / f.Scene.Speed
	if f.Flight != nil {
		crossing = f.Flight.Span()
	}
	o := Order{
		Options: export.Options{
			Page:    usualPage(Figure),
			Steady:  true,
			Compact: true,
			Compare: d.Compare,
			Camera:  d.Camera,
			Frames:  export.UsualFrames,
			FPS:     export.UsualFPS,
		},
		Frame:        f,
		Extension:    ".png",
		Duration:     max(f.Time, crossing),
		Medium:       Screen,
		ColumnChoice: columnChoices[0],
		PrintSize:    field.Point{X: columnWidth},
		settled:      settledOrder{medium: Screen},
	}
	o.offerFrames()
	return o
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
	if subject.Content == Animation {
		o.Medium = Screen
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

// Cautions returns what would mislead in the export, as far as is known before it is written.
func (o *Order) Cautions() []string {
	if o.Subject.Content != Animation {
		return nil
	}
	return o.Aliasing(o.Frame, o.Duration)
}

// take returns a result from the run as it is now, with every sample if that is asked for.
func (o *Order) take(ctx context.Context, run *Run, whole bool) (*export.Result, error) {
	var result *export.Result
	err := run.Inspect(ctx, func(a, b *simulation.Simulation) (err error) {
		result, err = export.Take(ctx, a, b, o.Options, whole)
		return err
	})
	return result, err
}

// Preview returns what the order's figure shows, for one that needs more than the frame on show. It may be slow, and
// any goroutine may call it.
func (o *Order) Preview(ctx context.Context, run *Run) (*export.Result, error) {
	result, err := o.take(ctx, run, false)
	if err != nil {
		return nil, err
	}
	return result, result.TakePanels(ctx)
}

// Fulfil writes the order from the run as it is now. It may be slow, and any goroutine may call it.
// It returns warnings about what it has written.
func (o *Order) Fulfil(ctx context.Context, run *Run, path string, progress func(share float64)) ([]string, error) {
	content := o.Subject.Content
	if content == ParticleTracks {
		return nil, run.saveTracks(ctx, path)
	}
	traced := content == ProbeTraces || content == ProbeSpectra
	result, err := o.take(ctx, run, !traced && o.NeedsField(path))
	switch {
	case err != nil:
		return nil, err
	case traced && export.IsSound(path):
		return export.SaveTraceSound(path, result.Frame.Traces, o.Pitch)
	case traced:
		return nil, export.SaveTraces(ctx, path, result.Frame.Traces, content == ProbeSpectra, o.Page)
	case content == Animation && o.Loop:
		err = result.Animate(ctx, path, 0, progress)
	case content == Animation:
		err = result.Animate(ctx, path, int(math.Round(o.Duration/result.Frame.TimeStep)), progress)
	default:
		progress(0.5)
		err = result.Save(ctx, path)
	}
	return slices.Concat(result.Remarks, result.Warnings(path)), err
}
