package editor

// CanUndo reports whether there is a step to go back.
func (e *Editor) CanUndo() bool { return len(e.past) > 0 }

// CanRedo reports whether there is an Undo to take back.
func (e *Editor) CanRedo() bool { return len(e.future) > 0 }
