package ui

import (
	"errors"
	"path/filepath"
	"strings"

	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/workspace"
)

// fieldFiles reads fields from files, and asks where a file leaves open how.
type fieldFiles struct {
	tasks    *workspace.Tasks
	settings *workspace.Settings
	notices  *workspace.Notices
	dialogs  *dialogs
}

// open asks for a file, and reads it.
func (f *fieldFiles) open(title string, take func(document.Document)) {
	f.dialogs.askExisting(title, formats.Readable, func(path string) { f.read(path, take) })
}

// read gives take the field in a file. If there is a doubt about it, the user first gets to choose.
func (f *fieldFiles) read(path string, take func(document.Document)) {
	f.notices.Tell("Reading "+filepath.Base(path)+"…", workspace.Plain)
	f.tasks.Background(func() func() {
		d, err := document.OpenField(path, formats.Choice{})
		_, needsChoice := errors.AsType[*formats.ChoiceError](err)
		doubtful := len(d.Origin.Warnings) > 0 && formats.IsText(path)
		return func() {
			f.notices.Clear()
			switch {
			case needsChoice || doubtful:
				f.ask(path, formats.Choice{}, take)
			case err != nil:
				f.dialogs.alert(err)
			default:
				take(d)
			}
		}
	})
}

// ask lets the user choose the layout and the column of a text file, beginning with some choice.
func (f *fieldFiles) ask(path string, choice formats.Choice, take func(document.Document)) {
	p := newImportPanel(f.tasks, f.settings, path)
	title := "How should " + filepath.Base(path) + " be read?"
	q := f.dialogs.ask(title, p.box, nil, dismiss("Cancel"), answer{"Open", func() { take(p.result) }})
	canvas := f.dialogs.window.Canvas()
	canvas.Unfocus()
	p.ready = func(ok bool) {
		if !ok {
			q.usual.Disable()
			return
		}
		q.usual.Enable()
		if canvas.Focused() == nil {
			canvas.Focus(q.usual)
		}
	}
	q.SetOnClosed(p.tasks.Stop)
	p.try(formats.Choice{Layout: choice.Layout, Column: choice.Column})
}

// account says how a field was read, and what is doubtful about that.
func account(o document.Origin) string {
	if o.How == "" {
		return ""
	}
	lines := []string{"Read as " + o.How + "."}
	for _, warning := range o.Warnings {
		lines = append(lines, "⚠ "+workspace.Sentence(withoutPath(warning, o.Path)))
	}
	return strings.Join(lines, "\n")
}

// withoutPath takes a file's path off the start of a message, where the file is already named.
func withoutPath(message, path string) string { return strings.TrimPrefix(message, path+": ") }
