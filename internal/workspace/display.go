package workspace

import (
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/render"
	"fieldlab/sim/scene"
)

// Display is how the field is being looked at, beyond the view that is saved with the scene.
type Display struct {
	Camera     render.Camera
	Compare    render.Layout // how a comparison is shown
	Hidden     bool          // whether the field is, for "predict, then reveal"
	Presenting bool

	changes *Changes
	draft   *Draft
}

func newDisplay(changes *Changes, draft *Draft) *Display {
	return &Display{Compare: render.Overlay, changes: changes, draft: draft}
}

// SetCamera zooms, pans or turns the picture.
func (d *Display) SetCamera(camera render.Camera) {
	d.Camera = camera
	d.changes.Notify()
}

// ShowEverything undoes all zooming, panning and turning.
func (d *Display) ShowEverything() { d.SetCamera(render.Camera{}) }

// SetCompare chooses how a comparison is shown.
func (d *Display) SetCompare(way render.Layout) {
	d.Compare = way
	d.changes.Notify()
}

func (d *Display) setPresenting(on bool) {
	d.Presenting = on
	d.changes.Notify()
}

// ChangeView edits the scene's view. A colour range suits only one quantity, and a zoom only one plane.
func (d *Display) ChangeView(edit func(v *scene.View)) error {
	return d.draft.Change(func(s *scene.Scene) {
		before := s.View
		edit(&s.View)
		otherPlane := s.View.Spectrum != before.Spectrum
		if otherPlane || s.View.Field != before.Field {
			s.View.Min, s.View.Max = 0, 0
		}
		if otherPlane {
			d.Camera = render.Camera{}
		}
	})
}

// TryView is ChangeView with a notice in place of an error.
func (d *Display) TryView(edit func(v *scene.View)) {
	d.draft.Try(func() error { return d.ChangeView(edit) })
}

// ShowQuantity chooses the quantity that is shown.
func (d *Display) ShowQuantity(name string) {
	d.TryView(func(v *scene.View) { v.Field = name })
}

// NextQuantity shows the quantity after the present one. It passes over a steady state that the scene does not have.
func (d *Display) NextQuantity() {
	s := d.draft.Scene()
	shown := s.View.Field
	quantities := slices.DeleteFunc(slices.Clone(d.draft.Physics().Quantities), func(q physics.Quantity) bool {
		return q.Steady && !hasSteadyState(s)
	})
	k := slices.IndexFunc(quantities, func(q physics.Quantity) bool { return q.Name == shown })
	d.ShowQuantity(quantities[(k+1)%len(quantities)].Name)
}

// Figure returns the picture of a frame, with the draft's objects as they are now, unless it replays a moment at
// which they were elsewhere.
func (d *Display) Figure(f *frame.Frame, replayed bool) *render.Figure {
	s := d.draft.Scene().Expanded()
	if replayed || s.Physics != f.Scene.Physics { // the latter is still that of the document before
		s = f.Scene
	}
	return &render.Figure{Frame: f, Scene: s, Camera: d.Camera, Compare: d.Compare, Hidden: d.Hidden}
}

func hasSteadyState(s scene.Scene) bool {
	_, err := model.SteadyFrequency(s)
	return err == nil
}
