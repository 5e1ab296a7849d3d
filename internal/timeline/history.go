package timeline

import (
	"math"
	"slices"
	"sort"

	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

// History is what was done to a wave while it ran. It never changes, and the zero one is empty.
type History struct {
	edits  []edit // the first is the scene that it began with
	origin *mark  // where it begins, if that is not time 0
}

// edit is a new version of the scene, which arrived at some step.
type edit struct {
	scene         scene.Scene
	time          float64
	before, after int     // the step, which another grid counts in another way
	dt            float64 // from then on
}

// position is a moment of a history. Edits take no time, so the step alone does not say.
type position struct{ edits, step int }

func (p position) isAfter(q position) bool {
	return p.edits > q.edits || p.edits == q.edits && p.step > q.step
}

// HasEdits reports whether running the last scene from time 0 would give another wave.
func (h History) HasEdits() bool { return len(h.edits) > 1 || h.origin != nil }

// positionAt returns the step that is nearest to a time, after all edits up to then.
func (h History) positionAt(time float64) position {
	isLater := func(k int) bool { return h.edits[k].time > time+h.edits[k].dt/2 }
	count := max(sort.Search(len(h.edits), isLater), 1)
	last := h.edits[count-1]
	step := max(int(math.Round(min(time/last.dt, 1e15))), last.after)
	if count < len(h.edits) {
		step = min(step, h.edits[count].before)
	}
	return position{count, step}
}

func (h History) timeOf(p position) float64 { return float64(p.step) * h.edits[p.edits-1].dt }

// sceneAfter returns the scene as it was after so many edits, seen through the view and the instruments of another.
func (h History) sceneAfter(edits int, present scene.Scene) scene.Scene {
	s := withRoles(h.edits[edits-1].scene, present, physics.Instrument)
	if _, err := model.SteadyFrequency(s); err != nil && physics.Membrane.IsSteady(s.View.Field) {
		s.View = scene.DefaultView(s.Physics)
	}
	return s
}

// Branch returns the scene from which to go on at an earlier moment: the walls, media, sources and settings that it
// had then, with all else as it is now.
func Branch(then, present scene.Scene) scene.Scene {
	return withRoles(then, present, physics.Instrument, physics.Disturbance)
}

// withRoles returns an earlier scene with the words, the view, and the objects of some roles from the present one.
func withRoles(then, present scene.Scene, roles ...physics.Role) scene.Scene {
	s := present.Folded()
	then = then.Folded()
	isPresent := func(e scene.Entry) bool { return slices.Contains(roles, physics.RoleOf(e.Object.Kind())) }
	entries := slices.DeleteFunc(s.Entries(), func(e scene.Entry) bool { return !isPresent(e) })
	taken := map[string]bool{}
	for _, e := range entries {
		taken[e.Name] = true
	}
	for _, e := range slices.DeleteFunc(then.Entries(), isPresent) {
		if taken[e.Name] {
			e.Name = ""
		}
		entries = append(entries, e)
	}
	then.Title = s.Title
	then.Notes = s.Notes
	then.View = s.View
	then.Folder = s.Folder
	then.Parameters = slices.Clip(then.Parameters)
	known := then.Values()
	for _, p := range s.Parameters {
		if _, ok := known[p.Name]; !ok {
			then.Parameters = append(then.Parameters, p)
		}
	}
	return then.WithEntries(entries)
}
