package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// smallButton is a small icon to click, which the Tab key passes over. What it does must have a key of its own.
type smallButton struct {
	widget.BaseWidget
	icon    icon
	tip     string
	tapped  func()
	hovered bool
}

func (b *smallButton) Tapped(*fyne.PointEvent) {
	hideTip(b)
	b.tapped()
}

func (b *smallButton) MouseIn(*desktop.MouseEvent) {
	b.hovered = true
	b.Refresh()
	showTip(b, b.tip)
}

func (b *smallButton) MouseMoved(*desktop.MouseEvent) {}

func (b *smallButton) MouseOut() {
	b.hovered = false
	b.Refresh()
	hideTip(b)
}

func (b *smallButton) CreateRenderer() fyne.WidgetRenderer {
	const iconSize = 14
	picture := &canvas.Image{FillMode: canvas.ImageFillContain}
	update := func() {
		picture.Resource = inked(b.icon, theme.ColorNameDisabled)
		if b.hovered {
			picture.Resource = inked(b.icon, theme.ColorNamePrimary)
		}
	}
	arrange := func(size fyne.Size) {
		place(picture, (size.Width-iconSize)/2, (size.Height-iconSize)/2, iconSize, iconSize)
	}
	least := fixedSize(iconSize, iconSize)
	r := &renderer{objects: []fyne.CanvasObject{picture}, update: update, arrange: arrange, least: least}
	return r.ready()
}
