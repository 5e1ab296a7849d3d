package editor

import (
	"slices"

	"fieldlab/sim/scene"
)

// following returns the state with another scene, in which the same objects are selected as far as they are there.
func (s state) following(next scene.Scene) state {
	if len(s.selection) == 0 {
		return state{scene: next}
	}
	places := make(map[scene.ID]int, len(next.Objects))
	for k := range next.Objects {
		places[next.ID(k)] = k
	}
	var selection []int
	for _, k := range s.selection {
		if place, ok := places[s.scene.ID(k)]; ok {
			selection = append(selection, place)
		}
	}
	if len(selection) < len(s.selection) {
		return state{scene: next, selection: selection}
	}
	return state{scene: next, selection: selection, held: s.held}
}

func setOf[T comparable](members []T) map[T]bool {
	set := make(map[T]bool, len(members))
	for _, member := range members {
		set[member] = true
	}
	return set
}

func (e *Editor) indicesWhere(wanted func(object int) bool) []int {
	var indices []int
	for k := range e.scene.Objects {
		if wanted(k) {
			indices = append(indices, k)
		}
	}
	return indices
}

// Selection returns where the selected objects are in the present scene, the newest last.
func (e *Editor) Selection() []int { return e.selection }

// Only returns the selected object, if there is just one.
func (e *Editor) Only() (object int, ok bool) {
	if len(e.selection) != 1 {
		return 0, false
	}
	return e.selection[0], true
}

// IsSelected reports whether an object is in the selection.
func (e *Editor) IsSelected(object int) bool { return slices.Contains(e.selection, object) }

// Select replaces the selection.
func (e *Editor) Select(indices ...int) {
	e.selection = slices.Clone(indices)
	e.held = 0
}

// Deselect empties the selection.
func (e *Editor) Deselect() { e.Select() }

// SelectAll selects every object.
func (e *Editor) SelectAll() {
	e.Select(e.indicesWhere(func(int) bool { return true })...)
}

// Toggle adds an object to the selection, or takes it out.
func (e *Editor) Toggle(object int) {
	k := slices.Index(e.selection, object)
	if k < 0 {
		e.Select(slices.Concat(e.selection, []int{object})...)
		return
	}
	e.Select(slices.Concat(e.selection[:k], e.selection[k+1:])...)
}

// unselected returns the nearest object after (+1) or before (−1) the newest of the selection that is not in it.
func (e *Editor) unselected(direction int) (object int, ok bool) {
	count := len(e.scene.Objects)
	from := min(-direction, 0)
	if len(e.selection) > 0 {
		from = e.selection[len(e.selection)-1]
	}
	selected := setOf(e.selection)
	for k := range count {
		object = (from + direction*(k+1) + count) % count
		if !selected[object] {
			return object, true
		}
	}
	return 0, false
}

// SelectNext swaps the newest object of the selection for the next (+1) or the one before (−1). The others stay,
// so that with [Editor.SelectAnother] it can reach any set.
func (e *Editor) SelectNext(direction int) {
	if next, ok := e.unselected(direction); ok {
		others := e.selection[:max(len(e.selection)-1, 0)]
		e.Select(slices.Concat(others, []int{next})...)
		return
	}
	if len(e.selection) > 0 {
		e.Select(0)
	}
}

// SelectAnother adds the next object (+1), or the one before (−1), to the selection.
func (e *Editor) SelectAnother(direction int) {
	if next, ok := e.unselected(direction); ok {
		e.Toggle(next)
	}
}
