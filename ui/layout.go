package ui

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/workspace"
)

// Sizes in the middle of the window.
const (
	leastSidebar = 320
	leastField   = 320
	fieldMargin  = 3    // above and below it
	usualShare   = 0.44 // the most of the window that the sidebar takes unasked
)

// layout says where the panels are, and which of them are shown.
type layout struct {
	window   fyne.Window
	panels   *panels
	draft    *workspace.Draft
	display  *workspace.Display
	settings *workspace.Settings
	places   *workspace.Panels

	density   float64 // of the screen that the icons were drawn for
	all       fyne.CanvasObject
	topBar    *topBar
	middle    *fyne.Container
	rail      *fyne.Container
	zoom      *fyne.Container // over a corner of the field
	sash      *sash
	sidebar   *sidebar
	bottomBar *fyne.Container
	time      *fyne.Container // the part of the bottom bar that is for scenes in which something moves
}

func newLayout(window fyne.Window, p *panels, c *commands, w *workspace.Workspace) *layout {
	y := &layout{window: window, panels: p, draft: w.Draft, display: w.Display, settings: w.Settings, places: w.Panels}
	y.density = 1
	y.topBar = newTopBar(p, c, w.Draft, w.Panels)
	y.sidebar = newSidebar(p, w.Draft, w.Panels)
	y.sash = newSash(true, y.moveSash, func() { w.Panels.Resize(workspace.Sidebar, 0) })
	y.rail = onBar(tight(nil, nil, nil, widget.NewSeparator(), p.tools.box))
	y.zoom = floating(inRow(
		c.button(zoomOut, "", minusIcon),
		c.button(zoomIn, "", plusIcon),
		c.button(showEverything, "", fitIcon),
	))
	y.middle = container.New(arrangement{y.arrangeMiddle, fixedSize(railWidth+leastField+leastSidebar, 340)},
		y.rail, p.field, y.zoom, y.sidebar.box, y.sash, p.tools.flyout)
	p.tools.moved = y.placeFlyout
	y.time = inRow(p.transport.box, atLeast(scrubberWidth, 0, p.scrubber), upright())
	y.bottomBar = tight(nil, nil, y.time, nil, p.status.box)

	top := onBar(tight(nil, widget.NewSeparator(), nil, nil, container.NewHScroll(inset(6, 4, y.topBar.box))))
	bottom := onBar(tight(widget.NewSeparator(), nil, nil, nil, inset(6, 2, y.bottomBar)))
	y.all = newTipHost(w.Tasks, tight(top, bottom, nil, nil, y.middle))
	return y
}

// sidebarWidth returns the width that the user has given it, or else what the field leaves of some room.
func (y *layout) sidebarWidth(room fyne.Size) float32 {
	if !y.sidebar.box.Visible() {
		return 0
	}
	width := float32(y.places.Size(workspace.Sidebar))
	if width == 0 {
		width = min(room.Width-y.panels.field.widthFor(room), usualShare*room.Width)
	}
	return float32(int(max(min(width, room.Width-leastField), leastSidebar)))
}

func (y *layout) arrangeMiddle(size fyne.Size) {
	if y.display.Presenting { // the field is elsewhere
		return
	}
	var left float32
	if y.rail.Visible() {
		left = railWidth + 1
	}
	right := size.Width - y.sidebarWidth(size.SubtractWidthHeight(left, 2*fieldMargin))
	place(y.rail, 0, 0, railWidth+1, size.Height)
	place(y.panels.field, left, fieldMargin, right-left, size.Height-2*fieldMargin)
	if y.sidebar.box.Visible() {
		place(y.sidebar.box, right+1, 0, size.Width-right-1, size.Height)
		y.sash.lay(right, size.Height)
	}
	zoom := y.zoom.MinSize()
	corner := y.panels.field.corner().AddXY(left-gap-zoom.Width, fieldMargin-gap-zoom.Height)
	place(y.zoom, corner.X, corner.Y, zoom.Width, zoom.Height)
	y.placeFlyout()
}

func (y *layout) placeFlyout() {
	tools := y.panels.tools
	if tools.open == nil {
		return
	}
	size := tools.flyout.MinSize()
	top := min(positionIn(y.middle, tools.open.button).Y, y.middle.Size().Height-size.Height-4)
	place(tools.flyout, railWidth+4, top, size.Width, size.Height)
}

func (y *layout) moveSash(to float32) {
	y.places.Resize(workspace.Sidebar, float64(max(y.middle.Size().Width-to, leastSidebar)))
}

// install fills the window, and gives it the size that it had last time.
func (y *layout) install() {
	y.window.SetPadded(false)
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

func (y *layout) refresh() {
	if math.Abs(y.density-y.panels.field.density) > 0.1 {
		y.density = y.panels.field.density
		y.all.Refresh()
	}
	withSidebar := !y.places.Folded(workspace.Sidebar)
	setVisible(y.rail, !y.places.Folded(workspace.Tools), y.rail)
	setVisible(y.sidebar.box, withSidebar, y.sidebar.box)
	setVisible(y.sash, withSidebar)
	setVisible(y.time, y.draft.Evolves(), y.bottomBar)
	y.topBar.refresh()
	y.sidebar.refresh()
	y.arrangeMiddle(y.middle.Size())
}
