package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/physics"
	"fieldlab/internal/simulation"
	"fieldlab/internal/workspace"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func (u *user) copies() []string { return check.Must(filepath.Glob(u.path("autosave-*.toml")))(u.t) }

func (u *user) untilCopies(count int) {
	u.t.Helper()
	u.until(fmt.Sprint(count, " autosaves"), func() bool { return len(u.copies()) == count })
}

// terminate ends the program as a signal does when Fyne drops the calls that are waiting, and starts it again.
func (u *user) terminate() *user {
	u.signal()
	u.close()
	return newUserIn(u.t, u.folder, physics.Membrane)
}

func TestUnsavedWorkIsOfferedOnlyOnceItsProgramHasEnded(t *testing.T) {
	first := newUser(t, physics.Electrostatics)
	first.moveCharge()
	first.untilCopies(1)
	newUserIn(t, first.folder, physics.Electrostatics).expectNoDialog()

	first.Close() // without the last words that a crash has no time for
	second := newUserIn(t, first.folder, physics.Membrane)
	newUserIn(t, first.folder, physics.Electrostatics).expectNoDialog() // while the second is offering it
	second.answer("Restore")
	second.expectScene(first.scene())
	if second.window.Title() != "• dipole – Fieldlab" {
		t.Errorf("the title is %q", second.window.Title())
	}
}

func TestSignalLosesNothing(t *testing.T) {
	first := newUser(t, physics.Electrostatics)
	first.mouseDown(at(0.15, 0))
	first.mouseTo(at(0.3, 0.3))
	second := first.terminate()
	second.answer("Restore")
	second.expectScene(first.scene())
}

func TestSignalKeepsAValueThatIsBeingTyped(t *testing.T) {
	first := newUser(t, physics.Electrostatics)
	first.press("]")
	e := first.row(first.panels.inspector.form, "Line charge").entries[0]
	first.window.Canvas().Focus(e)
	e.SetText("7 nC/m")
	second := first.terminate()
	second.answer("Restore")
	check.Within(t, "the charge", scene.All[*scene.Charge](second.scene())[0].Q, 7e-9, 1e-12)
}

func TestSignalKeepsNotesThatAreBeingTypedUnlessCancelled(t *testing.T) {
	first := newUser(t, physics.Electrostatics)
	typeNotes := func(u *user, text string) {
		test.Tap(u.panels.notes.edit)
		find[*widget.Entry](u.dialog())[0].SetText(text)
	}
	typeNotes(first, "Half a thought")
	second := first.terminate()
	second.answer("Restore")
	typeNotes(second, "A mistake")
	second.answer("Cancel")
	third := second.terminate()
	third.answer("Restore")
	if third.scene().Notes != "Half a thought" {
		t.Errorf("the notes are %q", third.scene().Notes)
	}
}

func TestSizeIsStoredBeforeTheEnd(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.window.Resize(fyne.NewSize(1111, 666))
	stored := u.app.Preferences()
	u.until("the size to be stored", func() bool { return stored.Float("width") == 1111 })
	check.Near(t, "the height", stored.Float("height"), 666, 0)
}

func TestQuittingLeavesNothingBehind(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.moveCharge()
	u.untilCopies(1)
	u.press("Ctrl+Q")
	u.answer("Discard")
	u.close()
	left := check.Must(os.ReadDir(u.folder))(t)
	if len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}

func TestRestoredWorkReplacesOnlyTheFileThatItCameFrom(t *testing.T) {
	for _, changed := range []bool{false, true} {
		first, path := withFile(t)
		newer := first.scene().Remove(0)
		first.moveCharge()
		second := first.terminate()
		if changed {
			check.OK(t, document.Save(newer, path))
		}
		second.answer("Restore")
		second.files.lookAtFile()
		second.press("Ctrl+S")
		if changed {
			second.expectDialog("another program")
			second.expectInFile(path, newer)
			second.answer("Replace")
		}
		second.expectInFile(path, first.scene())
	}
}

func TestEveryCopyIsOfferedWithItsDateAndADamagedOneIsReported(t *testing.T) {
	folder := t.TempDir()
	leave := func(name, text string, day int) string {
		path := filepath.Join(folder, name)
		date := time.Date(2024, time.March, day, 14, 5, 0, 0, time.Local)
		check.OK(t, formats.WriteText(path, text))
		check.OK(t, os.Chtimes(path, date, date))
		return path
	}
	work := small(physics.Electrostatics).Scene.Remove(0)
	oldest := leave("autosave-1.toml", work.Text(), 1)
	damaged := leave("autosave-2.toml", "physics = \"membr", 3)
	leave("autosave-3.toml", "", 2)

	u := newUserIn(t, folder, physics.Electrostatics)
	u.expectDialog("damaged", "3 March 2024 at 14:05", damaged)
	u.press("Return")
	u.expectDialog("damaged", "2 March 2024")
	u.answer("Discard")
	u.expectDialog("Restore unsaved work?", "1 March 2024")
	u.answer("Restore")
	u.expectScene(work)
	if !slices.Equal(u.copies(), []string{oldest, damaged}) {
		t.Errorf("the copies are %v", u.copies())
	}
}

func TestAutosaveOfTheReleaseOpensWhole(t *testing.T) {
	const fixture = "testdata/release1/autosave-25607.toml"
	folder := t.TempDir()
	ofLivingProcess := filepath.Join(folder, fmt.Sprintf("autosave-%d.toml", os.Getppid()))
	check.OK(t, os.WriteFile(ofLivingProcess, check.Must(os.ReadFile(fixture))(t), 0o600))
	u := newUserIn(t, folder, physics.Membrane)
	u.expectDialog("week 2.toml")
	u.answer("Restore")
	u.expectScene(check.Must(scene.Load(fixture))(t))
	d := u.Draft.Document
	if d.Name != "week 2.toml" || d.Path != "/tmp/lectures/week 2.toml" || len(d.Scene.Objects) != 4 {
		t.Errorf("%d objects were restored as %s, of %s", len(d.Scene.Objects), d.Name, d.Path)
	}
}

// settingsOfTheRelease returns the path of a copy of a file that the release has written.
func settingsOfTheRelease(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "preferences.json")
	check.OK(t, os.WriteFile(path, check.Must(os.ReadFile("testdata/release1/preferences.json"))(t), 0o600))
	return path
}

func openStore(t *testing.T, path string) *workspace.FileStore {
	return workspace.OpenStore(path, func(err error) { t.Error(err) })
}

func TestSettingsOfTheReleaseOpenWhole(t *testing.T) {
	path := settingsOfTheRelease(t)
	for _, start := range []string{"first", "second"} { // the second reads what the first has stored
		automatic := simulation.Engine{Device: devices.Auto}
		u := launchWith(t, test.NewTempApp(t), openStore(t, path), t.TempDir(), automatic)
		u.start(small(physics.Membrane))
		u.settle()
		got := fmt.Sprintln(u.window.Canvas().Size(), u.dark, u.Settings.Snap, u.panels.transport.speed.Text,
			u.Settings.Folder(), u.menus.recent)
		want := "{1200 760} true true 4× /tmp/lectures [/tmp/lectures/week 2.toml /tmp/lectures/coax.toml]\n"
		if got != want {
			t.Errorf("the %s start has %s, want %s", start, got, want)
		}
		if u.frame().Engine.Device != devices.CPU || u.frame().Engine.Precision != field.Float32 {
			t.Errorf("the %s start computes on %s", start, u.frame().Engine)
		}
		u.close()
	}
}
