package editor

import "slices"

// Selection returns the indices of the selected objects, the newest last.
func (e *Editor) Selection() []int { return e.selection }

// Select replaces the selection.
func (e *Editor) Select(indices ...int) { e.selection, e.held = slices.Clone(indices), 0 }

// SelectAll selects every object.
func (e *Editor) SelectAll() {
	e.Select()
	for k := range e.scene.Objects {
		e.selection = append(e.selection, k)
	}
}

// Toggle adds an object to the selection, or takes it out.
func (e *Editor) Toggle(object int) {
	if k := slices.Index(e.selection, object); k >= 0 {
		e.Select(slices.Concat(e.selection[:k], e.selection[k+1:])...)
	} else {
		e.Select(slices.Concat(e.selection, []int{object})...)
	}
}

// unselected returns the nearest object after (+1) or before (−1) the newest of the selection that is not in it.
func (e *Editor) unselected(direction int) (object int, found bool) {
	n, from := len(e.scene.Objects), min(-direction, 0)
	if len(e.selection) > 0 {
		from = e.selection[len(e.selection)-1]
	}
	for k := range n {
		if object = (from + direction*(k+1) + n) % n; !slices.Contains(e.selection, object) {
			return object, true
		}
	}
	return 0, false
}

// SelectNext swaps the newest object of the selection for the next (+1) or the one before (−1). The others stay,
// so that with [Editor.SelectAnother] it can reach any set.
func (e *Editor) SelectNext(direction int) {
	if next, found := e.unselected(direction); found {
		e.Select(slices.Concat(e.selection[:max(len(e.selection)-1, 0)], []int{next})...)
	} else if len(e.selection) > 0 {
		e.Select(0)
	}
}

// SelectAnother adds the next object (+1), or the one before (−1), to the selection.
func (e *Editor) SelectAnother(direction int) {
	if next, found := e.unselected(direction); found {
		e.Toggle(next)
	}
}
