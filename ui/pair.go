package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// pair is a line of a table: a name on the left, and a value on the right. The name gives way if they do not fit.
type pair struct {
	widget.BaseWidget
	name  *caption
	value *caption
	rule  *surface // below them, to lead the eye across; hidden unless asked for
}

func newPair() *pair {
	p := &pair{name: newCaption("", theme.ColorNameForeground), value: newCaption("", colourMuted)}
	p.value.align = fyne.TextAlignTrailing
	p.rule = extended(&surface{colour: theme.ColorNameButton})
	p.rule.Hide()
	return extended(p)
}

func (p *pair) set(name, value string) {
	if p.name.text != name || p.value.text != value {
		p.name.set(name)
		p.value.set(value)
		p.arrange(p.Size())
	}
}

func (p *pair) arrange(size fyne.Size) {
	value := min(p.value.width(), size.Width)
	place(p.name, 0, 0, max(size.Width-value-gap, 0), size.Height)
	place(p.value, size.Width-value, 0, value, size.Height)
	place(p.rule, 0, size.Height-1, size.Width, 1)
}

func (p *pair) CreateRenderer() fyne.WidgetRenderer {
	objects := []fyne.CanvasObject{p.rule, p.name, p.value}
	return &renderer{objects: objects, update: func() {}, arrange: p.arrange, least: fixedSize(0, 23)}
}
