package ui

import (
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fieldlab/internal/check"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

// typeCharge leaves a value half typed, with the focus in its field.
func (u *user) typeCharge(text string) *entry {
	u.Draft.Edit(func() { u.Draft.Editor.Select(0) })
	u.press("Ctrl+2")
	e := u.row(u.panels.inspector.form, "Line charge").entries[0]
	u.window.Canvas().Focus(e)
	e.SetText(text)
	return e
}

func TestEveryKeyThatATextFieldDoesNotNeedReachesItsCommand(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	e := u.typeCharge("1 nC/m")
	for k := range u.commands.list {
		c := &u.commands.list[k]
		ran := false
		c.run = func() { ran = true }
		_, isCustom := c.key.shortcut().(*desktop.CustomShortcut)
		isFunctionKey := len(c.key) > 1 && c.key[0] == 'F'
		wanted := isCustom || isFunctionKey || c.id == nextScene || c.id == previousScene
		if c.key == "" || c.id == undo || c.id == redo { // which the menu bar takes first
			continue
		}
		u.window.Canvas().Focus(e)
		u.press(c.key)
		if ran != wanted {
			t.Errorf("%s in a text field: %q ran is %v", c.key, c.label, ran)
		}
	}
}

func TestScreenshotFromATextFieldTakesItsValueFirst(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.typeCharge("7 nC/m")
	u.press("F12")
	u.untilWritten()
	check.Within(t, "the charge", scene.All[*scene.Charge](u.scene())[0].Q, 7e-9, 1e-12)
	if len(check.Must(filepath.Glob(u.path("*.png")))(t)) != 1 {
		t.Error("there is no screenshot")
	}
	u.press("Ctrl+0")
	if u.window.Canvas().Focused() != fyne.Focusable(u.panels.field) {
		t.Error("Ctrl+0 has not returned to the field")
	}
}
