package ui

import (
	"os"
	"path/filepath"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

// fromEditMenu runs an item of the Edit menu, and reports whether there is one.
func (u *user) fromEditMenu(label string) bool {
	for _, item := range u.window.MainMenu().Items[1].Items {
		if item.Label == label {
			item.Action()
			return true
		}
	}
	return false
}

func TestEachPhysicsOffersItsOwnFormula(t *testing.T) {
	labels := map[*physics.Physics]string{
		physics.Electrostatics: "Add a density formula",
		physics.Membrane:       "Add an initial shape",
	}
	for p := range labels {
		u := newUser(t, p)
		u.change(func(s *scene.Scene) { *s = s.Remove(u.everyObject()...) })
		for other, label := range labels {
			if u.fromEditMenu(label) != (other == p) {
				t.Errorf("%s is wrong about %q", p.Name, label)
			}
		}
		u.settle()
		if len(u.Draft.Editor.Selection()) != 1 || !(u.frame().Range.Peak() > 0.1) || len(u.frame().Warnings) > 0 {
			t.Errorf("%s gives %+v and %v from\n%s", p.Name, u.frame().Range, u.frame().Warnings, u.scene().Text())
		}
	}
}

func (u *user) everyObject() []int {
	u.Draft.Edit(u.Draft.Editor.SelectAll)
	return u.Draft.Editor.Selection()
}

func TestAnInitialFileIsFoundAfterSavingElsewhere(t *testing.T) {
	u := newUser(t, physics.Membrane)
	u.change(func(s *scene.Scene) {
		*s = s.Remove(u.everyObject()...)
		s.Folder = u.folder
	})
	u.write("bump.csv", "0,0,0\n0,2,0\n0,0,0\n")
	u.Run.SetPlaying(false)
	u.fromEditMenu("Add a displacement file…")
	find[*entry](u.dialog())[0].SetText(u.path("bump.csv"))
	u.answer("Open")
	u.settle()
	check.Near(t, "the peak", u.frame().Range.Peak(), 2, 1e-6)

	check.OK(t, os.Mkdir(u.path("later"), 0o700))
	path := filepath.Join(u.path("later"), "start.toml")
	saved := false
	u.files.saveTo(path, func() { saved = true })
	u.until("saving", func() bool { return saved })
	want := scene.Initial{DisplacementFile: "../bump.csv"}
	if got := scene.All[*scene.Initial](check.Must(scene.Load(path))(t)); *got[0] != want {
		t.Errorf("the saved scene has %+v", *got[0])
	}
}
