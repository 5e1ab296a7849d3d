package ui

import (
	"fyne.io/fyne/v2"

	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// overlay is one of the view's switches that is used often enough to stay in sight.
type overlay struct {
	key   string // of its property
	label string
	tip   string
	icon  icon
}

var overlays = []overlay{
	{"field_lines", "Lines", "Field lines", linesIcon},
	{"contours", "Contours", "Contours", contoursIcon},
	{"vectors", "Arrows", "A grid of arrows for the field", arrowsIcon},
	{"forces", "Forces", "The force on each charge", forcesIcon},
	{"surface", "3-D", withKey("3-D surface", "z"), reliefIcon},
}

// overlayBar has a button for each overlay that suits the scene.
type overlayBar struct {
	draft   *workspace.Draft
	box     *fyne.Container
	buttons []*button // by overlay
}

func newOverlayBar(draft *workspace.Draft, display *workspace.Display) *overlayBar {
	bar := &overlayBar{draft: draft, box: inRow()}
	for _, o := range overlays {
		flip := func(v *scene.View) {
			if on, ok := bar.switchOf(v, o); ok {
				*on = !*on
			}
		}
		b := newFlatButton(o.label, o.icon, o.tip, with(display.TryView, flip))
		bar.buttons = append(bar.buttons, b)
		bar.box.Add(b)
	}
	return bar
}

// switchOf returns an overlay's value in a view, unless the document has no use for it.
func (bar *overlayBar) switchOf(v *scene.View, o overlay) (*bool, bool) {
	for _, p := range v.Properties(bar.draft.Scene().Physics) {
		if p.Key == o.key && bar.draft.OffersView(p.Key) {
			return p.Value.(*bool), true
		}
	}
	return nil, false
}

func (bar *overlayBar) refresh() {
	view := bar.draft.Scene().View
	for k, b := range bar.buttons {
		on, offered := bar.switchOf(&view, overlays[k])
		setLit(b, offered && *on)
		setVisible(b, offered, bar.box)
	}
}
