package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fieldlab/internal/editor"
	"fieldlab/internal/workspace"
	"fieldlab/sim/field"
)

// key is "Ctrl+S" or "Ctrl+Shift+S" for a shortcut, and otherwise one character or Fyne's name of a plain key.
type key string

// standardShortcuts are those to which Fyne gives types of their own.
var standardShortcuts = map[key]fyne.Shortcut{
	"Ctrl+Z": &fyne.ShortcutUndo{},
	"Ctrl+Y": &fyne.ShortcutRedo{},
	"Ctrl+X": &fyne.ShortcutCut{},
	"Ctrl+C": &fyne.ShortcutCopy{},
	"Ctrl+V": &fyne.ShortcutPaste{},
	"Ctrl+A": &fyne.ShortcutSelectAll{},
}

// shortcut returns the key as a shortcut, or nil if it is a plain one.
func (k key) shortcut() fyne.Shortcut {
	if standard, ok := standardShortcuts[k]; ok {
		return standard
	}
	if name, ok := strings.CutPrefix(string(k), "Ctrl+Shift+"); ok {
		modifier := fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift
		return &desktop.CustomShortcut{KeyName: fyne.KeyName(name), Modifier: modifier}
	}
	if name, ok := strings.CutPrefix(string(k), "Ctrl+"); ok {
		return &desktop.CustomShortcut{KeyName: fyne.KeyName(name), Modifier: fyne.KeyModifierShortcutDefault}
	}
	return nil
}

// name returns the key as it is printed on a keyboard.
func (k key) name() string {
	if len(k) == 1 {
		return strings.ToUpper(string(k))
	}
	return strings.NewReplacer("Next", "Page Down", "Prior", "Page Up", "Delete", "Del").Replace(string(k))
}

var arrows = map[fyne.KeyName]field.Point{
	fyne.KeyLeft:  {X: -1},
	fyne.KeyRight: {X: 1},
	fyne.KeyUp:    {Y: 1},
	fyne.KeyDown:  {Y: -1},
}

func shiftIsDown() bool {
	driver, ok := fyne.CurrentApp().Driver().(desktop.Driver)
	return ok && driver.CurrentKeyModifiers()&fyne.KeyModifierShift != 0
}

// keyboard gives meaning to the keys that no control has used.
type keyboard struct {
	canvas   fyne.Canvas
	commands *commands
	draft    *workspace.Draft
	display  *workspace.Display
	field    *fieldView
	bound    map[key]commandID
}

func newKeyboard(
	window fyne.Window, c *commands, draft *workspace.Draft, display *workspace.Display, field *fieldView,
) *keyboard {
	b := &keyboard{canvas: window.Canvas(), commands: c, draft: draft, display: display, field: field, bound: c.byKey()}
	for k, id := range b.bound {
		shortcut := k.shortcut()
		if shortcut != nil {
			b.canvas.AddShortcut(shortcut, func(fyne.Shortcut) { b.invoke(id) })
		}
	}
	b.canvas.SetOnTypedKey(b.typedKey)
	b.canvas.SetOnTypedRune(b.typedRune)
	return b
}

// invoke runs a shortcut's command, unless a text field has a use for it or a dialog is open.
func (b *keyboard) invoke(id commandID) {
	text, isText := b.canvas.Focused().(fyne.Shortcutable)
	shortcut := textShortcut(id, dialogIsOpen(b.canvas))
	if isText && shortcut != nil {
		text.TypedShortcut(shortcut)
		return
	}
	b.commitTyping()
	if dialogIsOpen(b.canvas) {
		return
	}
	if isText && (id == toggleSidebar || slices.Contains(panelGroup, id)) { // which may hide the text field
		b.field.takeFocus()
	}
	b.commands.run(id)
}

// commitTyping takes the value that is being typed, as Enter would.
func (b *keyboard) commitTyping() {
	if e, ok := b.canvas.Focused().(*entry); ok {
		e.submit()
	}
}

// textShortcut returns what a command means to a text field, or nil if that is nothing.
// Undo is about the scene, unless the field is in a dialog.
func textShortcut(id commandID, inDialog bool) fyne.Shortcut {
	clipboard := fyne.CurrentApp().Clipboard()
	switch {
	case id == undo && inDialog:
		return &fyne.ShortcutUndo{}
	case id == redo && inDialog:
		return &fyne.ShortcutRedo{}
	case id == cutSelection:
		return &fyne.ShortcutCut{Clipboard: clipboard}
	case id == copySelection:
		return &fyne.ShortcutCopy{Clipboard: clipboard}
	case id == paste:
		return &fyne.ShortcutPaste{Clipboard: clipboard}
	case id == selectAll:
		return &fyne.ShortcutSelectAll{}
	}
	return nil
}

// press runs the command of a plain key or else, if it is that of a tool, chooses the tool.
func (b *keyboard) press(k key) {
	if id, ok := b.bound[k]; ok {
		b.commands.run(id)
		return
	}
	for _, tool := range editor.Tools {
		if key(tool.Key) == k && b.draft.Offers(tool) {
			b.use(tool.ID)
		}
	}
}

// pressNamed runs the command of a key such as F12, which may have come from a text field.
func (b *keyboard) pressNamed(k key) {
	if id, ok := b.bound[k]; ok {
		b.commitTyping()
		b.commands.run(id)
	}
}

func (b *keyboard) use(tool editor.ToolID) {
	b.draft.Use(tool)
	b.field.takeFocus()
}

func (b *keyboard) typedRune(r rune) {
	switch {
	case b.canvas.Overlays().Top() != nil:
	case b.display.Presenting && r == '.': // a clicker's blanking button
		b.commands.run(toggleHidden)
	default:
		b.press(key(strings.ToLower(string(r))))
	}
}

func (b *keyboard) typedKey(e *fyne.KeyEvent) {
	direction, isArrow := arrows[e.Name]
	switch {
	case b.canvas.Overlays().Top() != nil:
		escapeDialog(b.canvas, e)
	case isArrow:
		b.arrow(direction)
	case e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter:
		b.field.useTool()
	case e.Name == fyne.KeyEscape:
		b.escape()
	case len(e.Name) > 1: // a character arrives as a rune too
		b.pressNamed(key(e.Name))
	}
}

// arrow turns the pages of a presentation, unless the field has something to move.
func (b *keyboard) arrow(direction field.Point) {
	fieldNeedsIt := len(b.draft.Editor.Selection()) > 0 || b.draft.Scene().View.Surface
	switch {
	case !b.display.Presenting || fieldNeedsIt:
		b.field.arrow(direction)
	case direction.X > direction.Y: // right or down
		b.commands.run(nextScene)
	default:
		b.commands.run(previousScene)
	}
}

// escape backs out of one thing, the innermost first.
func (b *keyboard) escape() {
	e := b.draft.Editor
	_, holding := e.Held()
	switch {
	case e.Busy():
		b.draft.Edit(e.Cancel)
	case holding:
		b.draft.Edit(e.Release)
	case len(e.Selection()) > 0:
		b.draft.Edit(e.Deselect)
	case b.display.Presenting && b.draft.Armed():
		b.draft.Disarm()
	case b.display.Presenting:
		b.commands.run(present)
	default:
		b.use(editor.SelectTool)
	}
}
