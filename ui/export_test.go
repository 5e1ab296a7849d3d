package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/document"
	"fieldlab/internal/physics"
	"fieldlab/internal/simulation"
	"fieldlab/internal/workspace"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func (u *user) untilWritten() {
	u.t.Helper()
	u.until("the export", func() bool { return strings.HasPrefix(u.Notices.Current.Text, "Wrote") })
}

func (u *user) untilFailed() {
	u.t.Helper()
	u.until("the solve to fail", func() bool { return u.Run.Status.Err != nil })
}

func TestScreenshotCarriesItsScene(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.press("F12")
	u.untilWritten()
	u.expectScene(check.Must(document.Open(u.path("dipole-1.png")))(t).Scene)
}

func TestExportWarnsOfALetterThatNoFontHas(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.change(func(s *scene.Scene) { s.Title = "Dipole \u0378" })
	u.settle()
	u.press("F12")
	u.untilWritten()
	u.expectStatus("boxes in place of \u0378 (U+0378)", widget.WarningImportance)
}

func TestCutIsChosenAndExported(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.change(func(s *scene.Scene) { *s = s.Add(&scene.Cut{From: at(0.25, -0.25), To: at(0.25, 0.25)}) })
	u.settle()
	u.press("Ctrl+E")
	find[*picker[workspace.Subject]](u.dialog())[0].SetSelected("Cut 2")
	find[*picker[string]](u.dialog())[0].SetSelected(".csv")
	u.answer("Export…")
	u.answer("Save")
	u.untilWritten()
	table := string(check.Must(os.ReadFile(u.path("dipole-cut-2.csv")))(t))
	if !strings.Contains(table, "\n0,0.25,-0.25,") {
		t.Errorf("the table starts with %.200q", table)
	}
}

// expectNoExport checks, for an edit that leaves a valid scene which cannot be computed, that every way to export
// gives the reason and writes nothing.
func (u *user) expectNoExport(reason string, spoil func(s *scene.Scene)) {
	expectRefusals := func() {
		for _, k := range []key{"F12", "Ctrl+E"} {
			u.press(k)
			u.expectDialog("nothing to export", reason)
			u.answer("Close")
		}
		u.expectStatus(reason, widget.DangerImportance)
	}
	u.press("Ctrl+E") // the failure overtakes this export
	u.answer("Export…")
	u.change(spoil)
	u.untilFailed()
	u.answer("Save")
	u.until("a complaint", func() bool { return len(u.buttons()) > 0 && u.buttons()[0].Text == "Close" })
	u.expectDialog(reason)
	u.answer("Close")
	expectRefusals()

	spoilt := document.Document{Scene: u.scene(), Name: "spoilt"}
	u.press("Ctrl+Z")
	u.settle()
	u.show(workspace.JustRead(spoilt))
	u.untilFailed()
	expectRefusals()
	if u.panels.field.figure() != nil {
		u.t.Error("the field of the document before is still on show")
	}

	figures := check.Must(filepath.Glob(u.path("*.png")))(u.t)
	if len(figures) > 0 {
		u.t.Errorf("%v were written", figures)
	}
}

func TestSceneWithAMissingFileIsNotExported(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.expectNoExport("missing.npy", func(s *scene.Scene) { *s = s.Add(&scene.DensityFile{File: "missing.npy"}) })
}

func TestPanicInTheRunnerIsAMessage(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.moveCharge()
	edited := u.scene()
	withoutValues := &field.Field{Grid: edited.Domain.Grid()} // which no file gives, and the runner does not expect
	u.Run.CompareWith(simulation.Engine{Device: "broken", Data: withoutValues})
	u.untilFailed()
	u.expectStatus("out of range", widget.DangerImportance)
	u.expectScene(edited)

	u.choose(u.panels.compare.box, "Off")
	u.settle()
	u.press("F12")
	u.untilWritten()
}
