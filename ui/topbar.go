package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/workspace"
)

// topBar holds what is used every minute. In a narrow window the overlays lose their words.
type topBar struct {
	draft  *workspace.Draft
	places *workspace.Panels
	panels *panels

	box     *fyne.Container
	left    *fyne.Container
	right   *fyne.Container
	undo    *button
	redo    *button
	sidebar *button
}

func newTopBar(p *panels, c *commands, draft *workspace.Draft, places *workspace.Panels) *topBar {
	b := &topBar{
		draft:   draft,
		places:  places,
		panels:  p,
		undo:    c.button(undo, "", undoIcon),
		redo:    c.button(redo, "", redoIcon),
		sidebar: c.button(toggleSidebar, "", sidebarIcon),
	}
	presents := c.button(present, "Present", presentIcon)
	presents.Importance = widget.HighImportance
	b.left = inRow(
		c.button(showGallery, "Gallery", galleryIcon), upright(),
		p.physics.box, upright(),
		b.undo, b.redo, upright(),
		p.quantity.box, p.overlays.box,
	)
	b.right = inRow(p.engine.box, p.compare.box, inset(4, 0, presents), b.sidebar)
	b.box = container.New(arrangement{b.arrange, b.least}, b.left, b.right)
	return b
}

// least returns the size without the overlays' words.
func (b *topBar) least() fyne.Size {
	width := b.left.MinSize().Width + gap + b.right.MinSize().Width
	if b.panels.overlays.labelled() {
		width -= b.panels.overlays.labelsWidth()
	}
	return fyne.NewSize(width, controlSize)
}

func (b *topBar) arrange(size fyne.Size) {
	overlays := b.panels.overlays
	overlays.setLabelled(b.least().Width+overlays.labelsWidth() <= size.Width)
	right := b.right.MinSize().Width
	place(b.left, 0, 0, b.left.MinSize().Width, size.Height)
	place(b.right, size.Width-right, 0, right, size.Height)
}

func (b *topBar) refresh() {
	setEnabled(b.undo, b.draft.Editor.CanUndo())
	setEnabled(b.redo, b.draft.Editor.CanRedo())
	setLit(b.sidebar, !b.places.Folded(workspace.Sidebar))
	setVisible(b.panels.quantity.box, !b.draft.IsField(), b.left)
	setVisible(b.panels.engine.box, !b.draft.IsField(), b.right)
	b.arrange(b.box.Size())
}
