package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"fieldlab/internal/check"
	"fieldlab/internal/editor"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

func (u *user) slider(label string) *slider {
	return find[*slider](u.row(u.panels.inspector.form, label).box)[0]
}

func TestSliderKeepsItsScale(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.press("]")
	ends := [2]string{"−2", "2 nC/m"}
	s := u.slider("Line charge")
	s.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(s.Size().Width, 5)}})
	s.DragEnd()
	check.Within(t, "the charge at the slider's end", scene.All[*scene.Charge](u.scene())[0].Q, 2e-9, 1e-12)
	u.press("]", "[", "Up")
	if got := u.slider("Line charge"); got.ends != ends || got.Value != 1 {
		t.Errorf("after other changes it is at %g of %q, want the end of %q", got.Value, got.ends, ends)
	}
	typeInto(u.row(u.panels.inspector.form, "Line charge").entries[0], "20 nC/m")
	if got := u.slider("Line charge").ends[1]; got != "50 nC/m" {
		t.Errorf("for a value beyond its end, it reaches %s", got)
	}
}

func TestSeveralObjectsAreEditedAndAligned(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.moveCharge()
	u.drag(at(-0.3, 0.45), at(0, 0.2), at(0.45, -0.04))
	value := u.row(u.panels.inspector.form, "Line charge").entries[0]
	if value.Text != "" || value.PlaceHolder != mixedValues {
		t.Errorf("two different charges show as %q", value.Text)
	}
	typeInto(value, "3 nC/m")
	u.choose(u.panels.inspector.align, editor.Alignments[0].String())
	charges := scene.All[*scene.Charge](u.scene())
	check.Near(t, "the distance along x", charges[0].At.X-charges[1].At.X, 0, 1e-9)
	if charges[0].Q != 3e-9 || charges[1].Q != 3e-9 {
		t.Errorf("the scene is:\n%s", u.scene().Text())
	}
}

func TestObjectListShowsNamesAndValues(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	test.Tap(u.layout.sidebar.tabs[objectsTab])
	objects := u.panels.objects
	want := objectEntry{toolIcons[editor.NegativeChargeTool], "Charge 2", "−1 nC/m"}
	if objects.entries[1] != want || objects.list.Size().Height < u.layout.sidebar.top.body.Size().Height-gap {
		t.Errorf("the list has %v, and its second entry is %v", objects.list.Size(), objects.entries[1])
	}
	test.TapCanvas(u.window.Canvas(), positionIn(u.layout.all, objects.list).AddXY(60, 1.5*controlSize))
	if u.panels.inspector.title.text != want.name {
		t.Errorf("a click on it selects %q", u.panels.inspector.title.text)
	}
}
