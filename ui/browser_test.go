package ui

import (
	"os"
	"testing"

	"fyne.io/fyne/v2/test"

	"fieldlab/internal/physics"
)

// tap presses the button of a dialog's content that has a label.
func (u *user) tap(label string) {
	u.t.Helper()
	for _, b := range find[*button](u.dialog()) {
		if b.Text == label {
			test.Tap(b)
			return
		}
	}
	u.t.Fatalf("the dialog has no button %q", label)
}

func TestSaveMakesAFolder(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.write("taken", "a file")
	u.press("Ctrl+S")
	for _, name := range []string{"taken", "week 2"} {
		u.tap("New folder…")
		find[*textField](u.dialog())[0].SetText(name)
		u.press("Return")
		if name == "taken" {
			u.expectDialog("cannot be made")
		}
	}
	u.answer("Save")
	u.expectInFile(u.path("week 2/dipole.toml"), u.scene())
}

func TestSaveOffersToMakeTheFolderOfATypedPath(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.press("Ctrl+S")
	typeInto(find[*entry](u.dialog())[0], "term/week 3/first")
	u.answer("Cancel")
	if _, err := os.Stat(u.path("term")); err == nil || u.Settings.Folder() != u.folder {
		t.Fatal("the folder was made or remembered without consent")
	}
	u.answer("Save")
	u.answer("Make the folder")
	u.expectInFile(u.path("term/week 3/first.toml"), u.scene())
}

func TestSaveTakesAPastedPathInQuotes(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.press("Ctrl+S")
	typeInto(find[*entry](u.dialog())[0], `"`+u.path("my scene.toml")+`"`)
	u.expectInFile(u.path("my scene.toml"), u.scene())
}
