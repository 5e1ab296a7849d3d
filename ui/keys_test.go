package ui

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/editor"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestEverythingIsPlacedByKeysAlone(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.press("o", "Up", "Up", "Return", "Right")
	probes := scene.All[*scene.Probe](u.scene())
	if len(probes) != 1 || !(probes[0].At.Y > probes[0].At.X && probes[0].At.X > 0) {
		t.Errorf("the scene is:\n%s", u.scene().Text())
	}
}

func TestCornersAreEditedByKeysAlone(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	start := u.scene()
	u.window.Canvas().Focus(u.tool(editor.DielectricTool))
	u.press("Return")
	for range editor.Triangle {
		u.window.Canvas().FocusNext()
	}
	u.press("Return", "Return")
	corners := func() []field.Point {
		return scene.All[*scene.Dielectric](u.scene())[0].Shape.(*scene.Polygon).Points
	}
	placed := corners()

	u.press(">", ">", "Up")
	got := corners()
	if got[0] != placed[0] || got[2] != placed[2] || !(got[1].Y > placed[1].Y) {
		t.Fatalf("raising the second of %v gave %v", placed, got)
	}
	typeInto(u.row(u.panels.inspector.form, "Corner 2 of 3").entries[1], "30 cm")
	u.press("Ctrl+D")
	got = corners()
	if len(got) != 4 || got[1].Y != 0.3 {
		t.Fatalf("typing a height and adding a corner gave %v", got)
	}
	check.Near(t, "height of the new corner", got[2].Y, (0.3+placed[2].Y)/2, 1e-12)
	u.press("<", "<", "Delete", "Delete") // of which the second would leave too few
	got = corners()
	if len(got) != 3 || got[0].Y != 0.3 {
		t.Fatalf("removing the first corner twice gave %v", got)
	}
	u.expectStatus("points", widget.DangerImportance)
	u.press("Escape", "Delete")
	u.expectScene(start)
}

func TestAnySetOfObjectsIsSelectedByKeys(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.change(func(s *scene.Scene) {
		s.Objects = nil
		for k := range 5 {
			*s = s.Add(&scene.Probe{At: at(float64(k)/10, 0)})
		}
	})
	u.press("]", "]", "}", "]", "{", "[", "Up")
	var raised []bool
	for _, p := range scene.All[*scene.Probe](u.scene()) {
		raised = append(raised, p.At.Y > 0)
	}
	want := []bool{true, true, false, true, false}
	if !slices.Equal(raised, want) {
		t.Errorf("raised: %v, want %v", raised, want)
	}
}

func TestKeysWorkWhileAControlHasTheFocus(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.press("Ctrl+4")
	u.window.Canvas().Focus(find[*checkBox](u.panels.view.box)[0])
	u.press("z")
	if !u.scene().View.Surface || u.Draft.Unsaved() {
		t.Errorf("Z gave the view %+v, which should not count as a change to an example", u.scene().View)
	}
	for _, k := range []key{"Ctrl+E", "Ctrl+G"} {
		u.press(k)
		u.window.Canvas().FocusNext() // from the last answer to the first control
		if len(u.buttons()) == 0 {
			t.Fatalf("%s opened nothing", k)
		}
		u.press("Escape")
		u.expectNoDialog()
	}
}

func TestNoKeyHasTwoMeanings(t *testing.T) {
	for _, p := range physics.All {
		u := newUser(t, p)
		meanings := map[key]string{}
		claim := func(k key, meaning string) {
			if other, ok := meanings[k]; ok && k != "" {
				t.Errorf("%s is both %q and %q", k, other, meaning)
			}
			meanings[k] = meaning
		}
		for _, c := range u.commands.list {
			claim(c.key, c.label)
		}
		for _, tool := range editor.Tools {
			if u.Draft.Offers(tool) {
				claim(key(tool.Key), tool.Name)
			}
		}
	}
}

func TestEveryCommandIsInOneGroup(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	grouped := slices.Concat(openGroup, saveGroup, editGroup, viewGroup, runGroup, exampleGroup, helpGroup, panelGroup)
	grouped = append(grouped, tableGroup...)
	grouped = append(grouped, insertGroup...)
	grouped = slices.DeleteFunc(grouped, func(id commandID) bool { return id == divider })
	slices.Sort(grouped)
	var defined []commandID
	for _, c := range u.commands.list {
		defined = append(defined, c.id)
	}
	slices.Sort(defined)
	if !slices.Equal(grouped, defined) {
		t.Errorf("the groups hold %v, and the table %v", grouped, defined)
	}
}

func TestEveryToolHasAnIcon(t *testing.T) {
	for _, tool := range editor.Tools {
		if toolIcons[tool.ID] == "" {
			t.Errorf("%s has none", tool.Name)
		}
	}
}
