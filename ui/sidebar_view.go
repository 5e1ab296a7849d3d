package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/render"
	"fieldlab/sim/scene"
)

// viewPanel sets the colours, the scale and the overlays.
type viewPanel struct {
	box  fyne.CanvasObject
	form *form
	lock *button
}

func newViewPanel(l *lab) *viewPanel {
	p := &viewPanel{lock: newButton("", l.toggleRange)}
	p.form = &form{lab: l, box: container.NewVBox(), blank: "auto",
		read: func() (string, []scene.Property) { return "", l.viewProperties(new(l.scene().View)) },
		write: func(edit func([]scene.Property)) error {
			return l.changeView(func(v *scene.View) { edit(l.viewProperties(v)) })
		}}
	p.box = container.NewVScroll(container.NewVBox(p.form.box, container.NewGridWithColumns(2, p.lock, newButton("Fit range now", l.fitRange))))
	return p
}

func (p *viewPanel) refresh() {
	label := "Automatic range"
	if p.form.lab.scene().View.Automatic() {
		label = "Lock range"
	}
	setButton(p.lock, label, false, widget.MediumImportance)
	p.form.refresh()
}

func (l *lab) viewProperties(v *scene.View) []scene.Property {
	properties := v.Properties(l.scene().Physics)
	for k, p := range properties {
		needsScene := !slices.Contains([]string{"colours", "scale", "range", "spectrum", "surface", "contours", "labels"}, p.Key)
		properties[k].Idle = p.Key == "field" || p.Key == "time" || needsScene && l.isFile() || p.Key == "labels" && !v.Contours
		properties[k].Inherits = p.Key == "range"
		if f := l.status.Frame; f != nil && p.Key == "range" {
			properties[k].Unit = quantityUnit(f.Field.Unit)
		}
	}
	return properties
}

// quantityUnit returns the unit in which a range is typed. A prefix on a squared unit would be ambiguous.
func quantityUnit(unit string) string {
	if strings.HasSuffix(unit, "²") {
		return ""
	}
	return unit
}

// toggleRange locks the colour range as it is now, or lets it follow the data again.
func (l *lab) toggleRange() {
	if f := l.view.figure(); f != nil && l.scene().View.Automatic() {
		scale := f.Scale(l.dark)
		l.setRange(scale.Min, scale.Max)
	} else {
		l.setRange(0, 0)
	}
}

// fitRange locks the colour range to the values that the field has now.
func (l *lab) fitRange() {
	if f := l.status.Frame; f != nil {
		view := f.Scene.View
		view.Min, view.Max = 0, 0
		scale := render.NewScale(view, f.Field, f.Range, 0, l.dark)
		l.setRange(scale.Min, scale.Max)
	}
}

func (l *lab) setRange(lo, hi float64) {
	l.complain(l.change(func(s *scene.Scene) { s.View.Min, s.View.Max = lo, hi }))
}
