package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"fieldlab/internal/document"
	"fieldlab/internal/editor"
	"fieldlab/internal/physics"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Draft is the open document as it is being edited.
type Draft struct {
	// Document is as it was opened or last saved.
	Document document.Document
	// Editor stays the same from one document to the next. What changes it goes through Edit or Try.
	Editor *editor.Editor

	file     fileState
	restored bool
	swinging bool        // whether a parameter is
	baseline scene.Scene // what the edits of a lecture are measured from
	changes  *Changes
	notices  *Notices
}

func newDraft(changes *Changes, notices *Notices) *Draft {
	return &Draft{Editor: editor.New(scene.New(physics.All[0].Name)), changes: changes, notices: notices}
}

func (d *Draft) open(o Opened) {
	if o.resumed != nil {
		d.resume(o.resumed)
		return
	}
	if o.Data != nil {
		o.Scene = fitted(o.Scene, o.Data.Bounds())
	}
	d.Document = o.Document
	d.baseline = o.Scene
	d.restored = o.restored
	d.file = fileState{based: o.version, seen: o.version}
	if o.restored { // the user wants this work, whatever the file holds now
		d.file.seen = versionOf(o.Path)
	}
	d.Editor.Reset(o.Scene)
	d.changes.Notify()
}

// fitted returns a scene with the bounds of a field from a file, so that new cuts and probes are sized for that.
func fitted(viewer scene.Scene, bounds field.Box) scene.Scene {
	const fewestCells = 16
	s := viewer
	aspect := bounds.Size().X / bounds.Size().Y
	s.Domain.Box = bounds
	s.Domain.Cells = int(clamp(fewestCells*aspect, fewestCells, scene.MaxCells))
	if err := s.Validate(); err != nil {
		return viewer
	}
	return s
}

// Scene returns the scene as it is now.
func (d *Draft) Scene() scene.Scene { return d.Editor.Scene() }

// InMotion reports whether the scene is changing from moment to moment, by a drag or by a parameter that swings.
func (d *Draft) InMotion() bool { return d.Editor.Busy() || d.swinging }

// Physics returns that of the scene.
func (d *Draft) Physics() *physics.Physics { return physics.Of(d.Scene().Physics) }

// Evolves reports whether anything in the scene changes with time.
func (d *Draft) Evolves() bool { return simulation.Evolves(d.Scene()) }

// FieldEvolves reports whether the field does.
func (d *Draft) FieldEvolves() bool { return simulation.FieldEvolves(d.Scene()) }

// IsField reports whether the document is a field from a file, in which nothing is solved.
func (d *Draft) IsField() bool { return d.Document.Data != nil }

// BaseName returns the document's name without an extension.
func (d *Draft) BaseName() string {
	return strings.TrimSuffix(d.Document.Name, filepath.Ext(d.Document.Name))
}

// Offers reports whether a tool can be used in the document.
func (d *Draft) Offers(tool *editor.Tool) bool {
	if d.IsField() {
		return tool.Common()
	}
	return tool.Suits(d.Scene().Physics) && d.Editor.Geometry().Has(tool.Kind)
}

// Holds reports whether the document is a scene that can have a kind of object.
func (d *Draft) Holds(kind string) bool {
	return !d.IsField() && d.Physics().Has(kind) && d.Editor.Geometry().Has(kind)
}

// PathTo returns how the scene names a file: from its own folder, if it has one.
func (d *Draft) PathTo(path string) string {
	relative, err := filepath.Rel(d.Scene().Folder, path)
	if err != nil {
		return path
	}
	return filepath.ToSlash(relative)
}

// OffersView reports whether a key of the view has a use in the document.
func (d *Draft) OffersView(key string) bool {
	if slices.Contains(d.Editor.Geometry().IdleViews, key) {
		return false
	}
	return !d.IsField() || !slices.Contains(d.Physics().ViewKeys, key)
}

// Invitation returns the place of the charge that the first scene asks to have dragged, while nothing is touched.
func (d *Draft) Invitation() *field.Point {
	touched := d.Editor.CanUndo() || d.Editor.CanRedo() || d.Editor.Busy() || len(d.Editor.Selection()) > 0
	if touched || d.Document.Path != "" || d.Document.Name != physics.All[0].Starter {
		return nil
	}
	charges := scene.All[*scene.Charge](d.Scene())
	if len(charges) == 0 {
		return nil
	}
	return new(charges[0].At)
}

// Use chooses a tool.
func (d *Draft) Use(tool editor.ToolID) {
	d.Editor.Tool = editor.ToolOf(tool)
	d.changes.Notify()
}

// UseShape chooses what the tools with a choice of shapes draw.
func (d *Draft) UseShape(shape editor.Shape) {
	d.Editor.Shape = shape
	d.changes.Notify()
}

// Edit does something to the editor.
func (d *Draft) Edit(change func()) {
	d.changes.Together(func() {
		change()
		d.tellRemark()
	})
}

// tellRemark passes on what an edit has done with a formula.
func (d *Draft) tellRemark() {
	remark := d.Editor.TakeRemark()
	if remark != "" && remark != d.notices.Current.Text {
		d.notices.Tell(remark, Warning)
	}
}

// Try is Edit for a change that may be refused, in which case a notice says why.
func (d *Draft) Try(change func() error) {
	d.Edit(func() { d.notices.Complain(change()) })
}

// Change edits a copy of the scene, and keeps it unless it is not valid.
func (d *Draft) Change(edit func(s *scene.Scene)) error {
	s := d.Scene()
	edit(&s)
	var err error
	d.Edit(func() { err = d.Editor.Set(s) })
	return err
}

// Take is Change for a scene that has already been edited, unless that has failed.
func (d *Draft) Take(edited scene.Scene, err error) error {
	if err != nil {
		return err
	}
	return d.Change(func(s *scene.Scene) { *s = edited })
}

// Changed reports whether the user has changes that are not saved. Another view of a scene without a file is none,
// and nor is another choice of what its experiment varies and plots.
func (d *Draft) Changed() bool {
	hasFile := d.Document.Path != ""
	return d.edited() || hasFile && !d.Scene().Equal(d.Document.Scene)
}

// edited is Changed for all but the view.
func (d *Draft) edited() bool {
	return !d.IsField() && (d.restored || differBeyondView(d.Scene(), d.Document.Scene))
}

// Unsaved reports whether closing the document would lose anything: changes, or a scene whose file has gone.
func (d *Draft) Unsaved() bool { return d.Changed() || d.FileGone() }
