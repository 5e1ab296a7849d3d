package ui

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/internal/editor"
	"fieldlab/internal/frame"
	"fieldlab/internal/physics"
	"fieldlab/internal/simulation"
	"fieldlab/internal/workspace"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// user drives a lab, and stands in for Fyne's main loop.
type user struct {
	*lab
	t      testing.TB
	calls  chan func()
	folder string             // for the user's files and the program's own
	signal context.CancelFunc // does what SIGTERM does to the program's context
}

// small returns a simple example of a physics on a grid that takes no time.
func small(p *physics.Physics) document.Document {
	d := workspace.Starter(p).Document
	if p == physics.Electrostatics {
		d, _ = document.Open("dipole")
		d.Scene = d.Scene.Remove(0, 1).Add(d.Scene.Objects[:2]...) // its charges, with no formula to place them
		d.Scene.Parameters = nil
	}
	d.Scene.Domain.Cells = 64
	return d
}

func newUser(t *testing.T, p *physics.Physics) *user { return newUserIn(t, t.TempDir(), p) }

func newUserIn(t testing.TB, folder string, p *physics.Physics) *user {
	u := launch(t, test.NewTempApp(t), folder, simulation.Engine{Device: devices.CPU})
	u.Settings.SetFolder(folder)
	u.start(small(p))
	u.settle()
	return u
}

// launch makes a window that has yet to be started.
func launch(t testing.TB, app fyne.App, folder string, engine simulation.Engine) *user {
	return launchWith(t, app, app.Preferences(), folder, engine)
}

func launchWith(t testing.TB, app fyne.App, store workspace.Store, folder string, engine simulation.Engine) *user {
	ctx, signal := context.WithCancel(context.Background())
	u := &user{t: t, calls: make(chan func(), 4096), folder: folder, signal: signal}
	u.lab = newLab(ctx, app, store, func(call func()) { u.calls <- call }, folder, engine)
	t.Cleanup(u.close)
	return u
}

func (u *user) scene() scene.Scene { return u.Draft.Scene() }

func (u *user) frame() *frame.Frame { return u.Run.Status.Frame }

func (u *user) path(name string) string { return filepath.Join(u.folder, name) }

func (u *user) change(edit func(s *scene.Scene)) {
	u.t.Helper()
	check.OK(u.t, u.Draft.Change(edit))
}

func (u *user) until(what string, done func() bool) {
	u.t.Helper()
	limit := time.After(time.Minute)
	for !done() {
		select {
		case call := <-u.calls:
			call()
		case <-limit:
			u.t.Fatalf("still waiting for %s; the runner's error is %v", what, u.Run.Status.Err)
		}
	}
}

// settle waits until the scene has been computed and drawn. While a wave plays, the view may never be idle.
func (u *user) settle() {
	u.t.Helper()
	view := u.panels.field
	u.until("a frame of the scene", func() bool {
		return u.Run.Status.Err == nil && !u.Run.IsWaiting() && u.frame() != nil && u.frame().Scene.Equal(u.scene())
	})
	older := view.shown + 1 // the picture in progress may be of an older frame
	u.until("a picture of that frame", func() bool { return !view.busy || view.shown > older })
	u.refresh()
}

func at(x, y float64) field.Point { return field.Point{X: x, Y: y} }

func (u *user) eventAt(p field.Point) fyne.PointEvent {
	plot, _ := u.panels.field.firstPlot()
	place := plot.ToCanvas(p)
	return fyne.PointEvent{Position: fyne.NewPos(float32(place.X), float32(place.Y))}
}

func (u *user) mouseDown(p field.Point) {
	u.panels.field.MouseDown(&desktop.MouseEvent{PointEvent: u.eventAt(p), Button: desktop.MouseButtonPrimary})
}

func (u *user) mouseTo(p field.Point) {
	u.panels.field.Dragged(&fyne.DragEvent{PointEvent: u.eventAt(p)})
}

func (u *user) mouseUp() { u.panels.field.MouseUp(nil) }

func (u *user) drag(path ...field.Point) {
	u.mouseDown(path[0])
	for _, p := range path[1:] {
		u.mouseTo(p)
	}
	u.mouseUp()
}

// moveCharge drags the dipole's right charge away.
func (u *user) moveCharge() { u.drag(at(0.15, 0), at(0.3, 0.3)) }

