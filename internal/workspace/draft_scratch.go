package workspace

import (
	"fieldlab/internal/editor"
	"fieldlab/sim/scene"
)

func differBeyondView(a, b scene.Scene) bool {
	a.View = b.View
	a.Experiment = b.Experiment
	return !a.Equal(b)
}

// Scribbled reports whether more than the view has changed since the scene was opened, saved or began a lecture.
func (d *Draft) Scribbled() bool { return !d.IsField() && differBeyondView(d.Scene(), d.baseline) }

// DiscardScribbles goes back to the scene of that time. That can be undone.
func (d *Draft) DiscardScribbles() {
	if !d.IsField() {
		d.Try(func() error { return d.Editor.Set(d.baseline) })
	}
}

// Armed reports whether the tool is another than the one that the scene opens with.
func (d *Draft) Armed() bool { return d.Editor.Tool != d.firstTool() }

// Disarm goes back to that tool.
func (d *Draft) Disarm() { d.Use(d.firstTool().ID) }

func (d *Draft) firstTool() *editor.Tool { return editor.New(d.Scene()).Tool }

// clone returns a draft with the same scene, history and file, which later edits leave alone.
func (d *Draft) clone() *Draft {
	c := *d
	c.Editor = new(*d.Editor)
	return &c
}

// resume takes up a clone, with nothing selected and no tool armed.
func (d *Draft) resume(clone *Draft) {
	own := d.Editor
	*own = *clone.Editor
	*d = *clone
	d.Editor = own
	own.Deselect()
	d.Disarm()
}
