package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

func (u *user) firstCharge() *scene.Charge { return scene.All[*scene.Charge](u.scene())[0] }

func slideToEnd(s *slider) {
	s.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(s.Size().Width, 5)}})
	s.DragEnd()
}

func TestOneClickMakesASlider(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	before := u.scene()
	u.press("]")
	row := u.row(u.panels.inspector.form, "Line charge")
	test.Tap(find[*smallButton](row.box)[0])
	if row.entries[0].Text != "q" || len(u.panels.sliders.rows) != 1 {
		t.Fatalf("the field holds %q in\n%s", row.entries[0].Text, u.scene().Text())
	}
	slideToEnd(u.panels.sliders.rows[0].slider)
	u.settle()
	check.Within(t, "the charge that is computed", scene.All[*scene.Charge](u.frame().Scene)[0].Q, 2e-9, 1e-12)
	typeInto(u.panels.sliders.rows[0].value, "-7 nC/m")
	check.Within(t, "a typed charge", u.firstCharge().Q, -7e-9, 1e-12)
	for range 3 {
		u.Draft.Edit(u.Draft.Editor.Undo)
	}
	u.expectScene(before)
}

func TestFieldsTakeFormulas(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.press("]")
	position := u.row(u.panels.inspector.form, "Position")
	typeInto(position.entries[0], "d = 20 cm")
	typeInto(position.entries[1], "D/2")
	if !strings.Contains(position.problem.label.Text, `did you mean "d"`) {
		t.Errorf("a wrong name gets %q", position.problem.label.Text)
	}
	typeInto(position.entries[1], "d/2")
	u.drag(at(0.2, 0.1), at(0.3, 0.15))
	check.Near(t, "the parameter after a drag", u.scene().Values()["d"], 0.3, 0.005)

	typeInto(position.entries[1], "1/8")
	u.drag(u.firstCharge().At, at(0.3, 0.3))
	u.expectStatus("replaced the formula 1/8", widget.WarningImportance)

	test.Tap(u.panels.sliders.rows[0].name)
	typeInto(find[*entry](u.dialog())[0], "distance")
	u.answer("Close")
	if position.entries[0].Text != "distance" {
		t.Errorf("after renaming, the scene is\n%s", u.scene().Text())
	}
}

func TestAWaveGoesOnWhileAParameterSwings(t *testing.T) {
	const text = `physics = "membrane"
		parameters = { f = { value = 5, range = [4, 6] } }
		domain = { cells = 64 }
		source = [{ at = [0, 0], frequency = "f" }]`
	u := newUser(t, physics.Membrane)
	before := check.Must(scene.Decode(strings.NewReader(text)))(t)
	u.change(func(s *scene.Scene) { *s = before })
	u.Run.SetPlaying(true)
	u.until("the wave has begun", func() bool { return u.frame() != nil && u.frame().Scene.Equal(before) })
	test.Tap(u.panels.sliders.rows[0].swing)
	step := 0
	u.until("the frequency has risen", func() bool {
		if u.frame().Step < step {
			t.Fatal("the wave has started again")
		}
		step = u.frame().Step
		return scene.All[*scene.Source](u.frame().Scene)[0].Frequency > 5.2
	})
	u.Draft.Edit(u.Draft.Editor.Undo)
	u.until("Undo has stopped the swing", func() bool { return !u.Knobs.Swings("f") })
	u.expectScene(before)
}
