package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fieldlab/assets"
	"fieldlab/internal/document"
	"fieldlab/internal/formats"
)

// presentation is the state of the full-screen mode.
type presentation struct{ on, withCuts bool }

func (l *lab) togglePresentation() {
	if l.presentation.on = !l.presentation.on; l.presentation.on {
		l.size = l.window.Canvas().Size()
		l.editor.Select()
		l.window.SetContent(l.view)
		l.view.Move(fyne.Position{})
	} else {
		l.window.SetContent(l.panels)
		l.panels.Refresh()
	}
	l.installMenus()
	l.window.SetPadded(!l.presentation.on)
	l.window.SetFullScreen(l.presentation.on)
	l.focusField()
	l.set(func() {})
}

// toggleHidden hides the field so that it can be predicted, or reveals it. A wave waits until then.
func (l *lab) toggleHidden() {
	l.set(func() { l.hidden, l.playing = !l.hidden, l.hidden && l.isMembrane() })
	l.plots.redraw()
}

// slides returns the scenes in the folder of the present one or, if it has none, the examples; and which is the present one.
func (l *lab) slides() (names []string, current string) {
	if l.document.Path == "" {
		for _, e := range assets.Examples() {
			names = append(names, e.Name)
		}
		return names, l.document.Name
	}
	folder := filepath.Dir(l.document.Path)
	entries, _ := os.ReadDir(folder) // a folder that cannot be read has no slides
	for _, e := range entries {
		if formats.Extension(e.Name()) == ".toml" && !strings.HasPrefix(e.Name(), ".") {
			names = append(names, filepath.Join(folder, e.Name()))
		}
	}
	return names, l.document.Path
}

// turnSlide opens the next scene (+1) or the one before (−1), and skips any that cannot be read.
func (l *lab) turnSlide(by int) {
	names, current := l.slides()
	for k := slices.Index(names, current) + by; k >= 0 && k < len(names); k += by {
		d, err := document.Open(names[k])
		if l.complain(err); err != nil {
			continue
		}
		if l.presentation.on && !l.edited() { // a look at a slide in 3-D should not stop a lecture with a question
			l.show(d)
		} else {
			l.confirmDiscard(func() { l.show(d) })
		}
		return
	}
}