// press sends keys where the driver would.
func (u *user) press(keys ...key) {
	c := u.window.Canvas()
	for _, k := range keys {
		typedRune := c.OnTypedRune()
		typedKey := c.OnTypedKey()
		if c.Focused() != nil {
			typedRune = c.Focused().TypedRune
			typedKey = c.Focused().TypedKey
		}
		text, inText := c.Focused().(fyne.Shortcutable)
		switch {
		case inText && k.shortcut() != nil && standardShortcuts[k] == nil: // the menu bar takes the standard ones
			text.TypedShortcut(k.shortcut())
		case k.shortcut() != nil:
			c.(fyne.Shortcutable).TypedShortcut(k.shortcut())
		case len(k) == 1:
			typedRune(rune(k[0]))
		default:
			typedKey(&fyne.KeyEvent{Name: fyne.KeyName(k)})
		}
	}
}

func find[W fyne.CanvasObject](within fyne.CanvasObject) (found []W) {
	for _, o := range test.LaidOutObjects(within) {
		if w, ok := o.(W); ok {
			found = append(found, w)
		}
	}
	return found
}

// row returns the row of a form that has a label.
func (u *user) row(f *form, label string) *row {
	u.t.Helper()
	k := slices.IndexFunc(f.rows, func(r *row) bool { return r.shown.Label == label })
	if k < 0 {
		u.t.Fatalf("the form has no row %q", label)
	}
	return f.rows[k]
}

func typeInto(e *entry, text string) {
	e.SetText(text)
	e.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
}

func (u *user) dialog() fyne.CanvasObject { return u.window.Canvas().Overlays().Top() }

// buttons returns those of the open dialog.
func (u *user) buttons() []*answerButton {
	if u.dialog() == nil {
		return nil
	}
	return find[*answerButton](u.dialog())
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

func (u *user) dialogText() string {
	var lines []string
	for _, label := range find[*widget.Label](u.dialog()) {
		lines = append(lines, label.Text)
	}
	return strings.Join(lines, "\n")
}

// expectDialog stops the test unless the open dialog says all of some things.
func (u *user) expectDialog(phrases ...string) {
	u.t.Helper()
	if u.dialog() == nil {
		u.t.Fatalf("no dialog is open to say %q", phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(u.dialogText(), phrase) {
			u.t.Fatalf("the dialog does not say %q:\n%s", phrase, u.dialogText())
		}
	}
}

func (u *user) expectNoDialog() {
	u.t.Helper()
	if u.dialog() != nil {
		u.t.Fatalf("a dialog is open:\n%s", u.dialogText())
	}
}

// menuItems opens a button's menu, and returns a label and a way to tap it for each item.
func (u *user) menuItems(b *button) map[string]fyne.Tappable {
	test.Tap(b)
	items := map[string]fyne.Tappable{}
	for _, item := range find[*widget.PopUpMenu](u.dialog())[0].Items {
		if tappable, ok := item.(fyne.Tappable); ok {
			items[find[*canvas.Text](item)[0].Text] = tappable
		}
	}
	return items
}

// choose picks an item from a button's menu.
func (u *user) choose(b *button, label string) {
	u.t.Helper()
	item, ok := u.menuItems(b)[label]
	if !ok {
		u.t.Fatalf("the menu of %q has no %q", b.Text, label)
	}
	test.Tap(item)
}

// option returns one in the rail's flyout.
func (u *user) option(label string) *button {
	u.t.Helper()
	for _, b := range find[*button](u.panels.tools.flyout) {
		if strings.HasPrefix(b.Text, label) && u.panels.tools.flyout.Visible() {
			return b
		}
	}
	u.t.Fatalf("no flyout offers %q", label)
	return nil
}

func (u *user) tool(id editor.ToolID) *button { return u.panels.tools.slotOf(editor.ToolOf(id)).button }

func (u *user) expectStatus(phrase string, importance widget.Importance) {
	u.t.Helper()
	u.refresh()
	message := u.panels.status.message
	level := importances[u.panels.status.notice.Level]
	if !strings.Contains(message.Text, phrase) || level != importance {
		u.t.Errorf("the status is %q at level %d, want %q at %d", message.Text, level, phrase, importance)
	}
}

func (u *user) expectScene(want scene.Scene) {
	u.t.Helper()
	if !u.scene().Equal(want) {
		u.t.Fatalf("the scene is:\n%s\nwant:\n%s", u.scene().Text(), want.Text())
	}
}
