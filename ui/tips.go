package ui

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/workspace"
)

const tipDelay = 350 * time.Millisecond

// tipHost is a window's content with a tooltip over it. One of Fyne's overlays would take the pointer and the keys.
type tipHost struct {
	widget.BaseWidget
	tasks   *workspace.Tasks
	content fyne.CanvasObject
	bubble  *fyne.Container
	text    *caption
	owner   fyne.CanvasObject // whose tip is shown or due, or nil
}

func newTipHost(tasks *workspace.Tasks, content fyne.CanvasObject) *tipHost {
	h := &tipHost{tasks: tasks, content: content, text: newCaption("", theme.ColorNameForeground)}
	h.text.align = fyne.TextAlignCenter
	h.bubble = floating(h.text)
	h.bubble.Hide()
	return extended(h)
}

func (h *tipHost) CreateRenderer() fyne.WidgetRenderer {
	objects := []fyne.CanvasObject{h.content, h.bubble}
	return &renderer{objects: objects, update: func() {}, arrange: h.content.Resize, least: h.content.MinSize}
}

func tipHostOf(o fyne.CanvasObject) (*tipHost, bool) {
	c := windowCanvas(o)
	if c == nil {
		return nil, false
	}
	h, ok := c.Content().(*tipHost)
	return h, ok
}

// showTip explains an object after a moment, unless hideTip comes first.
func showTip(o fyne.CanvasObject, text string) {
	h, ok := tipHostOf(o)
	if !ok || text == "" {
		return
	}
	h.owner = o
	h.tasks.After(tipDelay, func() {
		if h.owner == o && o.Visible() {
			h.show(text)
		}
	})
}

func hideTip(o fyne.CanvasObject) {
	h, ok := tipHostOf(o)
	if ok && h.owner == o {
		h.owner = nil
		h.bubble.Hide()
	}
}

// positionIn returns where an object is within one that holds it.
func positionIn(outer, o fyne.CanvasObject) fyne.Position {
	driver := fyne.CurrentApp().Driver()
	return driver.AbsolutePositionForObject(o).Subtract(driver.AbsolutePositionForObject(outer))
}

// show puts the tip beside a tool of the rail, and otherwise below its owner or, failing that, above.
func (h *tipHost) show(text string) {
	h.text.set(text)
	size := fyne.NewSize(min(h.text.width()+2*gap+6, h.Size().Width), controlSize)
	at := positionIn(h, h.owner)
	owner := h.owner.Size()
	x := at.X + (owner.Width-size.Width)/2
	y := at.Y + owner.Height + 4
	switch {
	case y+size.Height > h.Size().Height:
		y = at.Y - size.Height - 4
	case at.X+owner.Width <= railWidth:
		x = railWidth + 4
		y = at.Y + (owner.Height-size.Height)/2
	}
	place(h.bubble, max(min(x, h.Size().Width-size.Width-4), 4), y, size.Width, size.Height)
	h.bubble.Show()
	windowCanvas(h).Refresh(h.bubble) // Fyne knows no canvas for what it has never drawn
}

// withKey adds a key, if there is one, to a tooltip.
func withKey(tip string, k key) string {
	if k == "" {
		return tip
	}
	return tip + "  (" + k.name() + ")"
}
