package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"fyne.io/fyne/v2"

	"fieldlab/internal/document"
	"fieldlab/internal/physics"
	"fieldlab/internal/simulation"
	"fieldlab/internal/workspace"
)

// readoutInterval spaces out changes of text, each of which costs Fyne a texture.
const readoutInterval = time.Second / 8

// lab is the main window. It makes the models and the panels, hands each what it needs, and passes changes on.
// Nothing else holds it.
type lab struct {
	*workspace.Workspace
	app    fyne.App
	window fyne.Window

	dialogs   *dialogs
	commands  *commands
	fields    *fieldFiles
	files     *files
	recovery  *recovery
	exporter  *exporter
	gallery   *gallery
	keyboard  *keyboard
	menus     *menus
	panels    *panels
	layout    *layout
	stage     *stage
	presenter *presenter

	dark        bool // whether the theme in use is
	refreshSoon func()
	keepOnce    sync.Once
}

// newLab returns a window with no document yet. The function do runs another in Fyne's goroutine.
func newLab(
	ctx context.Context, app fyne.App, store workspace.Store, do func(func()), folder string, engine simulation.Engine,
) *lab {
	l := &lab{app: app}
	host := workspace.Host{
		Do:       do,
		Store:    store,
		Folder:   folder,
		Speaker:  loudspeaker,
		Changed:  l.changed,
		Computed: l.computed,
	}
	l.Workspace = workspace.New(ctx, host, engine)
	l.refreshSoon = l.Tasks.Delayed(readoutInterval, l.refresh)
	l.setTheme()
	l.window = app.NewWindow("Fieldlab")
	l.assemble()
	l.window.SetMaster()
	l.window.SetCloseIntercept(l.commands.action(quit))
	l.window.SetOnDropped(l.files.dropped)
	return l
}

// start shows the first document. One with only an origin is a field file that the user must say how to read.
func (l *lab) start(d document.Document) {
	first := workspace.JustRead(d)
	if d.Name == "" {
		first = workspace.Starter(physics.All[0])
	}
	l.show(first)
	if d.Name == "" && d.Origin.Path != "" {
		l.fields.ask(d.Origin.Path, d.Origin.Choice, l.files.takeField)
	}
	l.recovery.offer()
	l.files.watch()
	l.Run.FindGPUs()
}

// show replaces the document, without asking.
func (l *lab) show(d workspace.Opened) {
	l.Changes.Together(func() {
		l.Show(d)
		l.panels.field.reset()
		l.panels.plots.reset()
		l.panels.inspector.reset()
		l.layout.sidebar.showTab(notesTab)
	})
	l.focusField()
}

func (l *lab) focusField() { l.panels.field.takeFocus() }

// submit tells the run what the panels need now.
func (l *lab) submit() {
	needs := l.panels.plots.needs()
	if l.Display.Presenting {
		needs = l.stage.margin.needs()
	}
	needs.Viewport = l.panels.field.viewport()
	l.Run.Submit(needs)
}

// changed follows a change of any model. During a drag, only the field keeps up with every one.
func (l *lab) changed() {
	l.submit()
	if !l.Run.FrameIsNear() { // which would otherwise have to wait for a picture of the old one
		l.panels.field.redraw()
	}
	l.panels.plots.follow()
	l.Listen.Follow()
	if l.Draft.Editor.Busy() {
		l.panels.tools.close()
	}
	if l.Draft.Editor.Busy() || l.Knobs.Ticking {
		l.panels.sliders.follow()
		l.stage.margin.knobs.follow()
		l.refreshSoon()
		return
	}
	l.refresh()
}

// computed shows the run's newest frame.
func (l *lab) computed() {
	l.submit() // the frame may call for another viewport, or have ended the playing
	l.panels.field.redraw()
	l.panels.plots.redraw()
	l.stage.margin.redraw()
	l.Listen.Follow()
	l.refreshSoon()
}

// refresh brings all but the pictures up to date. Each part leaves alone what has not changed.
func (l *lab) refresh() {
	if l.dark != l.Settings.Dark {
		l.setTheme()
	}
	title := l.Draft.Document.Name + " – Fieldlab"
	if l.Draft.Unsaved() {
		title = "• " + title
	}
	if l.window.Title() != title {
		l.window.SetTitle(title)
	}
	l.menus.refresh()
	l.panels.refresh()
	l.layout.refresh()
	l.stage.refresh()
	l.Backup.Follow()
	l.Notebook.Follow()
}

func (l *lab) setTheme() {
	l.dark = l.Settings.Dark
	l.app.Settings().SetTheme(look{l.dark})
}

// commitTyping makes what is being typed part of the scene, so that it counts as unsaved work.
func (l *lab) commitTyping() {
	l.keyboard.commitTyping()
	l.panels.notes.commitTyping()
}

// quit ends the program, once any changes have been saved or given up.
func (l *lab) quit() {
	l.commitTyping()
	leave := func() {
		l.Backup.GiveUp()
		l.keep()
		l.app.Quit()
	}
	l.presenter.finish(with(l.files.confirmDiscard, leave))
}

// interrupt ends the program without asking.
func (l *lab) interrupt() {
	l.keep()
	l.app.Driver().Quit()
}

// keep stores unsaved work and the settings for the next start. Fyne also ends its loop by itself on a signal,
// and drops the calls that are waiting, so every way out of the window comes through here.
func (l *lab) keep() {
	l.keepOnce.Do(func() {
		l.Tasks.Stop()
		defer l.layout.rememberSize()
		l.commitTyping()
		if err := errors.Join(l.Backup.Write(), l.Lecture.WriteCopies(), l.Notebook.Write()); err != nil {
			fmt.Fprintln(os.Stderr, "warning:", err)
		}
	})
}

// close stops all work.
func (l *lab) close() {
	l.keep()
	l.Close()
}
