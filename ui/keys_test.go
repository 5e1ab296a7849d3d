package ui

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"fieldlab/internal/check"
	"fieldlab/internal/editor"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// press sends keys where the driver would. Each is a character, or the name of a key or of a shortcut.
func (u *user) press(keys ...string) {
	c := u.window.Canvas()
	for _, key := range keys {
		typedRune, typedKey := c.OnTypedRune(), c.OnTypedKey()
		if focused := c.Focused(); focused != nil {
			typedRune, typedKey = focused.TypedRune, focused.TypedKey
		}
		switch shortcut := (command{key: key}).shortcut(); {
		case shortcut != nil:
			c.(fyne.Shortcutable).TypedShortcut(shortcut)
		case len(key) == 1:
			typedRune(rune(key[0]))
		default:
			typedKey(&fyne.KeyEvent{Name: fyne.KeyName(key)})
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

func TestCornersAreEditedByKeysAlone(t *testing.T) {
	u := newUser(t, scene.Electrostatics, t.TempDir())
	u.tools.shape.SetSelected("triangle")
	u.press("d", "Return")
	corners := func() []field.Point { return scene.All[*scene.Dielectric](u.scene())[0].Shape.(*scene.Polygon).Points }
	placed := corners()

	u.press(">", ">", "Up")
	if got := corners(); got[0] != placed[0] || got[2] != placed[2] || !(got[1].Y > placed[1].Y) {
		t.Fatalf("raising the second of %v gave %v", placed, got)
	}
	typeInto(u.sidebar.objects.inspector.entries["Corner 2 of 3"][1], "30 cm")
	u.press("Ctrl+D")
	if got := corners(); len(got) != 4 || got[1].Y != 0.3 {
		t.Fatalf("typing a height and adding a corner gave %v", got)
	}
	check.Near(t, "height of the new corner", corners()[2].Y, (0.3+placed[2].Y)/2, 1e-12)
	u.press("<", "<", "Delete", "Delete") // of which the second would leave too few
	if got := corners(); len(got) != 3 || got[0].Y != 0.3 || u.statusBar.notice == "" {
		t.Fatalf("removing the first corner twice gave %v, and the notice %q", got, u.statusBar.notice)
	}
	if u.press("Escape", "Delete"); u.dirty() {
		t.Errorf("after letting go and deleting, the scene is:\n%s", u.scene().Text())
	}
}

func TestAnySetOfObjectsIsSelectedByKeys(t *testing.T) {
	u := newUser(t, scene.Electrostatics, t.TempDir())
	check.OK(t, u.change(func(s *scene.Scene) {
		s.Objects = nil
		for k := range 5 {
			*s = s.Add(&scene.Probe{At: at(float64(k)/10, 0)})
		}
	}))
	u.press("]", "]", "}", "]", "{", "[", "Up")
	var raised []bool
	for _, p := range scene.All[*scene.Probe](u.scene()) {
		raised = append(raised, p.At.Y > 0)
	}
	if want := []bool{true, true, false, true, false}; !slices.Equal(raised, want) {
		t.Errorf("raised: %v, want %v", raised, want)
	}
}

func TestKeysWorkWhileAControlHasTheFocus(t *testing.T) {
	u := newUser(t, scene.Electrostatics, t.TempDir())
	u.press("Ctrl+4")
	u.window.Canvas().Focus(find[*checkBox](u.sidebar.view.form.box)[0])
	if u.press("z"); !u.scene().View.Surface || u.dirty() {
		t.Errorf("Z gave the view %+v, which should not count as a change to an example", u.scene().View)
	}
	for _, dialog := range []string{"Ctrl+E", "Ctrl+G"} {
		u.press(dialog)
		u.window.Canvas().FocusNext() // from the last answer to the first control
		if len(u.buttons()) == 0 {
			t.Fatalf("%s opened nothing", dialog)
		}
		if u.press("Escape"); len(u.buttons()) > 0 {
			t.Errorf("Escape left the dialog of %s open", dialog)
		}
	}
}

func TestNoKeyHasTwoMeanings(t *testing.T) {
	for _, physics := range []string{scene.Electrostatics, scene.Membrane} {
		u, meanings := newUser(t, physics, t.TempDir()), map[string]string{}
		claim := func(key, meaning string) {
			if other, taken := meanings[key]; taken && key != "" {
				t.Errorf("%s is both %q and %q", key, other, meaning)
			}
			meanings[key] = meaning
		}
		for _, c := range u.commands {
			claim(c.key, c.label)
		}
		for _, tool := range editor.Tools {
			if u.offers(&tool) {
				claim(string(tool.Key), tool.Name)
			}
		}
	}
}
