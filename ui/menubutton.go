package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// newMenuButton returns a button that drops a menu, whose items are made each time.
func newMenuButton(icon fyne.Resource, tip string, items func() []*fyne.MenuItem) *button {
	b := newFlatButton("", nil, tip, nil)
	b.Icon = icon
	b.opens = true
	b.OnTapped = func() {
		c := windowCanvas(b)
		menu := widget.NewPopUpMenu(fyne.NewMenu("", items()...), c)
		at := fyne.CurrentApp().Driver().AbsolutePositionForObject(b)
		below := at.AddXY(0, b.Size().Height+2)
		if below.Y+menu.MinSize().Height > c.Size().Height {
			below = at.SubtractXY(0, menu.MinSize().Height+2)
		}
		menu.ShowAtPosition(below)
	}
	return b
}

// choices returns an item for each of some values, with a tick at the present one.
func choices[T comparable](values []T, present T, label func(T) string, choose func(T)) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, v := range values {
		items = append(items, &fyne.MenuItem{Label: label(v), Checked: v == present, Action: with(choose, v)})
	}
	return items
}
