package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// viewPanel sets the colours, the scale and the overlays.
type viewPanel struct {
	draft    *workspace.Draft
	run      *workspace.Run
	display  *workspace.Display
	settings *workspace.Settings

	box  fyne.CanvasObject
	form *form
	lock *button
}

func newViewPanel(
	draft *workspace.Draft, run *workspace.Run, display *workspace.Display, settings *workspace.Settings, leave func(),
) *viewPanel {
	p := &viewPanel{draft: draft, run: run, display: display, settings: settings}
	p.form = newForm(p, leave)
	p.form.blank = "auto"
	p.lock = newButton("", p.toggleRange)
	buttons := container.NewGridWithColumns(2, p.lock, newButton("Fit range now", p.fitRange))
	p.box = scrolling(container.NewVBox(p.form.box, buttons))
	return p
}

func (p *viewPanel) refresh() {
	label := "Automatic range"
	if p.draft.Scene().View.Automatic() {
		label = "Lock range"
	}
	setButton(p.lock, label, false, widget.MediumImportance)
	p.form.refresh()
}

// linesOf returns the field whose lines a view shows.
func linesOf(v scene.View) string {
	if v.LinesOfD {
		return "D"
	}
	return "E"
}

func (p *viewPanel) properties() (owner any, properties []scene.Property) {
	view := p.draft.Scene().View
	return nil, p.propertiesOf(&view, new(linesOf(view)))
}

func (p *viewPanel) edit(edit func([]scene.Property)) error {
	return p.display.ChangeView(func(v *scene.View) {
		lines := linesOf(*v)
		edit(p.propertiesOf(v, &lines))
		v.LinesOfD = lines == "D"
	})
}

// propertiesOf returns those of a view that have no control in the top bar.
func (p *viewPanel) propertiesOf(v *scene.View, lines *string) []scene.Property {
	properties := v.Properties(p.draft.Scene().Physics)
	for k := range properties {
		property := &properties[k]
		inTopBar := slices.ContainsFunc(overlays, func(o overlay) bool { return o.key == property.Key })
		property.Idle = property.Idle || inTopBar || !p.draft.OffersView(property.Key)
		switch property.Key {
		case "field", "time": // the one has a control of its own, and the other is only for examples
			property.Idle = true
		case "labels":
			property.Idle = !v.Contours
		case "range":
			property.Inherits = true
			property.Unit = p.rangeUnit()
		case "lines_of_d":
			property.Label = "Field lines of"
			property.Value = lines
			property.Choices = []string{"E", "D"}
		}
	}
	return properties
}

// rangeUnit returns the unit in which a range is typed. A prefix on a squared unit would be ambiguous.
func (p *viewPanel) rangeUnit() string {
	f := p.run.Status.Frame
	if f == nil || strings.HasSuffix(f.Field.Unit, "²") {
		return ""
	}
	return f.Field.Unit
}

// toggleRange locks the colour range as it is now, or lets it follow the data again.
func (p *viewPanel) toggleRange() {
	f := p.run.Status.Frame
	if f == nil || !p.draft.Scene().View.Automatic() {
		p.setRange(0, 0)
		return
	}
	scale := p.display.Figure(f, false).Scale(p.settings.Dark)
	p.setRange(scale.Min, scale.Max)
}

// fitRange locks the colour range to the values that the field has now.
func (p *viewPanel) fitRange() {
	f := p.run.Status.Frame
	if f == nil {
		return
	}
	automatic := f.Scene.View
	automatic.Min, automatic.Max = 0, 0
	scale := render.NewScale(automatic, f.Field, f.Range, 0, p.settings.Dark)
	p.setRange(scale.Min, scale.Max)
}

func (p *viewPanel) setRange(least, most float64) {
	p.display.TryView(func(v *scene.View) { v.Min, v.Max = least, most })
}
