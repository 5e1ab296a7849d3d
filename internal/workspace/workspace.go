// Package workspace holds the state of the window as small models, each with one job. It knows no widgets.
//
// Data goes one way. A panel calls a model's method, the model reports through [Changes], and the window then has
// every panel read its models again. So exported fields are for reading, and only methods change them.
// All of it belongs to the window's goroutine, which others reach through [Tasks].
package workspace

import (
	"context"

	"fieldlab/internal/simulation"
	"fieldlab/internal/sound"
)

// Workspace ties the models together. Only the window as a whole holds it: a panel gets the models that it needs.
type Workspace struct {
	Changes   *Changes
	Tasks     *Tasks
	Settings  *Settings
	Notices   *Notices
	Draft     *Draft
	Backup    *Backup
	Display   *Display
	Lecture   *Lecture
	Run       *Run
	Modes     *Modes
	Listen    *Listen
	ErrorBars *ErrorBars
	Notebook  *Notebook
	Response  *Response
	Panels    *Panels
	Knobs     *Knobs
}

// Host is what a workspace needs from the program round it.
type Host struct {
	Do     func(func()) // runs a function in the window's goroutine
	Store  Store
	Folder string // for copies of unsaved work

	Speaker sound.Speaker

	Changed  func() // is called after a model has changed
	Computed func() // is called when the run has a new status
}

// New returns a workspace with no document yet. Its background work ends with ctx.
// An engine other than the automatic one takes the place of the one that is stored.
func New(ctx context.Context, host Host, engine simulation.Engine) *Workspace {
	w := &Workspace{}
	w.Changes = &Changes{listener: host.Changed}
	w.Tasks = NewTasks(ctx, host.Do)
	w.Settings = loadSettings(host.Store, engine, w.Changes)
	w.Notices = &Notices{changes: w.Changes, tasks: w.Tasks}
	w.Draft = newDraft(w.Changes, w.Notices)
	w.Backup = newBackup(host.Folder, w.Tasks, w.Draft, w.Notices)
	w.Display = newDisplay(w.Changes, w.Draft)
	w.Lecture = &Lecture{draft: w.Draft, backup: w.Backup, display: w.Display, notices: w.Notices}
	w.Lecture.pins = map[string][]Pin{}
	w.Run = newRun(w.Changes, w.Tasks, w.Draft, w.Settings, w.Notices, host.Computed)
	w.Modes = &Modes{changes: w.Changes, tasks: w.Tasks, draft: w.Draft, run: w.Run}
	w.Listen = newListen(w, host.Speaker)
	w.ErrorBars = &ErrorBars{changes: w.Changes, tasks: w.Tasks, draft: w.Draft, run: w.Run, notices: w.Notices}
	w.Knobs = &Knobs{tasks: w.Tasks, draft: w.Draft, run: w.Run, swings: map[string]*swing{}}
	w.Response = &Response{
		changes:  w.Changes,
		tasks:    w.Tasks,
		draft:    w.Draft,
		run:      w.Run,
		settings: w.Settings,
		notices:  w.Notices,
	}
	w.Notebook = &Notebook{
		changes:  w.Changes,
		tasks:    w.Tasks,
		draft:    w.Draft,
		run:      w.Run,
		settings: w.Settings,
		notices:  w.Notices,
		shelf:    shelf{folder: host.Folder},
	}
	w.Panels = &Panels{store: host.Store, changes: w.Changes}
	return w
}

// Show replaces the document, without asking. A wave starts at once, unless the field is hidden.
func (w *Workspace) Show(d Opened) {
	w.Changes.Together(func() {
		w.Knobs.stopAll()
		w.Draft.open(w.Lecture.turnTo(d))
		w.Display.ShowEverything()
		w.Run.reload()
		w.Run.SetPlaying(!w.Display.Hidden)
		w.Modes.Wanted = false
		w.Listen.reload()
		w.ErrorBars.forget()
		w.Notebook.open()
		w.Response.reset()
	})
}

// ToggleHidden hides the field so that it can be predicted, or reveals it. A wave waits until then.
func (w *Workspace) ToggleHidden() {
	w.Display.Hidden = !w.Display.Hidden
	w.Run.SetPlaying(!w.Display.Hidden)
}

// Close stops all work, and waits for it.
func (w *Workspace) Close() {
	w.Tasks.Stop()
	w.Run.close()
	w.Tasks.Wait()
	w.Backup.release()
	w.Lecture.release()
}
