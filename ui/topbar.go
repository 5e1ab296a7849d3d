package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/workspace"
)

// topBar holds what is used every minute. In a narrow window, buttons with an icon lose their words.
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
	wordy   []wordyGroup // in the order in which they lose them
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
	gallery := c.button(showGallery, "Gallery", galleryIcon)
	presents := c.button(present, "Present", presentIcon)
	presents.Importance = widget.HighImportance
	b.left = inRow(
		gallery, upright(),
		p.physics.box, upright(),
		b.undo, b.redo, upright(),
		p.geometry.box, p.quantity.box, p.overlays.box,
	)
	b.right = inRow(p.listen.box, p.engine.box, p.compare.box, inset(4, 0, presents), b.sidebar)
	b.wordy = []wordyGroup{
		wordsOf(p.overlays.buttons...), wordsOf(gallery, presents), wordsOf(p.listen.toggle), p.geometry.wordy,
	}
	b.box = container.New(arrangement{b.arrange, b.least}, b.left, b.right)
	return b
}

// wordyGroup is buttons, with the words that they have while there is room.
type wordyGroup map[*button]string

func wordsOf(buttons ...*button) wordyGroup {
	group := wordyGroup{}
	for _, b := range buttons {
		group[b] = b.Text
	}
	return group
}

// width returns how much the words add, and how much of that they add now.
func (g wordyGroup) width() (whole, now float32) {
	const margins = 11 // that a word brings
	for b, word := range g {
		if !b.Visible() {
			continue
		}
		added := textWidth(word, textSize, false) + margins
		whole += added
		if b.Text != "" {
			now += added
		}
	}
	return whole, now
}

func (g wordyGroup) show(words bool) {
	for b, word := range g {
		if !words {
			word = ""
		}
		setLabel(b, word)
	}
}

// least returns the size without the words.
func (b *topBar) least() fyne.Size {
	width := b.left.MinSize().Width + gap + b.right.MinSize().Width
	for _, group := range b.wordy {
		_, now := group.width()
		width -= now
	}
	return fyne.NewSize(width, controlSize)
}

func (b *topBar) arrange(size fyne.Size) {
	spare := size.Width - b.least().Width
	for _, group := range slices.Backward(b.wordy) {
		whole, _ := group.width()
		spare -= whole
		group.show(spare >= 0)
	}
	right := b.right.MinSize().Width
	place(b.left, 0, 0, b.left.MinSize().Width, size.Height)
	place(b.right, size.Width-right, 0, right, size.Height)
}

func (b *topBar) refresh() {
	setEnabled(b.undo, b.draft.Editor.CanUndo())
	setEnabled(b.redo, b.draft.Editor.CanRedo())
	setLit(b.sidebar, !b.places.Folded(workspace.Sidebar))
	setVisible(b.panels.geometry.box, b.draft.OffersGeometries(), b.left)
	setVisible(b.panels.quantity.box, !b.draft.IsField(), b.left)
	setVisible(b.panels.engine.box, !b.draft.IsField(), b.right)
	b.panels.listen.refresh(b.right)
	b.arrange(b.box.Size())
}
