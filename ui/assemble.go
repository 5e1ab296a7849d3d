package ui

import (
	"time"

	"fyne.io/fyne/v2"

	"fieldlab/internal/lessons"
)

// panels are the parts of the main window. None knows where it is shown, which is for the layout to say.
type panels struct {
	field     *fieldView
	physics   *physicsSwitch
	geometry  *geometryPicker
	quantity  *quantityPicker
	engine    *enginePicker
	compare   *comparePicker
	overlays  *overlayBar
	tools     *rail
	transport *transport
	scrubber  *scrubber
	listen    *listenBar
	plots     *plotPane
	notes     *notesPanel
	sliders   *sliders
	objects   *objectList
	inspector *inspector
	scene     *scenePanel
	view      *viewPanel
	status    *statusBar
}

func (p *panels) refresh() {
	p.physics.refresh()
	p.geometry.refresh()
	p.quantity.refresh()
	p.engine.refresh()
	p.compare.refresh()
	p.overlays.refresh()
	p.tools.refresh()
	p.transport.refresh()
	p.scrubber.refresh()
	p.plots.refresh()
	p.notes.refresh()
	p.sliders.refresh()
	p.objects.refresh()
	p.inspector.refresh()
	p.scene.refresh()
	p.view.refresh()
	p.status.refresh()
}

// assemble makes the parts of the window. What each one is given here is all that it depends on.
func (l *lab) assemble() {
	l.dialogs = &dialogs{window: l.window, settings: l.Settings}
	l.commands = &commands{before: func() { l.panels.field.endDrag() }}
	l.fields = &fieldFiles{tasks: l.Tasks, settings: l.Settings, notices: l.Notices, dialogs: l.dialogs}
	l.files = &files{
		tasks:    l.Tasks,
		draft:    l.Draft,
		display:  l.Display,
		settings: l.Settings,
		notices:  l.Notices,
		dialogs:  l.dialogs,
		lecture:  l.Lecture,
		fields:   l.fields,
		show:     l.show,
	}
	l.recovery = &recovery{backup: l.Backup, notices: l.Notices, dialogs: l.dialogs, show: l.show}
	l.exporter = &exporter{
		tasks:    l.Tasks,
		draft:    l.Draft,
		run:      l.Run,
		listen:   l.Listen,
		display:  l.Display,
		settings: l.Settings,
		notices:  l.Notices,
		dialogs:  l.dialogs,
	}
	l.gallery = newGallery(l.Tasks, l.Draft, l.Settings, l.dialogs, l.files.replace)
	l.panels = l.newPanels()
	l.layout = newLayout(l.window, l.panels, l.commands, l.Workspace)
	l.stage = newStage(l.Workspace, l.panels, l.commands)
	l.presenter = &presenter{
		window:  l.window,
		lecture: l.Lecture,
		display: l.Display,
		files:   l.files,
		layout:  l.layout,
		stage:   l.stage,
	}
	l.commands.add(l.fileCommands(), l.editCommands(), l.viewCommands(), l.runCommands(), l.helpCommands())
	l.commands.add(l.soundCommands())
	l.commands.add(l.insertCommands())
	l.commands.explainButtons()
	l.keyboard = newKeyboard(l.window, l.commands, l.Draft, l.Display, l.panels.field)
	l.menus = &menus{
		window:     l.window,
		commands:   l.commands,
		keyboard:   l.keyboard,
		files:      l.files,
		draft:      l.Draft,
		display:    l.Display,
		settings:   l.Settings,
		openLesson: l.openLesson,
	}
	l.menus.refresh()
	l.layout.install()
}

func (l *lab) newPanels() *panels {
	// A crash would lose a size that waited for the end.
	rememberSizeSoon := l.Tasks.Delayed(time.Second/4, func() { l.layout.rememberSize() })
	resized := func() {
		l.submit()
		rememberSizeSoon()
	}
	field := &fieldView{
		window:   l.window,
		draft:    l.Draft,
		run:      l.Run,
		display:  l.Display,
		settings: l.Settings,
		notices:  l.Notices,
		resized:  resized,
		hovered:  l.refreshSoon,
		menu:     func(selected bool) *fyne.Menu { return l.menus.context(selected) },
	}
	field.init(l.Tasks)
	status := &statusBar{
		draft:     l.Draft,
		run:       l.Run,
		display:   l.Display,
		modes:     l.Modes,
		listen:    l.Listen,
		notices:   l.Notices,
		pointer:   field.pointed,
		pictures:  field.shownSoFar,
		lookAgain: l.refreshSoon,
	}
	status.init()
	done := l.focusField
	parameters := &parameterDialog{draft: l.Draft, dialogs: l.dialogs}
	showSliders := func() { l.layout.sidebar.openTab(notesTab) }
	return &panels{
		field:     field,
		physics:   newPhysicsSwitch(l.Draft, l.files.replace),
		geometry:  newGeometryPicker(l.Draft, done),
		quantity:  newQuantityPicker(l.Draft, l.Display, done),
		engine:    newEnginePicker(l.Run, l.Settings, done),
		compare:   newComparePicker(l.Draft, l.Run, l.Display, l.Notices, l.fields, done),
		overlays:  newOverlayBar(l.Draft, l.Display),
		tools:     newRail(l.Draft, done),
		transport: newTransport(l.Run, l.Settings, done),
		scrubber:  newScrubber(l.Run, done),
		listen:    newListenBar(l.Draft, l.Listen, l.commands, done),
		plots:     newPlotPane(l.Workspace, l.exporter),
		notes:     newNotesPanel(l.Draft, l.dialogs, l.commands),
		sliders:   newSliders(l.Knobs, l.Draft, parameters.show, done),
		objects:   newObjectList(l.Draft),
		inspector: newInspector(l.Draft, l.commands, done, showSliders),
		scene:     newScenePanel(l.Draft, parameters, done, showSliders),
		view:      newViewPanel(l.Draft, l.Run, l.Display, l.Settings, done),
		status:    status,
	}
}

// openLesson runs a lesson in a window of its own.
func (l *lab) openLesson(lesson lessons.Lesson) {
	page := newLessonPage(l.app, l.Tasks, l.Settings, lesson)
	page.window.Show()
	fitToScreen(page.window)
	page.start()
}
