package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	fynelayout "fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/workspace"
)

const (
	sidebarWidth = 322
	toolBarWidth = 152
)

// tab identifies a page of the sidebar.
type tab int

const (
	notesTab tab = iota
	objectsTab
	sceneTab
	viewTab
)

// layout says where the panels are, and which of them are shown.
type layout struct {
	window   fyne.Window
	panels   *panels
	draft    *workspace.Draft
	display  *workspace.Display
	settings *workspace.Settings

	all     fyne.CanvasObject
	topBar  *fyne.Container
	solving *fyne.Container // the part of the top bar that a field from a file has no use for
	plotBar *fyne.Container
	sidebar *container.AppTabs
}

func newLayout(
	window fyne.Window, p *panels, c *commands,
	draft *workspace.Draft, display *workspace.Display, settings *workspace.Settings,
) *layout {
	y := &layout{window: window, panels: p, draft: draft, display: display, settings: settings}
	top := container.NewVBox(y.arrangeTopBar(c), widget.NewSeparator())
	left := container.NewHBox(atLeast(toolBarWidth, 0, p.tools.box), widget.NewSeparator())
	middle := container.NewVSplit(p.field, y.arrangePlots())
	middle.Offset = 0.76
	right := container.NewHBox(widget.NewSeparator(), atLeast(sidebarWidth, 0, y.arrangeSidebar()))
	bottom := container.NewVBox(widget.NewSeparator(), p.status.box)
	border := fynelayout.NewBorderLayout(top, bottom, left, right)
	y.all = container.New(border, top, left, middle, right, bottom) // in the order of Tab
	return y
}

func (y *layout) arrangeTopBar(c *commands) fyne.CanvasObject {
	p := y.panels
	y.solving = container.NewHBox(
		widget.NewLabel("   Show"),
		p.quantity.box,
		widget.NewLabel("   Device"),
		p.engine.box,
	)
	y.topBar = container.NewHBox(
		p.physics.box,
		y.solving,
		widget.NewLabel("   Compare with"),
		p.compare.box,
		fynelayout.NewSpacer(),
		newButton("Gallery", c.action(showGallery)),
		newButton("Present", c.action(present)),
	)
	return y.topBar
}

func (y *layout) arrangePlots() fyne.CanvasObject {
	y.plotBar = container.NewHBox(y.panels.transport.box, y.panels.plots.tabBar)
	bar := container.NewHScroll(y.plotBar)
	return container.New(fynelayout.NewBorderLayout(bar, nil, nil, nil), bar, y.panels.plots.box) // in the order of Tab
}

func (y *layout) arrangeSidebar() fyne.CanvasObject {
	p := y.panels
	list := container.NewVBox(atLeast(0, 112, p.objects.list), widget.NewSeparator())
	y.sidebar = container.NewAppTabs( // in the order of the tabs' identifiers
		container.NewTabItem("Notes", p.notes.box),
		container.NewTabItem("Objects", container.NewBorder(list, nil, nil, nil, p.inspector.box)),
		container.NewTabItem("Scene", p.scene.box),
		container.NewTabItem("View", p.view.box),
	)
	return y.sidebar
}

// install fills the window, and gives it the size that it had last time.
func (y *layout) install() {
	y.window.SetContent(y.all)
	y.window.Resize(fyne.NewSize(float32(y.settings.Width), float32(y.settings.Height)))
}

// rememberSize stores the size of the window, unless that is the screen's.
func (y *layout) rememberSize() {
	size := y.window.Canvas().Size()
	if !y.display.Presenting {
		y.settings.SetSize(float64(size.Width), float64(size.Height))
	}
}

func (y *layout) openTab(t tab) { y.sidebar.SelectIndex(int(t)) }

func (y *layout) refresh() {
	setVisible(y.solving, !y.draft.IsField(), y.topBar)
	setVisible(y.panels.transport.box, y.draft.Evolves(), y.plotBar)
}

// togglePresentation gives the field the whole screen, or brings the panels back.
func (y *layout) togglePresentation() {
	field := y.panels.field
	on := !y.display.Presenting
	if on {
		y.rememberSize()
		y.draft.Edit(y.draft.Editor.Deselect)
		y.window.SetContent(field)
		field.Move(fyne.Position{})
	} else {
		y.window.SetContent(y.all)
		y.all.Refresh()
	}
	y.display.SetPresenting(on)
	y.window.SetPadded(!on)
	y.window.SetFullScreen(on)
	field.takeFocus()
}
