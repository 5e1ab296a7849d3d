package ui

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"fieldlab/internal/document"
	"fieldlab/internal/drawing"
	"fieldlab/internal/formats"
	"fieldlab/internal/workspace"
)

const watchInterval = time.Second

// files opens and saves documents, and asks before anything would be lost.
type files struct {
	tasks    *workspace.Tasks
	draft    *workspace.Draft
	display  *workspace.Display
	lecture  *workspace.Lecture
	settings *workspace.Settings
	notices  *workspace.Notices
	dialogs  *dialogs
	fields   *fieldFiles
	show     func(workspace.Opened) // replaces the document without asking
}

// confirmDiscard calls then, once whatever is unsaved has been saved or given up. A lecture sets it aside instead.
func (f *files) confirmDiscard(then func()) {
	f.draft.CheckFileExists()
	if !f.draft.Unsaved() || f.display.Presenting {
		then()
		return
	}
	title := "Save the changes?"
	text := fmt.Sprintf("“%s” has changes that are not saved.", f.draft.Document.Name)
	if f.draft.FileGone() {
		title = "Save the scene?"
		text = fmt.Sprintf("The file of “%s” has been deleted or moved, so this may be the last copy.",
			f.draft.Document.Name)
	}
	f.dialogs.askText(title, text, dismiss("Cancel"), answer{"Discard", then}, answer{"Save", with(f.save, then)})
}

// replace shows another document, once the present one is safe.
func (f *files) replace(d workspace.Opened) { f.confirmDiscard(with(f.show, d)) }

func (f *files) open() {
	extensions := slices.Concat([]string{".toml"}, drawing.Extensions, formats.Readable)
	f.dialogs.askExisting("Open a scene, a figure, a drawing or a field", extensions, f.openPath)
}

// dropped opens the first of the files that were dropped on the window, unless a dialog is waiting for its answer.
func (f *files) dropped(_ fyne.Position, files []fyne.URI) {
	if len(files) > 0 && !f.dialogs.busy() {
		f.openPath(files[0].Path())
	}
}

// openPath reads a file in the background. The present document stays if that fails.
func (f *files) openPath(path string) {
	if formats.IsField(path) {
		f.fields.read(path, f.takeField)
		return
	}
	f.notices.Tell("Opening "+filepath.Base(path)+"…", workspace.Plain)
	f.tasks.Background(func() func() {
		d, err := workspace.Open(path)
		return func() {
			f.notices.Clear()
			switch {
			case errors.Is(err, document.ErrDrawing):
				f.trace(path)
			case err != nil:
				f.dialogs.alert(err)
			default:
				f.take(d, path)
			}
		}
	})
}

// take is replace for a document that the user has asked for by its path.
func (f *files) take(d workspace.Opened, path string) {
	f.confirmDiscard(func() {
		f.show(d)
		f.settings.AddRecent(path)
	})
}

func (f *files) takeField(d document.Document) { f.take(workspace.JustRead(d), d.Origin.Path) }

// readAgain lets the user choose another layout or column of the open field file.
func (f *files) readAgain() {
	origin := f.draft.Document.Origin
	if !formats.IsText(origin.Path) {
		f.notices.Tell("Only a field from a text file can be read in another way", workspace.Warning)
		return
	}
	f.fields.ask(origin.Path, origin.Choice, f.takeField)
}

// turnSlide opens the next scene (+1) or the one before (−1), and skips any that cannot be read.
func (f *files) turnSlide(direction int) {
	if d, ok := f.lecture.Neighbour(direction); ok {
		f.replace(d)
	}
}

// save writes the scene to its file, and calls then if that has worked.
func (f *files) save(then func()) {
	path := f.draft.Document.Path
	switch {
	case path == "" || !isFolder(filepath.Dir(path)):
		f.saveAs(then)
	case f.draft.WouldOverwrite():
		text := fmt.Sprintf("%s may have been changed by another program since this scene was read from it. "+
			"Replacing it would lose those changes.", f.draft.Document.Name)
		f.dialogs.askText("Replace the file?", text,
			dismiss("Cancel"),
			answer{"Replace", func() { f.saveTo(path, then) }},
			answer{"Save as…", with(f.saveAs, then)},
		)
	default:
		f.saveTo(path, then)
	}
}

func (f *files) saveAs(then func()) {
	name := f.draft.BaseName() + ".toml"
	f.dialogs.askPath("Save the scene", name, []string{".toml"}, func(path string) { f.saveTo(path, then) })
}

func (f *files) saveTo(path string, then func()) {
	if err := f.draft.Save(path); err != nil {
		f.dialogs.alert(err)
		return
	}
	f.settings.AddRecent(path)
	then()
}

// watch looks at the scene's file from time to time, for as long as the window is open.
func (f *files) watch() { f.tasks.Every(watchInterval, f.lookAtFile) }

// lookAtFile follows what another program has done to the scene's file.
func (f *files) lookAtFile() {
	f.draft.CheckFileExists()
	mustWait := f.display.Presenting && f.draft.Changed() // since it would have to ask
	if f.draft.Editor.Busy() || f.dialogs.busy() || mustWait {
		return
	}
	revision, ok := f.draft.NewRevision()
	if !ok {
		return
	}
	if !f.draft.Changed() {
		f.draft.Reload(revision)
		return
	}
	text := f.draft.Document.Name + " was changed by another program, and has changes here too."
	f.dialogs.askText("Reload the scene?", text, dismiss("Keep mine"), answer{"Reload", with(f.draft.Reload, revision)})
}
