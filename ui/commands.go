package ui

import (
	"slices"
	"strings"
)

// commandID identifies a command, whatever it is called.
type commandID int

const (
	divider commandID = iota // no command, but a line between those of a menu

	showTemplates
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
	addDensity
	addDensityFile
	addInitial
	addDisplacementFile
	addVelocityFile

	zoomIn
	zoomOut
	showEverything
	nextQuantity
	nextPlot
	toggleSpectrum
	toggleSurface
	toggleHidden
	toggleDark
	toggleSidebar
	toggleTools
	present
	backToField
	showNotes
	showObjects
	showScene
	showView

	togglePlaying
	step
	stepBack
	reset
	reverse
	toggleStopwatch
	nextStrobe
	record
	sweep

	toggleListening
	toggleMute
	saveSound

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
	list    []command
	before  func() // is called before each one, to end any drag
	buttons []commandButton
}

type commandButton struct {
	id commandID
	*button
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

// button returns one for a bar, whose tooltip gives the command's name and key.
func (c *commands) button(id commandID, text string, i icon) *button {
	b := newFlatButton(text, i, "", c.action(id))
	c.buttons = append(c.buttons, commandButton{id, b})
	return b
}

// explainButtons writes their tooltips, once all commands have been added.
func (c *commands) explainButtons() {
	for _, b := range c.buttons {
		entry := c.get(b.id)
		b.tip = withKey(strings.TrimSuffix(entry.label, "…"), entry.key)
	}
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
