package ui

import (
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

// withFile returns a user who has saved the dipole, and the path of its file.
func withFile(t *testing.T) (*user, string) {
	u := newUser(t, physics.Electrostatics)
	u.press("Ctrl+S")
	u.answer("Save") // under the name that is offered
	return u, u.path("dipole.toml")
}

func (u *user) expectInFile(path string, want scene.Scene) {
	u.t.Helper()
	saved := check.Must(scene.Load(path))(u.t)
	if !saved.Equal(want) {
		u.t.Errorf("%s holds:\n%s\nwant:\n%s", path, saved.Text(), want.Text())
	}
}

func (u *user) drop(path string) {
	u.files.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(path)})
}

func TestChangesAreNotDiscardedUnasked(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.moveCharge()
	edited := u.scene()
	membrane := u.panels.physics.buttons[physics.Membrane]
	test.Tap(membrane)
	u.answer("Cancel")
	u.expectScene(edited)
	test.Tap(membrane)
	u.answer("Save")
	u.answer("Save") // under the name that is offered
	u.expectInFile(u.path("dipole.toml"), edited)
	if u.Draft.Physics() != physics.Membrane {
		t.Error("the membrane was not opened")
	}
}

func TestSceneFollowsItsFile(t *testing.T) {
	u, path := withFile(t)
	other := u.scene().Remove(0)
	check.OK(t, formats.WriteText(path, "broken ["))
	u.files.lookAtFile()
	u.expectStatus("dipole.toml", widget.DangerImportance)
	check.OK(t, document.Save(other, path))
	u.until("the reload", func() bool { return u.scene().Equal(other) })
	u.moveCharge()
	u.press("Ctrl+S")
	u.expectNoDialog()
	u.expectInFile(path, u.scene())
}

func TestSavingOverAChangedFileAsks(t *testing.T) {
	const broken = "# half-way through an edit\n[[charge"
	other := small(physics.Electrostatics).Scene.Remove(0).Text()
	cases := []struct {
		name string
		text string
		then func(u *user)
	}{
		{"before it is noticed", other, func(*user) {}},
		{"after a failed reload", broken, func(u *user) { u.files.lookAtFile() }},
		{"after a refused reload", other, func(u *user) {
			u.files.lookAtFile()
			u.answer("Keep mine")
		}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			u, path := withFile(t)
			u.moveCharge()
			check.OK(t, formats.WriteText(path, c.text))
			c.then(u)
			u.press("Ctrl+S")
			u.expectDialog("dipole.toml", "another program")
			u.press("Escape")
			if string(check.Must(os.ReadFile(path))(t)) != c.text {
				t.Fatal("the file was replaced without consent")
			}
			u.press("Ctrl+S")
			u.answer("Replace")
			u.expectInFile(path, u.scene())
			u.press("Ctrl+S")
			u.expectNoDialog()
		})
	}
}

func TestFileThatChangesWhileItIsOpenedIsFollowed(t *testing.T) {
	u, path := withFile(t)
	u.moveCharge()
	edited := u.scene()
	u.drop(path)
	u.until("the question", func() bool { return u.dialog() != nil })
	u.answer("Save") // to the very file that has just been read
	u.files.lookAtFile()
	u.expectScene(edited)
}

func TestDeletedFileIsNoticed(t *testing.T) {
	u, path := withFile(t)
	check.OK(t, os.Remove(path))
	u.files.lookAtFile()
	u.expectStatus("deleted", widget.WarningImportance)
	if !strings.HasPrefix(u.window.Title(), "•") {
		t.Errorf("the title is %q", u.window.Title())
	}
	u.untilCopies(1)
	u.press("Ctrl+S")
	u.expectInFile(path, u.scene())
	u.untilCopies(0)
}

func TestQuittingRightAfterTheFileIsDeletedAsks(t *testing.T) {
	u, path := withFile(t)
	check.OK(t, os.Remove(path))
	u.press("Ctrl+Q")
	u.expectDialog("last copy")
	u.answer("Save")
	u.expectInFile(path, u.scene())
}

func TestFileThatComesBackIsReloadedUnasked(t *testing.T) {
	u, path := withFile(t)
	other := u.scene().Remove(0)
	check.OK(t, os.Remove(path)) // as some editors do while they save
	u.files.lookAtFile()
	check.OK(t, document.Save(other, path))
	u.files.lookAtFile()
	u.expectScene(other)
	if u.Draft.Unsaved() {
		t.Error("it counts as unsaved")
	}
}

func TestDroppedFileIsOpened(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	path := u.path("my scene.toml")
	other := u.scene().Remove(0)
	check.OK(t, formats.WriteText(path, "broken ["))
	u.drop(path)
	u.until("a complaint", func() bool { return u.dialog() != nil })
	u.answer("Close")
	check.OK(t, document.Save(other, path))
	u.drop(path)
	u.until("the file", func() bool { return u.Draft.Document.Path == path })
	u.expectScene(other)
}

func TestSlidesAreTheScenesInTheFolder(t *testing.T) {
	u, _ := withFile(t)
	first := u.scene()
	last := first.Remove(0)
	check.OK(t, formats.WriteText(u.path("e.toml"), "broken ["))
	check.OK(t, document.Save(last, u.path("f.toml")))
	u.press("F5", "z", "z", "x", "Right", "Right")
	u.expectScene(last)
	u.press("Prior")
	u.expectScene(first)
}
