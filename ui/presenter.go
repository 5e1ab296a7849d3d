package ui

import (
	"fyne.io/fyne/v2"

	"fieldlab/internal/workspace"
)

// presenter begins and ends lectures.
type presenter struct {
	window  fyne.Window
	lecture *workspace.Lecture
	display *workspace.Display
	files   *files
	layout  *layout
	stage   *stage

	size fyne.Size // of the window before the lecture
}

func (p *presenter) toggle() {
	if p.display.Presenting {
		p.finish(func() {})
		return
	}
	p.layout.rememberSize()
	p.size = p.window.Canvas().Size()
	p.lecture.Begin()
	p.window.SetContent(p.stage.all)
	p.window.SetFullScreen(true)
	p.stage.refresh()
	p.stage.field.takeFocus()
}

// finish ends any lecture, and calls then once what lectures have changed is saved or given up.
func (p *presenter) finish(then func()) {
	wasPresenting := p.display.Presenting
	if wasPresenting {
		p.lecture.End(p.files.show)
		// Whenever Fyne lays out a full screen anew, it takes that for the size of the window.
		p.window.SetFullScreen(false)
		p.window.Resize(p.size)
		p.window.SetContent(p.layout.all)
		p.layout.all.Refresh()
		p.layout.refresh()
		p.stage.field.takeFocus()
	}
	p.files.offerScribbles(wasPresenting, then)
}
