package ui

import (
	"encoding/json"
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

// appWithSettings returns one that has read a settings file, with the types that Fyne gives to JSON's values.
func appWithSettings(t *testing.T, path string) fyne.App {
	var stored map[string]any
	check.OK(t, json.Unmarshal(check.Must(os.ReadFile(path))(t), &stored))
	app := test.NewTempApp(t)
	for name, value := range stored {
		switch value := value.(type) {
		case bool:
			app.Preferences().SetBool(name, value)
		case float64:
			app.Preferences().SetFloat(name, value)
		case string:
			app.Preferences().SetString(name, value)
		case []any:
			var list []string
			for _, item := range value {
				list = append(list, item.(string))
			}
			app.Preferences().SetStringList(name, list)
		}
	}
	return app
}

func TestSettingsOfTheReleaseOpenWhole(t *testing.T) {
	app := appWithSettings(t, "testdata/release1/preferences.json")
	for _, start := range []string{"first", "second"} { // the second reads what the first has stored
		u := launch(t, app, t.TempDir(), simulation.Engine{Device: devices.Auto})
		u.start(small(physics.Membrane))
		u.settle()
		got := fmt.Sprintln(u.window.Canvas().Size(), u.dark, u.Settings.Snap, u.panels.transport.speed.Selected,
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
