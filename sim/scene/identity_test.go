package scene

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func nudge(o Object) { Move(o, pt(0.1, 0)) }

func TestIdentitySurvivesEditsAndNeighbours(t *testing.T) {
	first := New(Electrostatics).Add(&Charge{Sigma: 1}, &Probe{})
	probe := first.ID(1)
	steps := []struct {
		name   string
		change func(Scene) Scene
		want   int
	}{
		{"its own edit", func(s Scene) Scene { return s.Edit(1, nudge) }, 1},
		{"an object before it", func(s Scene) Scene { return s.Add(&Cut{}) }, 2},
		{"a removal before it", func(s Scene) Scene { return s.Remove(0) }, 1},
		{"a replacement", func(s Scene) Scene { return s.Replace(map[int]Object{1: &Probe{}}) }, 1},
		{"its own removal", func(s Scene) Scene { return s.Remove(1) }, -1},
	}
	s := first
	for _, step := range steps {
		s = step.change(s)
		if s.Index(probe) != step.want {
			t.Errorf("after %s the probe is at %d, want %d", step.name, s.Index(probe), step.want)
		}
	}
	if first.Index(probe) != 1 {
		t.Error("the first scene has lost its probe")
	}
}

func TestIdentityIsNeitherSavedNorCompared(t *testing.T) {
	s := New(Membrane).Add(&Probe{At: pt(0.25, 0)})
	edited := s.Edit(0, func(Object) {})
	wantScene(t, edited, s)
	if decoded(t, edited.Text()).Index(s.ID(0)) != -1 {
		t.Error("an object that was read from a file has the identity of the one that was saved")
	}
}

func TestObjectPutInDirectlyHasItsOwnIdentity(t *testing.T) {
	s := New(Membrane).Add(&Probe{}).Edit(0, nudge)
	probe := s.ID(0)
	s.Objects = []Object{&Cut{}, &Probe{}}
	if s.Index(probe) != -1 || s.Index(s.ID(1)) != 1 {
		t.Errorf("the old probe is at %d, and the new one at %d", s.Index(probe), s.Index(s.ID(1)))
	}
}

// Each object carries a number that no edit changes, so its identity must always lead to that number.
func TestIdentitiesStayDistinctUnderAnyEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := New(Electrostatics)
		var made []Object
		labels := map[ID]float64{}
		label := func(o Object) float64 { return Positions(o)[0].Y }
		anyIndex := func(t *rapid.T) int {
			if len(s.Objects) == 0 {
				t.Skip("the scene is empty")
			}
			return rapid.IntRange(0, len(s.Objects)-1).Draw(t, "index")
		}
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				at := pt(0, float64(len(made)))
				made = append(made, rapid.SampledFrom([]Object{&Probe{At: at}, &Charge{At: at}}).Draw(t, "kind"))
				s = s.Add(rapid.SampledFrom(made).Draw(t, "object, perhaps once more"))
			},
			"edit":   func(t *rapid.T) { s = s.Edit(anyIndex(t), nudge) },
			"remove": func(t *rapid.T) { s = s.Remove(anyIndex(t)) },
			"": func(t *rapid.T) {
				var seen []ID
				for k, o := range s.Objects {
					id := s.ID(k)
					earlier, known := labels[id]
					if slices.Contains(seen, id) || known && earlier != label(o) {
						t.Fatalf("%s has the identity of another object", s.Name(o))
					}
					seen = append(seen, id)
					labels[id] = label(o)
				}
			},
		})
	})
}
