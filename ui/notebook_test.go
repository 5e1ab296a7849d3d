package ui

import (
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/document"
	"fieldlab/internal/physics"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// openExperiment shows an example on a coarse grid, and returns the panel of its table.
func (u *user) openExperiment(name string) *notebookPanel {
	d := check.Must(document.Open(name))(u.t)
	d.Scene.Domain.Cells = 40
	u.window.Resize(fyne.NewSize(1366, 768))
	u.show(workspace.JustRead(d))
	u.settle()
	return u.panels.plots.notebook
}

func (u *user) awaitRows(count int) {
	u.t.Helper()
	u.until("the rows", func() bool { return len(u.Notebook.Table.Rows) == count && u.Notebook.Sweeping == nil })
	u.refresh()
}

func (u *user) setParameter(name string, value float64) {
	u.change(func(s *scene.Scene) { *s = check.Must(s.WithValues(map[string]float64{name: value}))(u.t) })
}

func expectFindings(t *testing.T, p *notebookPanel, phrases ...string) {
	t.Helper()
	findings := strings.Join(p.plot.Chart().Findings, " ")
	for _, phrase := range phrases {
		if !strings.Contains(findings, phrase) {
			t.Errorf("the plot says %q, want %q", findings, phrase)
		}
	}
}

func TestHomeworkFromSweepToPlot(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	p := u.openExperiment("slab-in-a-capacitor")
	if !p.box.Visible() {
		t.Fatal("the experiment does not open on its table")
	}
	test.Tap(p.sweep)
	u.awaitRows(11)
	expectFindings(t, p, "agree with the formula")

	u.choose(p.axes.y, "A formula of these…")
	input := find[*textField](u.dialog())[0]
	input.SetText("eps0/capacitance")
	u.answer("Plot")
	u.choose(p.axes.options, "Fit a line")
	typeInto(p.axes.formula, "d - tt")
	if !strings.Contains(p.axes.problem.label.Text, `no column "tt"`) || u.scene().Experiment.Formula != "" {
		t.Errorf("a wrong name gives %q", p.axes.problem.label.Text)
	}
	typeInto(p.axes.formula, "d - 0.75*t")
	expectFindings(t, p, "slope −0.75000", "agree with the formula")

	u.choose(p.export, "Copy the table")
	copied := u.app.Clipboard().Content()
	if !strings.HasPrefix(copied, "t (m)\teps0/capacitance\trelative\t") {
		t.Errorf("the clipboard holds %.60q", copied)
	}
	for item, file := range map[string]string{"Export the table…": "t.csv", "Export the plot…": "p.svg"} {
		u.choose(p.export, item)
		typeInto(find[*entry](u.dialog())[0], file)
		u.until(file, func() bool { return u.Notices.Current.Text == "Wrote "+u.path(file) })
	}
	if !strings.Contains(string(check.Must(os.ReadFile(u.path("p.svg")))(t)), "The best line") {
		t.Error("the exported plot lacks the fit")
	}
	lines := strings.Count(string(check.Must(os.ReadFile(u.path("t.csv")))(t)), "\n")
	if lines != 12 {
		t.Errorf("the exported table has %d lines", lines)
	}
	if u.Draft.Unsaved() {
		t.Error("choosing a plot of an example counts as unsaved work")
	}
}

func TestRecordedRowsAreNeverLost(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	p := u.openExperiment("slab-in-a-capacitor")
	for k, thickness := range []float64{0.1, 0.2, 0.4} {
		u.setParameter("t", thickness)
		u.press(recordKey)
		u.awaitRows(k + 1)
	}
	expectFindings(t, p, "agree with the formula")
	test.Tap(p.record)
	u.until("the notice", func() bool { return strings.Contains(u.Notices.Current.Text, "already") })

	if !p.rows.Visible() {
		test.Tap(p.flip)
	}
	u.window.Canvas().Focus(p.rows.list)
	u.press("Down", "Delete")
	check.Near(t, "the second row that is left", u.Notebook.Table.Rows[1].Values["t"], 0.4, 0)
	u.choose(p.more, "Bring back what was deleted")
	u.choose(p.more, "Clear the table")
	u.awaitRows(0)
	u.choose(p.more, "Bring back what was deleted")
	u.awaitRows(3)

	u.openExperiment("field-in-a-rod")
	u.awaitRows(0)
	u.close()
	again := newUserIn(t, u.folder, physics.Electrostatics)
	expectFindings(t, again.openExperiment("slab-in-a-capacitor"), "agree with the formula")
	check.OK(t, again.Draft.Save(again.path("mine.toml")))
	again.refresh()
	again.openExperiment("slab-in-a-capacitor")
	again.awaitRows(0)
	again.show(check.Must(workspace.Open(again.path("mine.toml")))(t))
	again.awaitRows(3)
}

func TestSweepIsPlannedStoppedAndSaved(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.press(sweepKey)
	u.expectStatus("A sweep needs a parameter", widget.WarningImportance)

	p := u.openExperiment("slab-in-a-capacitor")
	u.window.Resize(fyne.NewSize(1480, 768)) // which leaves just room for the count
	check.OK(t, u.Draft.Save(u.path("mine.toml")))
	test.Tap(p.plan)
	fields := find[*entry](u.dialog())
	fields[2].SetText("0")
	u.answer("Sweep")
	u.expectDialog("number of values")
	fields[0].SetText("10 cm")
	fields[2].SetText("5000")
	u.answer("Sweep")
	u.until("two rows", func() bool { return len(u.Notebook.Table.Rows) == 2 })
	u.refresh()
	if u.Notebook.Sweeping.Runs != 5000 || !p.progress.Visible() || p.sweep.Text != "Stop" {
		t.Errorf("the button says %q during %+v", p.sweep.Text, u.Notebook.Sweeping)
	}
	if p.count.Size().Width < textWidth("5000 of 5000", textSize, false) || strings.Contains(p.plan.Text, "…") {
		t.Errorf("the progress has %g of room beside %q", p.count.Size().Width, p.plan.Text)
	}
	test.Tap(p.sweep)
	u.settle()
	u.awaitRows(2)

	if !u.Draft.Unsaved() {
		t.Error("the file lacks the new plan, and that does not show")
	}
	u.press("Ctrl+S")
	saved := check.Must(scene.Load(u.path("mine.toml")))(t)
	if saved.Experiment.Vary[0] != "t=0.1:0.55:5000" {
		t.Errorf("the file varies %q", saved.Experiment.Vary)
	}
}

func TestSweepOfAnInvalidValueSaysWhich(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	p := u.openExperiment("field-in-a-rod")
	u.change(func(s *scene.Scene) { s.Experiment.Vary = []string{"radius=0.1:-0.1:3"} })
	test.Tap(p.sweep)
	u.awaitRows(0)
	u.expectStatus("with radius = 0 m", widget.DangerImportance)
}

func TestRecordNeedsNoParameter(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.press(recordKey)
	u.awaitRows(1)
	u.moveCharge()
	u.press(recordKey)
	u.awaitRows(2)
	plot := u.panels.plots.notebook.plot
	if plot.X.Name != "charge2.x" {
		t.Errorf("%s is plotted against %s", plot.Y[0].Name, plot.X.Name)
	}
	u.press("F5")
	if u.stage.margin.drawing() == nil {
		t.Error("a presentation does not show the plot")
	}
}
