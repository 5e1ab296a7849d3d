package ui

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize/english"

	"fieldlab/internal/drawing"
	"fieldlab/internal/workspace"
)

// trace reads a drawing in the background, and adds its colours to the scene that is open by then.
func (f *files) trace(path string) {
	name := filepath.Base(path)
	f.notices.Tell("Tracing "+name+"…", workspace.Plain)
	f.tasks.Background(func() func() {
		d, err := drawing.Read(f.tasks.Context(), path)
		return func() {
			f.notices.Clear()
			if err != nil {
				f.dialogs.alert(err)
				return
			}
			if err := f.addDrawing(d, name); err != nil {
				f.dialogs.alert(err)
			}
		}
	})
}

// addDrawing fits a drawing into the domain, as one step of the editor.
func (f *files) addDrawing(d *drawing.Drawing, name string) error {
	if f.draft.IsField() {
		return errors.New("a drawing cannot be added to a field from a file: open a scene first")
	}
	s := f.draft.Scene()
	kind := drawing.KindIn(s.Physics)
	objects := d.Objects(kind, d.Fitted(s.Domain.Box), s.Speed)
	var err error
	f.draft.Edit(func() { err = f.draft.Editor.Add(objects...) })
	if err != nil {
		return err
	}
	f.notices.Tell(fmt.Sprintf("Traced %s into %s", name, english.Plural(len(objects), kind, "")), workspace.Success)
	if d.Warnings != nil {
		var sentences []string
		for _, warning := range d.Warnings {
			sentences = append(sentences, workspace.Sentence(warning)+".")
		}
		f.dialogs.askText("Not all of the drawing was traced", strings.Join(sentences, "\n"), dismiss("OK"))
	}
	return nil
}
