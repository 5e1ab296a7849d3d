package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// user drives a lab, and stands in for Fyne's main loop.
type user struct {
	*lab
	t      *testing.T
	calls  chan func()
	folder string
}

func newUser(t *testing.T, physics, folder string) *user {
	u := &user{t: t, calls: make(chan func(), 4096), folder: folder}
	app := test.NewTempApp(t)
	app.Preferences().SetString(folderKey, folder)
	u.lab = newLab(app, func(call func()) { u.calls <- call }, folder, simulation.Engine{Device: "cpu"})
	t.Cleanup(u.close)
	d := starter(physics)
	d.Scene.Domain.Cells = 64
	u.start(d)
	u.settle()
	return u
}

func (u *user) until(what string, done func() bool) {
	u.t.Helper()
	for limit := time.After(2 * time.Minute); !done(); {
		select {
		case call := <-u.calls:
			call()
		case <-limit:
			u.t.Fatalf("still waiting for %s; the runner's error is %v", what, u.status.Err)
		}
	}
}

// settle waits until the scene has been computed and drawn. While a wave plays, the view may never be idle.
func (u *user) settle() {
	u.t.Helper()
	u.until("a frame of the scene", func() bool { return u.status.Frame != nil && u.status.Frame.Scene.Equal(u.scene()) })
	older := u.view.shown + 1 // the picture in progress may be of an older frame
	u.until("a picture of that frame", func() bool { return !u.view.busy || u.view.shown > older })
	u.refresh()
}

func (u *user) drag(path ...field.Point) {
	plot, _ := u.view.plot(field.Point{})
	event := func(p field.Point) fyne.PointEvent {
		return fyne.PointEvent{Position: fyne.NewPos(float32(plot.ToCanvas(p).X), float32(plot.ToCanvas(p).Y))}
	}
	u.view.MouseDown(&desktop.MouseEvent{PointEvent: event(path[0]), Button: desktop.MouseButtonPrimary})
	for _, p := range path[1:] {
		u.view.Dragged(&fyne.DragEvent{PointEvent: event(p)})
	}
	u.view.MouseUp(nil)
}

// buttons returns those of the open dialog.
func (u *user) buttons() []*answerButton {
	if top := u.window.Canvas().Overlays().Top(); top != nil {
		return find[*answerButton](top)
	}
	return nil
}

func (u *user) answer(label string) {
	u.t.Helper()
	for _, b := range u.buttons() {
		if b.Text == label {
			test.Tap(b)
			return
		}
	}
	u.t.Fatalf("no dialog offers %q", label)
}

func typeInto(e *entry, text string) {
	e.SetText(text)
	e.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
}

func at(x, y float64) field.Point { return field.Point{X: x, Y: y} }

func TestChargeIsPlacedDraggedTypedAndDeleted(t *testing.T) {
	u := newUser(t, scene.Electrostatics, t.TempDir())
	charge := func() *scene.Charge { return scene.All[*scene.Charge](u.scene())[2] }
	u.view.TypedRune('p')
	u.drag(at(-0.3, 0.3))
	u.drag(at(-0.3, 0.3), at(0, 0.2), at(0.25, 0.35))
	check.Near(t, "the dragged charge", charge().At.Sub(at(0.25, 0.35)).Norm(), 0, 1e-3)
	u.settle()
	before := u.status.Frame.Field.Value(charge().At)

	q := u.sidebar.objects.inspector.entries["Line charge"][0]
	typeInto(q, "2 furlongs")
	if u.settle(); q.Text != "2 furlongs" || charge().Q != 1e-9 {
		t.Errorf("after a mistake the field holds %q, and the charge is %g", q.Text, charge().Q)
	}
	typeInto(q, "-2 nC/m")
	if u.settle(); charge().Q != -2e-9 || !(before > 0 && u.status.Frame.Field.Value(charge().At) < 0) {
		t.Errorf("the charge is %g, and its potential went from %g to %g", charge().Q, before, u.status.Frame.Field.Value(charge().At))
	}
	if u.view.TypedKey(&fyne.KeyEvent{Name: fyne.KeyDelete}); u.dirty() {
		t.Errorf("after deleting it, the scene is:\n%s", u.scene().Text())
	}
}

func TestEverythingIsPlacedByKeysAlone(t *testing.T) {
	u := newUser(t, scene.Electrostatics, t.TempDir())
	u.view.TypedRune('o')
	for _, key := range []fyne.KeyName{fyne.KeyUp, fyne.KeyUp, fyne.KeyReturn, fyne.KeyRight} {
		u.view.TypedKey(&fyne.KeyEvent{Name: key})
	}
	if probes := scene.All[*scene.Probe](u.scene()); len(probes) != 1 || !(probes[0].At.Y > probes[0].At.X && probes[0].At.X > 0) {
		t.Errorf("the scene is:\n%s", u.scene().Text())
	}
}

