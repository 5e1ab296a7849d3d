package ui

import "slices"

// commandID identifies a command, whatever it is called.
type commandID int

const (
	divider commandID = iota // no command, but a line between those of a menu

	openFile
	readAgain
	save
	saveAs
	showExport
	screenshot
	quit

	undo
	redo
	cutSelection
	copySelection
	paste
	duplicate
	deleteSelection
	selectAll
	selectNext
	selectPrevious
	alsoSelectNext
	alsoSelectPrevious
	holdNext
	holdPrevious
	toggleSnap

	zoomIn
	zoomOut
	showEverything
	nextQuantity
	nextPlot
	toggleSpectrum
	toggleSurface
	toggleHidden
	toggleDark
	present
	backToField
	showNotes
	showObjects
	showScene
	showView

	togglePlaying
	step
	reset
	reverse
	toggleStopwatch

	showGallery
	nextScene
	previousScene
	showHelp
	showAbout

	firstNewScene // and one more for each further physics
)

// command is something that the menus, the keys, the buttons and the help page all know about.
type command struct {
	id    commandID
	label string
	key   key
	run   func()
}

// commands is the table of all commands.
type commands struct {
	list   []command
	before func() // is called before each one, to end any drag
}

func (c *commands) add(groups ...[]command) { c.list = append(c.list, slices.Concat(groups...)...) }

func (c *commands) get(id commandID) command {
	return c.list[slices.IndexFunc(c.list, func(entry command) bool { return entry.id == id })]
}

func (c *commands) run(id commandID) {
	c.before()
	c.get(id).run()
}

// action returns a function that runs a command, for a button.
func (c *commands) action(id commandID) func() {
	return func() { c.run(id) }
}

// byKey returns the command of each key.
func (c *commands) byKey() map[key]commandID {
	ids := map[key]commandID{"Ctrl+Shift+Z": redo, "BackSpace": deleteSelection, "=": zoomIn} // besides their own keys
	for _, entry := range c.list {
		if entry.key != "" {
			ids[entry.key] = entry.id
		}
	}
	return ids
}
