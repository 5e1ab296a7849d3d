package workspace

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/export"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// settledOrder is what an order was when it was last settled, as far as other values follow from a change to it.
type settledOrder struct {
	medium        string
	loop          bool
	fromTime      float64 // as it was offered
	frames        int     // likewise
	referenceText string
	reference     export.Reference
}

// A journal's column, and the resolution that it asks for.
const (
	columnWidth = 0.086 // m
	printDPI    = 600
)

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
	o.settlePage()
	if err := cmp.Or(o.Page.Check(), o.settleFigure(), o.CheckCrop(o.Frame.Bounds)); err != nil {
		return err
	}
	if content != Animation {
		return nil
	}
	return o.settleAnimation()
}

func (o *Order) settlePage() {
	if o.Medium != o.settled.medium {
		dark := o.Page.Dark
		o.Page = usualPage(o.Subject.Content)
		o.Page.Dark = dark
		if o.Medium == Print {
			o.Page.DPI = printDPI
		}
	}
	o.settled.medium = o.Medium
	if o.Medium != Print {
		return
	}
	const inch = 0.0254 // m
	pixels := func(length float64) int { return int(min(max(math.Round(length/inch*o.Page.DPI), 0), 1e9)) }
	o.Page = o.Page.OfWidth(pixels(o.PrintSize.X))
	if o.PrintSize.Y != 0 {
		o.Page.Fitted = false
		o.Page.Pixels.Y = pixels(o.PrintSize.Y)
	}
}

// settleFigure reads what was typed. A file is read only when its name has changed.
func (o *Order) settleFigure() error {
	s := o.Frame.Scene
	o.Columns = slices.Index(columnChoices, o.ColumnChoice)
	o.Panels = nil
	if o.offersPanels() {
		panels, err := export.ParsePanels(o.PanelList, s)
		if err != nil {
			return err
		}
		o.Panels = panels
	}
	o.References = nil
	if strings.TrimSpace(o.ReferenceText) == "" {
		o.settled.referenceText = ""
		return o.CheckFigure(s)
	}
	if o.ReferenceText != o.settled.referenceText {
		reference, err := export.ReadReference(o.ReferenceText, s)
		if err != nil {
			return err
		}
		o.settled.reference = reference
		o.settled.referenceText = o.ReferenceText
	}
	reference := o.settled.reference
	reference.Name = cmp.Or(o.ReferenceName, reference.Name)
	o.References = []export.Reference{reference}
	return o.CheckFigure(s)
}

// offerFrames chooses a start and a number of frames that do not alias.
func (o *Order) offerFrames() {
	o.AvoidAliasing(o.Frame, o.Duration)
	o.settled.fromTime = o.FromTime
	o.settled.frames = o.Frames
}

func (o *Order) settleAnimation() error {
	if o.Loop && !o.settled.loop {
		o.Frames = export.LoopFrames
		o.FPS = export.LoopFPS
	}
	if !o.Loop && o.settled.loop {
		o.offerFrames()
		o.FPS = export.UsualFPS
	}
	if o.FromTime == o.settled.fromTime && o.Frames == o.settled.frames && !o.Loop { // the user has set neither
		o.offerFrames()
	}
	o.settled.loop = o.Loop
	if o.Loop && o.Frame.Comparison != nil {
		return export.ErrComparedLoop
	}
	longest := 1e8 * o.Frame.TimeStep
	if o.Frame.Flight != nil {
		longest = simulation.MostTicks * o.Frame.TimeStep
	}
	if !(o.Duration > 0 && o.Duration < longest) {
		return errors.New("the time must be greater than 0, and at most 100 million steps")
	}
	return cmp.Or(o.CheckAnimation(o.Frame.Scene), o.CheckEnd(o.Duration))
}
