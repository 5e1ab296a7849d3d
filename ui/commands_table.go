package ui

import (
	"strings"

	"fieldlab/internal/physics"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// with returns a function that calls another with an argument.
func with[T any](call func(T), argument T) func() {
	return func() { call(argument) }
}

// newScenes returns the commands that start an empty scene, one for each physics.
func newScenes() []commandID {
	var ids []commandID
	for k := range physics.All {
		ids = append(ids, firstNewScene+commandID(k))
	}
	return ids
}

func (l *lab) fileCommands() []command {
	list := []command{
		{showTemplates, "New…", "Ctrl+Shift+N", l.gallery.showTemplates},
		{openFile, "Open…", "Ctrl+O", l.files.open},
		{readAgain, "Read again as…", "", l.files.readAgain},
		{save, "Save", "Ctrl+S", l.orExport(l.files.save)},
		{saveAs, "Save as…", "Ctrl+Shift+S", l.orExport(l.files.saveAs)},
		{showExport, "Export…", "Ctrl+E", l.exporter.showDialog},
		{screenshot, "Screenshot", "F12", l.exporter.screenshot},
		{quit, "Quit", "Ctrl+Q", l.quit},
		{showGallery, "Gallery…", "Ctrl+G", l.gallery.show},
		{nextScene, "Next scene", "Next", with(l.files.turnSlide, 1)},
		{previousScene, "Previous scene", "Prior", with(l.files.turnSlide, -1)},
	}
	keys := map[int]key{0: "Ctrl+N", 1: "Ctrl+M"}
	for k, id := range newScenes() {
		p := physics.All[k]
		label := "New " + strings.ToLower(p.Title)
		list = append(list, command{id, label, keys[k], with(l.files.replace, workspace.Blank(p))})
	}
	return list
}

// orExport returns a command that saves a scene. A field from a file has none, so that is exported.
func (l *lab) orExport(saveScene func(then func())) func() {
	return func() {
		if l.Draft.IsField() {
			l.exporter.showDialog()
			return
		}
		saveScene(func() {})
	}
}

func (l *lab) editCommands() []command {
	e := l.Draft.Editor
	edit := func(change func()) func() { return with(l.Draft.Edit, change) }
	try := func(change func() error) func() { return with(l.Draft.Try, change) }
	toClipboard := func() { l.app.Clipboard().SetContent(e.Copy()) }
	fromClipboard := func() error { return e.Paste(l.app.Clipboard().Content()) }
	cut := func() error {
		toClipboard()
		e.Release() // so that the object goes, and not just its corner
		return e.Delete()
	}
	return []command{
		{undo, "Undo", "Ctrl+Z", edit(e.Undo)},
		{redo, "Redo", "Ctrl+Y", edit(e.Redo)},
		{cutSelection, "Cut", "Ctrl+X", try(cut)},
		{copySelection, "Copy", "Ctrl+C", toClipboard},
		{paste, "Paste", "Ctrl+V", try(fromClipboard)},
		{duplicate, "Duplicate", "Ctrl+D", try(e.Duplicate)},
		{deleteSelection, "Delete", "Delete", try(e.Delete)},
		{selectAll, "Select all", "Ctrl+A", edit(e.SelectAll)},
		{selectNext, "Select the next object", "]", edit(with(e.SelectNext, 1))},
		{selectPrevious, "Select the one before", "[", edit(with(e.SelectNext, -1))},
		{alsoSelectNext, "Also select the next", "}", edit(with(e.SelectAnother, 1))},
		{alsoSelectPrevious, "Also select the one before", "{", edit(with(e.SelectAnother, -1))},
		{holdNext, "Hold the next handle", ">", with(l.panels.field.holdNext, 1)},
		{holdPrevious, "Hold the one before", "<", with(l.panels.field.holdNext, -1)},
		{toggleSnap, "Snap to a grid", "#", l.Settings.ToggleSnap},
	}
}

func (l *lab) viewCommands() []command {
	flipSpectrum := func(v *scene.View) { v.Spectrum = !v.Spectrum }
	flipSurface := func(v *scene.View) { v.Surface = !v.Surface }
	turnPlot := func() {
		if l.Display.Presenting {
			l.stage.margin.nextPlot()
			return
		}
		l.panels.plots.next()
	}
	return []command{
		{zoomIn, "Zoom in", "+", with(l.panels.field.zoom, 0.5)},
		{zoomOut, "Zoom out", "-", with(l.panels.field.zoom, -0.5)},
		{showEverything, "Show everything", "0", l.Display.ShowEverything},
		{nextQuantity, "Next quantity", "q", l.Display.NextQuantity},
		{nextPlot, "Next plot", "t", turnPlot},
		{toggleSpectrum, "Power spectrum", "x", with(l.Display.TryView, flipSpectrum)},
		{toggleSurface, "3-D surface", "z", with(l.Display.TryView, flipSurface)},
		{toggleHidden, "Hide or reveal the field", "b", l.ToggleHidden},
		{toggleDark, "Light or dark", "Ctrl+L", l.Settings.ToggleDark},
		{toggleSidebar, "Show or hide the sidebar", "Ctrl+B", with(l.Panels.Toggle, workspace.Sidebar)},
		{toggleTools, "Show or hide the tools", "Ctrl+T", with(l.Panels.Toggle, workspace.Tools)},
		{present, "Present", "F5", l.presenter.toggle},
		{backToField, "Back to the field", "Ctrl+0", l.focusField},
		{showNotes, "Notes tab", "Ctrl+1", with(l.layout.sidebar.openTab, notesTab)},
		{showObjects, "Objects tab", "Ctrl+2", with(l.layout.sidebar.openTab, objectsTab)},
		{showScene, "Scene tab", "Ctrl+3", with(l.layout.sidebar.openTab, sceneTab)},
		{showView, "View tab", "Ctrl+4", with(l.layout.sidebar.openTab, viewTab)},
	}
}

func (l *lab) runCommands() []command {
	return []command{
		{togglePlaying, "Play or pause", "Space", l.Run.TogglePlaying},
		{step, "Step", ".", l.Run.Step},
		{stepBack, "Step back", ";", l.Run.StepBack},
		{reset, "Reset", "Home", l.Run.Reset},
		{reverse, "Reverse time", ",", l.Run.Reverse},
		{toggleStopwatch, "Stopwatch", "u", l.Run.ToggleStopwatch},
		{nextStrobe, "Stroboscope", "*", l.Run.NextStrobe},
		{record, "Record in the table", recordKey, l.inTable(l.Notebook.Record)},
		{sweep, "Sweep, or stop sweeping", sweepKey, l.inTable(l.panels.plots.notebook.toggleSweep)},
	}
}

// inTable returns a command that first brings the table into view.
func (l *lab) inTable(run func()) func() {
	return func() {
		if l.Display.Presenting {
			l.stage.margin.choose(tablePage)
		} else {
			l.panels.plots.open(tablePage)
		}
		run()
	}
}

func (l *lab) helpCommands() []command {
	return []command{
		{showHelp, "Keys and pointer", "F1", func() { showKeys(l.dialogs, l.commands, l.Draft) }},
		{showAbout, "About Fieldlab", "", func() { showVersion(l.dialogs, l.app.Metadata().Version, l.Run) }},
	}
}
