package ui

import (
	"context"
	"image"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/document"
	"fieldlab/internal/editor"
	"fieldlab/internal/live"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

const (
	crossingSeconds = 4 // that a wave takes across the domain, at normal speed
	// readoutInterval spaces out changes of text, each of which costs Fyne a texture.
	readoutInterval = time.Second / 8
)

// lab is the main window. All of it belongs to Fyne's goroutine, which others reach through do.
type lab struct {
	request live.Request

	*tasks
	app     fyne.App
	window  fyne.Window
	runner  *live.Runner
	pulling atomic.Bool

	document document.Document // as it was opened or last saved
	editor   *editor.Editor
	status   live.Status
	settings
	other              simulation.Engine
	compare            render.Layout
	playing, backwards bool
	hidden             bool // the field is, for "predict, then reveal"
	camera             render.Camera

	view         *fieldView
	top          *topBar
	tools        *toolBar
	sidebar      *sidebar
	plots        *plotPane
	statusBar    *statusBar
	panels       fyne.CanvasObject
	commands     []command
	autosave     *autosave
	watched      watched
	presentation presentation
	thumbnails   map[string]image.Image
	refreshDue   bool
}

func newLab(app fyne.App, do func(func()), folder string, side simulation.Engine) *lab {
	l := &lab{tasks: newTasks(context.Background(), do), app: app, compare: render.Overlay, editor: editor.New(scene.New(scene.Electrostatics)), thumbnails: map[string]image.Image{}}
	l.loadSettings(app.Preferences(), side)
	app.Settings().SetTheme(look{l.dark})
	l.window = app.NewWindow("Fieldlab")
	l.runner = live.NewRunner(func() {
		if !l.pulling.Swap(true) { // Fyne's queue has no limit, so keep one call in it at most
			do(l.pull)
		}
	})
	l.autosave = &autosave{lab: l, folder: folder}
	l.view, l.top, l.tools = newFieldView(l), newTopBar(l), newToolBar(l)
	l.sidebar, l.plots, l.statusBar = newSidebar(l), newPlotPane(l), newStatusBar(l)

	middle := container.NewVSplit(l.view, l.plots.box)
	middle.Offset = 0.76
	top, bottom := container.NewVBox(l.top.box, widget.NewSeparator()), container.NewVBox(widget.NewSeparator(), l.statusBar.box)
	left, right := container.NewHBox(l.tools.box, widget.NewSeparator()), container.NewHBox(widget.NewSeparator(), l.sidebar.box)
	l.panels = container.New(layout.NewBorderLayout(top, bottom, left, right), top, left, middle, right, bottom) // in the order of Tab
	l.window.SetContent(l.panels)
	l.window.Resize(l.size)
	l.window.SetMaster()
	l.installCommands()
	l.window.SetCloseIntercept(l.quit)
	l.window.SetOnDropped(l.dropped)
	return l
}

// start shows the first document.
func (l *lab) start(d document.Document) {
	if d.Name == "" {
		d = starter(scene.Electrostatics)
	}
	l.show(d)
	l.autosave.offer()
	l.watch()
	l.top.findGPUs()
}

// close stops all work.
func (l *lab) close() {
	l.stop()
	l.runner.Close()
	l.workers.Wait()
}

func (l *lab) quit() {
	l.confirmDiscard(func() {
		l.autosave.discard()
		l.leave()
	})
}

// interrupt quits without asking, and keeps unsaved work for the next start.
func (l *lab) interrupt() {
	l.autosave.write()
	l.leave()
}

func (l *lab) leave() {
	if !l.presentation.on {
		l.size = l.window.Canvas().Size()
	}
	l.saveSettings(l.app.Preferences())
	l.stop()
	l.app.Quit()
}

func (l *lab) scene() scene.Scene { return l.editor.Scene() }

// isFile reports whether the window shows a field file, in which nothing is solved.
func (l *lab) isFile() bool { return l.document.Data != nil }

func (l *lab) isMembrane() bool { return l.scene().Physics == scene.Membrane }

func (l *lab) style() render.Style {
	if l.presentation.on {
		return render.Style{Dark: l.dark, Em: float64(l.window.Canvas().Size().Height) / 34}
	}
	return render.Style{Dark: l.dark, Em: textSize}
}

// update makes a change, tells the runner what is now wanted, and shows it. The change is told the simulated
// time at which it takes effect.
func (l *lab) update(change func(r *live.Request, now float64)) {
	l.submit(func(r *live.Request, now float64) {
		change(r, now)
		s := l.scene()
		if l.other.Device == simulation.Exact && simulation.CheckExact(s) != nil { // the edit has left it without one
			l.other = simulation.Engine{}
		}
		r.Scene, r.Engine, r.Other = s, l.side, l.other
		if data := l.document.Data; data != nil {
			r.Engine = simulation.Engine{Device: l.document.Name, Precision: data.Precision, Data: data}
		}
		r.Playing, r.Backwards, r.Speed = l.playing, l.backwards, l.speed*s.Domain.Size().X/s.Speed/crossingSeconds
		r.Viewport, r.Dragging = l.view.viewport(), l.editor.Busy()
		r.Measure, r.Capacitance = l.plots.needs()
	})
	l.view.redraw()
	if l.editor.Busy() {
		l.refreshSoon()
	} else {
		l.refresh()
	}
}

// submit changes the runner's request.
func (l *lab) submit(change func(r *live.Request, now float64)) {
	now, release := l.runner.Hold()
	defer release()
	change(&l.request, now)
	l.runner.Submit(l.request)
	l.request.Steps, l.request.Reset, l.request.Reload = 0, false, false
}

// set is update for a change that needs neither the request nor the time.
func (l *lab) set(change func()) { l.update(func(*live.Request, float64) { change() }) }

// edit changes the scene through the editor, and reports a refusal.
func (l *lab) edit(change func() error) {
	var err error
	l.set(func() { err = change() })
	l.complain(err)
}

// change edits a copy of the scene, and returns the reason if the result is refused.
func (l *lab) change(edit func(s *scene.Scene)) (err error) {
	s := l.scene()
	edit(&s)
	l.set(func() { err = l.editor.Set(s) })
	return err
}

// pull takes the runner's newest frame.
func (l *lab) pull() {
	l.pulling.Store(false)
	l.status = l.runner.Status()
	f := l.status.Frame
	if l.playing && (l.status.Err != nil || l.backwards && f != nil && f.Step == 0) {
		l.playing, l.backwards = false, false
		l.submit(func(r *live.Request, _ float64) { r.Playing, r.Backwards = false, false })
	}
	if l.view.outgrown() {
		l.submit(func(r *live.Request, _ float64) { r.Viewport = l.view.viewport() })
	}
	l.view.redraw()
	l.plots.redraw()
	l.refreshSoon()
}

func (l *lab) refreshSoon() {
	if !l.refreshDue {
		l.refreshDue = true
		l.after(readoutInterval, func() {
			l.refreshDue = false
			l.refresh()
		})
	}
}

// refresh brings every panel up to date. Each leaves alone what has not changed.
func (l *lab) refresh() {
	title := l.document.Name + " – Fieldlab"
	if l.dirty() {
		title = "• " + title
	}
	if l.window.Title() != title {
		l.window.SetTitle(title)
	}
	l.top.refresh()
	l.tools.refresh()
	l.sidebar.refresh()
	l.plots.refresh()
	l.statusBar.refresh()
	l.autosave.follow()
}
