package ui

import (
	"os"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"fieldlab/internal/check"
	"fieldlab/internal/physics"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// openExport shows the dialog, and returns its panel.
func (u *user) openExport() *orderPanel {
	order, ok := u.exporter.newOrder()
	if !ok {
		u.t.Fatal("there is nothing to export")
	}
	return u.exporter.ask(order)
}

func (u *user) typeOrder(p *orderPanel, section workspace.Section, label string, texts ...string) {
	u.t.Helper()
	test.Tap(p.tabs.tabs[section])
	for k, text := range texts {
		typeInto(u.row(p.form, label).entries[k], text)
	}
}

func TestJournalFigureIsMadeInTheDialog(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	p := u.openExport()
	find[*picker[string]](p.format.box)[0].SetSelected(".svg")
	find[*picker[string]](u.row(p.form, "Made for").box)[0].SetSelected(workspace.Print)
	u.typeOrder(p, workspace.PageSection, "Type, points", "7")
	u.typeOrder(p, workspace.ContentSection, "Crop y", "-20 cm", "20 cm")
	u.typeOrder(p, workspace.ContentSection, "Panels", "potentail")
	u.expectDialog(`"potential"`)
	u.typeOrder(p, workspace.ContentSection, "Panels", "potential, strength")
	u.typeOrder(p, workspace.ContentSection, "Reference", "-50*x")
	u.typeOrder(p, workspace.ContentSection, "Its name", "a guess")
	u.until("the preview", func() bool { return p.preview.taken != nil })
	u.typeOrder(p, workspace.LabelSection, "Unit of length", "kg")
	u.expectDialog(`"kg" is not used`)
	u.typeOrder(p, workspace.LabelSection, "Unit of length", "cm")
	u.answer("Export…")
	u.answer("Save")
	u.untilWritten()

	figure := string(check.Must(os.ReadFile(u.path("dipole.svg")))(t))
	for _, want := range []string{`width="243.7`, `font-size="7"`, "(b) Field strength", "a guess", "y (cm)"} {
		if !strings.Contains(figure, want) {
			t.Errorf("the figure lacks %q", want)
		}
	}
}

func TestAnimationInTheDialogDoesNotAliasUnawares(t *testing.T) {
	u := newUser(t, physics.Membrane)
	source := scene.NewSource()
	source.Frequency = 40
	u.change(func(s *scene.Scene) { *s = s.Add(source) })
	u.settle()
	p := u.openExport()
	p.subject.SetSelected("Animation")
	if p.caution.Text != "" || p.order.FromTime == 0 {
		t.Errorf("it starts at %g s, with the caution %q", p.order.FromTime, p.caution.Text)
	}
	u.typeOrder(p, workspace.TimeSection, "To", "6.9")
	if p.caution.Text != "" || p.order.FromTime < 6 {
		t.Errorf("to a later end it starts at %g s, with the caution %q", p.order.FromTime, p.caution.Text)
	}
	u.typeOrder(p, workspace.TimeSection, "From", "0")
	u.expectDialog("aliases", "40 Hz")
	u.typeOrder(p, workspace.TimeSection, "From", "50")
	u.expectDialog("must be later")

	test.Tap(find[*checkBox](p.form.box)[0])
	hasStart := slices.ContainsFunc(p.form.rows, func(r *row) bool { return r.shown.Label == "From" })
	if !p.order.Loop || p.caution.Text != "" || hasStart {
		t.Errorf("the loop is %t, with the caution %q", p.order.Loop, p.caution.Text)
	}
}
