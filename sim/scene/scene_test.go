package scene

import (
	"path/filepath"
	"testing"

	"fieldlab/internal/check"
)

func TestSceneSavedElsewhereStillFindsItsFiles(t *testing.T) {
	s := check.Must(Load("testdata/version1-electrostatics.toml"))(t)
	moved := s.InFolder(t.TempDir())
	path := func(s Scene) string { return s.Path(All[*DensityFile](s)[0].File) }
	want := check.Must(filepath.Abs("testdata/data/rho.npy"))(t)
	if path(s) != want || path(moved) != want {
		t.Errorf("the file is %s, and after the move %s; want %s", path(s), path(moved), want)
	}
}

func TestEditsLeaveTheOldSceneAlone(t *testing.T) {
	for _, name := range []string{Electrostatics, Membrane} {
		s := decoded(t, versionOne(t, name))
		for k, o := range s.Objects {
			edited := s.Edit(k, func(o Object) { Move(o, pt(1, 2)) })
			moved := !SameObject(edited.Objects[k], o)
			hasPlace := len(Positions(o)) > 0
			if moved != hasPlace {
				t.Errorf("%s: moved is %v", s.Name(o), moved)
			}
			s.Remove(k).Add(o)
		}
		wantScene(t, s, decoded(t, versionOne(t, name)))
	}
}

func TestHandleDraggedToWhereItIsChangesNothing(t *testing.T) {
	for _, name := range []string{Electrostatics, Membrane} {
		s := decoded(t, versionOne(t, name))
		for k, o := range s.Objects {
			for h := range Handles(o) {
				dragged := s.Edit(k, func(o Object) {
					handle := Handles(o)[h]
					handle.Drag(handle.At)
				})
				for n, v := range numbersOf(dragged) {
					check.Within(t, s.Name(o), v, numbersOf(s)[n], 1e-14)
				}
			}
		}
	}
}