func TestClicksOnARunningMembraneAreReproduced(t *testing.T) {
	u := newUser(t, scene.Membrane, t.TempDir())
	for _, x := range []float64{0.1, 0.3} {
		step := u.status.Frame.Step
		u.until("the wave to move", func() bool { return u.status.Frame.Step > step+1 })
		u.drag(at(x, -0.3))
	}
	u.step()
	check.OK(t, u.change(func(s *scene.Scene) { s.Title = "paused" })) // so that a picture of this scene comes after the step
	u.settle()
	path, steps := filepath.Join(u.folder, "live.npy"), 0
	o := u.newOrder()
	o.what = exportField
	check.OK(t, o.fulfil(t.Context(), u.runner, path, func(float64) {}))
	check.OK(t, u.runner.Inspect(t.Context(), func(a, _ *simulation.Simulation) error { steps = a.Step(); return nil }))

	if plucks := scene.All[*scene.Pluck](u.scene()); len(plucks) != 3 || !(plucks[2].Time > plucks[1].Time && plucks[1].Time > 0) {
		t.Fatalf("the scene is:\n%s", u.scene().Text())
	}
	replay := check.Must(simulation.Start(t.Context(), u.scene(), u.side))(t)
	defer replay.Close()
	check.OK(t, replay.Advance(t.Context(), steps))
	check.SameBits(t, "the export", check.Must(formats.ReadField(path))(t).Values, check.Must(replay.Field(t.Context(), scene.Displacement))(t).Values)
}

func TestCompareShowsAVerdict(t *testing.T) {
	u := newUser(t, scene.Electrostatics, t.TempDir())
	u.top.other.SetSelected("cpu/float32")
	u.until("a comparison", func() bool { return u.status.Frame.Comparison != nil })
	if c := u.status.Frame.Comparison; c.Verdict != frame.Rounding {
		t.Errorf("float32 against float64 is %s", c.Verdict)
	}
}

func TestChangesAreNotDiscardedUnasked(t *testing.T) {
	u := newUser(t, scene.Electrostatics, t.TempDir())
	u.drag(at(0.15, 0), at(0.3, 0.3))
	edited := u.scene()
	test.Tap(u.top.physics[scene.Membrane])
	if u.answer("Cancel"); !u.scene().Equal(edited) {
		t.Fatal("Cancel lost the scene")
	}
	test.Tap(u.top.physics[scene.Membrane])
	u.answer("Save")
	u.answer("Save") // under the name that is offered
	if saved := check.Must(scene.Load(filepath.Join(u.folder, "dipole.toml")))(t); !saved.Equal(edited) || !u.isMembrane() {
		t.Errorf("the file holds:\n%s", saved.Text())
	}
}

func TestUnsavedWorkIsOfferedAfterACrash(t *testing.T) {
	first := newUser(t, scene.Electrostatics, t.TempDir())
	first.drag(at(0.15, 0), at(0.3, 0.3))
	first.until("the autosave", func() bool { return first.autosave.kept != nil })
	const deadProcess = 1 << 30
	check.OK(t, os.Rename(first.autosave.path(), filepath.Join(first.folder, fmt.Sprintf(autosaveName, deadProcess))))
	second := newUser(t, scene.Membrane, first.folder)
	if second.answer("Restore"); !second.scene().Equal(first.scene()) || !second.dirty() || second.document.Name != "dipole" {
		t.Errorf("%s was restored as:\n%s", second.document.Name, second.scene().Text())
	}
}

func TestSceneFollowsItsFile(t *testing.T) {
	u := newUser(t, scene.Electrostatics, t.TempDir())
	path, other := filepath.Join(u.folder, "scene.toml"), u.scene().Remove(0)
	u.saveTo(path, nil)
	check.OK(t, formats.WriteText(path, "broken ["))
	if u.reloadIfChanged(); u.statusBar.message.Importance != widget.DangerImportance || u.dirty() {
		t.Errorf("a broken file gave the message %q", u.statusBar.message.Text)
	}
	check.OK(t, document.Save(other, path))
	u.until("the reload", func() bool { return u.scene().Equal(other) })
}

func TestScreenshotCarriesItsScene(t *testing.T) {
	u := newUser(t, scene.Electrostatics, t.TempDir())
	u.view.TypedKey(&fyne.KeyEvent{Name: fyne.KeyF12})
	u.until("the export", func() bool { return u.statusBar.notice != "" })
	if d := check.Must(document.Open(filepath.Join(u.folder, "dipole-1.png")))(t); !d.Scene.Equal(u.scene()) {
		t.Errorf("the figure holds:\n%s", d.Scene.Text())
	}
}

func TestDroppedFileIsOpened(t *testing.T) {
	u := newUser(t, scene.Electrostatics, t.TempDir())
	path, other := filepath.Join(u.folder, "my scene.toml"), u.scene().Remove(0)
	drop := func() { u.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(path)}) }
	check.OK(t, formats.WriteText(path, "broken ["))
	drop()
	u.until("a complaint", func() bool { return len(u.buttons()) > 0 })
	u.answer("Close")
	check.OK(t, document.Save(other, path))
	drop()
	u.until("the file", func() bool { return u.document.Path == path && u.scene().Equal(other) })
}
