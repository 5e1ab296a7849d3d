package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/document"
	"fieldlab/internal/editor"
	"fieldlab/internal/formats"
	"fieldlab/internal/live"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

const watchInterval = time.Second

// starter returns the example that a physics opens on.
func starter(physics string) document.Document {
	example, _ := document.FindExample(map[string]string{scene.Electrostatics: "dipole", scene.Membrane: "pluck"}[physics])
	d, _ := document.OfExample(example) // the tests open every example
	return d
}

func blank(physics string) document.Document {
	return document.Document{Scene: scene.New(physics), Name: "untitled"}
}

// show replaces the document, without asking.
func (l *lab) show(d document.Document) {
	if d.Data != nil { // so that new cuts and probes are sized for the field
		viewer, box := d.Scene, d.Data.Bounds()
		viewer.Domain.Box, viewer.Domain.Cells = box, int(min(max(16*box.Size().X/box.Size().Y, 16), scene.MaxCells))
		if viewer.Validate() == nil {
			d.Scene = viewer
		}
	}
	l.sidebar.tabs.SelectIndex(notesTab)
	l.update(func(r *live.Request, _ float64) {
		tool := editor.Select
		if d.Scene.Physics == scene.Membrane {
			tool = &editor.Tools[slices.IndexFunc(editor.Tools, func(t editor.Tool) bool { return t.Physics == scene.Membrane })]
		}
		l.document, l.editor, l.camera, l.other = d, editor.New(d.Scene), render.Camera{}, simulation.Engine{}
		l.editor.Tool, l.playing, l.backwards, r.Reload = tool, l.isMembrane() && !l.hidden, false, true
		l.view.dragging, l.view.cursor, l.plots.modes.wanted, l.plots.readings.matrix.Checked = nil, nil, false, false
		if l.plots.page = cutPage; len(scene.All[*scene.Cut](d.Scene)) == 0 && len(l.plots.pages()) > 1 {
			l.plots.page = l.plots.pages()[1]
		}
	})
	l.watched = stamp(d.Path)
	l.focusField()
}

// edited reports whether more than the view has changed.
func (l *lab) edited() bool {
	s := l.scene()
	s.View = l.document.Scene.View
	return !l.isFile() && !s.Equal(l.document.Scene)
}

// dirty reports whether there are changes that are not saved. Another view of a scene that has no file is none.
func (l *lab) dirty() bool {
	return l.edited() || l.document.Path != "" && !l.isFile() && l.scene().View != l.document.Scene.View
}

// confirmDiscard calls then, once any changes have been saved or given up.
func (l *lab) confirmDiscard(then func()) {
	if !l.dirty() {
		then()
		return
	}
	askText(l.window, "Save the changes?", fmt.Sprintf("“%s” has changes that are not saved.", l.document.Name),
		answer{"Cancel", nil}, answer{"Discard", then}, answer{"Save", func() { l.save(then) }})
}

func (l *lab) open() {
	askExisting(l.window, "Open a scene, a figure or a field", append([]string{".toml", ".png"}, formats.Readable...), l.openPath)
}

// dropped opens the first of the files that were dropped on the window, unless a dialog is waiting for its answer.
func (l *lab) dropped(_ fyne.Position, files []fyne.URI) {
	if len(files) > 0 && l.window.Canvas().Overlays().Top() == nil {
		l.openPath(files[0].Path())
	}
}

// openPath reads a file in the background. The present document stays if that fails.
func (l *lab) openPath(path string) {
	l.tell("Opening "+filepath.Base(path)+"…", widget.MediumImportance)
	l.background(func() func() {
		d, err := document.Open(path)
		return func() {
			if l.tell("", widget.MediumImportance); err != nil {
				l.alert(err)
				return
			}
			l.confirmDiscard(func() {
				l.show(d)
				l.addRecent(path)
			})
		}
	})
}

func (l *lab) addRecent(path string) {
	l.remember(path)
	l.saveSettings(l.app.Preferences())
	l.installMenus()
}

// baseName returns the document's name without an extension.
func (l *lab) baseName() string {
	return strings.TrimSuffix(l.document.Name, filepath.Ext(l.document.Name))
}

func (l *lab) save(then func()) {
	if l.document.Path == "" {
		l.saveAs(then)
	} else {
		l.saveTo(l.document.Path, then)
	}
}

func (l *lab) saveAs(then func()) {
	if l.isFile() {
		l.showExport()
		return
	}
	askPath(l.window, "Save the scene", l.baseName()+".toml", []string{".toml"}, func(path string) { l.saveTo(path, then) })
}

func (l *lab) saveTo(path string, then func()) {
	if err := document.Save(l.scene(), path); err != nil {
		l.alert(err)
		return
	}
	l.document, l.watched = document.Document{Scene: l.scene(), Name: filepath.Base(path), Path: path}, stamp(path)
	l.addRecent(path)
	l.refresh()
	if l.tell("Saved "+path, widget.SuccessImportance); then != nil {
		then()
	}
}

// watched is what a file looked like when it was last read or written.
type watched struct {
	modified time.Time
	size     int64
}

func stamp(path string) watched {
	if info, err := os.Stat(path); err == nil {
		return watched{info.ModTime(), info.Size()}
	}
	return watched{}
}

// watch looks at the scene's file from time to time, for as long as the window is open.
func (l *lab) watch() {
	l.after(watchInterval, func() {
		l.reloadIfChanged()
		l.watch()
	})
}

// reloadIfChanged follows a file that another program has changed. That can be undone.
func (l *lab) reloadIfChanged() {
	path := l.document.Path
	now := stamp(path)
	if now == l.watched || now == (watched{}) || l.editor.Busy() || l.window.Canvas().Overlays().Top() != nil {
		return
	}
	l.watched = now
	s, err := scene.Load(path)
	if l.complain(err); err != nil || s.Equal(l.document.Scene) {
		return
	}
	reload := func() {
		l.document.Scene = s
		l.edit(func() error { return l.editor.Set(s) })
		l.tell("Reloaded "+l.document.Name+", which another program changed", widget.MediumImportance)
	}
	if !l.dirty() {
		reload()
		return
	}
	askText(l.window, "Reload the scene?", l.document.Name+" was changed by another program, and has changes here too.", answer{"Keep mine", nil}, answer{"Reload", reload})
}
