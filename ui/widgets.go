package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// These change a widget only if it differs, since every change repaints the window, and never call it back.

func setText(l *widget.Label, text string) {
	if l.Text != text {
		l.SetText(text)
	}
}

func setChecked(c *checkBox, on bool) {
	if c.Checked != on {
		c.Checked = on
		c.Refresh()
	}
}

func setButton(b *button, text string, lit bool, unlit widget.Importance) {
	importance := unlit
	if lit {
		importance = widget.HighImportance
	}
	if b.Text != text || b.Importance != importance {
		b.Text = text
		b.Importance = importance
		b.Refresh()
	}
}

func setPlaying(b *button, playing bool) {
	text := "Play"
	b.Icon = theme.MediaPlayIcon()
	if playing {
		text = "Pause"
		b.Icon = theme.MediaPauseIcon()
	}
	setButton(b, text, false, widget.MediumImportance)
}

// setVisible also lays out again the containers round the object.
func setVisible(o fyne.CanvasObject, visible bool, around ...fyne.CanvasObject) {
	if o.Visible() == visible {
		return
	}
	if visible {
		o.Show()
	} else {
		o.Hide()
	}
	for _, c := range around {
		c.Refresh()
	}
}

// atLeast gives an object a least size.
func atLeast(width, height float32, o fyne.CanvasObject) *fyne.Container {
	strut := canvas.NewRectangle(nil)
	strut.SetMinSize(fyne.NewSize(width, height))
	return container.NewStack(strut, o)
}

func paragraph(text string, importance widget.Importance) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord, Importance: importance}
}

func heading(text string) *widget.Label {
	return &widget.Label{Text: text, TextStyle: fyne.TextStyle{Bold: true}}
}

// oneLine returns a label that cuts a long text short.
func oneLine() *widget.Label { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} }

// problemLabel says what is wrong with an input, and takes no room while nothing is.
type problemLabel struct {
	label  *widget.Label
	around fyne.CanvasObject
}

func newProblemLabel(around fyne.CanvasObject) *problemLabel {
	p := &problemLabel{label: paragraph("", widget.DangerImportance), around: around}
	p.label.Hide()
	return p
}

func (p *problemLabel) report(err error) {
	if err != nil {
		p.label.SetText(sentence(err))
	}
	setVisible(p.label, err != nil, p.around)
}
