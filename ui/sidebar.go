package ui

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fieldlab/internal/workspace"
)

// Heights in the sidebar.
const (
	headerHeight = 34
	leastSection = 130 // of one that is open
	leastPlots   = 190 // below which the inspector does not push them
	usualPlots   = 0.5
)

// tab identifies a page at the top of the sidebar.
type tab int

const (
	notesTab tab = iota
	objectsTab
	sceneTab
	viewTab
)

var tabLabels = []string{notesTab: "Notes", objectsTab: "Objects", sceneTab: "Scene", viewTab: "View"}

// section is a part of the sidebar, which can be folded down to its header.
type section struct {
	panel  workspace.Panel
	places *workspace.Panels
	box    *fyne.Container
	body   fyne.CanvasObject
	fold   *button
}

func newSection(panel workspace.Panel, places *workspace.Panels, title, actions, body fyne.CanvasObject) *section {
	s := &section{panel: panel, places: places, body: body}
	s.fold = newFlatButton("", upIcon, "Fold or unfold", with(places.Toggle, panel))
	s.fold.iconSize = 16
	header := inset(6, 3, tight(nil, nil, nil, s.fold, tight(nil, nil, nil, actions, title)))
	arrange := func(size fyne.Size) {
		place(header, 0, 0, size.Width, headerHeight)
		place(body, 0, headerHeight, size.Width, max(size.Height-headerHeight, 0))
	}
	s.box = container.New(arrangement{arrange, fixedSize(0, headerHeight)}, header, body)
	return s
}

func (s *section) folded() bool { return s.places.Folded(s.panel) }

func (s *section) refresh() {
	setVisible(s.body, !s.folded(), s.box)
	if s.folded() {
		setIcon(s.fold, downIcon)
	} else {
		setIcon(s.fold, upIcon)
	}
}

// sidebar stacks the notes and settings, the inspector of what is selected, and the plots.
type sidebar struct {
	draft  *workspace.Draft
	places *workspace.Panels
	panels *panels

	box       *fyne.Container
	top       *section
	inspector *section
	plots     *section
	upperSash *sash // above the inspector
	lowerSash *sash // above the plots

	tabs  []*button
	pages []fyne.CanvasObject
}

func newSidebar(p *panels, draft *workspace.Draft, places *workspace.Panels) *sidebar {
	b := &sidebar{draft: draft, places: places, panels: p}
	b.pages = []fyne.CanvasObject{
		notesTab:   p.sliders.below(inset(gap, 0, p.notes.box)),
		objectsTab: inset(6, 2, p.objects.box),
		sceneTab:   p.scene.box,
		viewTab:    p.view.box,
	}
	tabs := inRow()
	for k, label := range tabLabels {
		b.tabs = append(b.tabs, newTab(label, with(b.openTab, tab(k))))
		tabs.Add(b.tabs[k])
	}
	b.top = newSection(workspace.Pages, places, tabs, inRow(), container.NewStack(b.pages...))
	b.inspector = newSection(workspace.Inspector, places, inset(gap, 0, p.inspector.title), p.inspector.actions,
		p.inspector.box)
	b.plots = newSection(workspace.Plots, places, p.plots.strip.box, p.plots.actions, p.plots.box)
	b.upperSash = newSash(false, b.moveUpperSash, func() { places.Resize(workspace.Inspector, 0) })
	b.lowerSash = newSash(false, b.moveLowerSash, func() { places.Resize(workspace.Plots, 0) })
	b.box = container.New(arrangement{b.arrange, fixedSize(0, 0)},
		b.top.box, b.inspector.box, b.plots.box, b.upperSash, b.lowerSash)
	b.showTab(notesTab)
	return b
}

// showTab turns to a page, whether or not the pages are folded.
func (b *sidebar) showTab(t tab) {
	for k, page := range b.pages {
		setLit(b.tabs[k], tab(k) == t)
		setVisible(page, tab(k) == t, b.top.box)
	}
}

// openTab brings a page into view.
func (b *sidebar) openTab(t tab) {
	b.showTab(t)
	b.places.Unfold(workspace.Sidebar, workspace.Pages)
}

func (b *sidebar) moveUpperSash(to float32) {
	b.places.Resize(workspace.Inspector, float64(max(b.plots.box.Position().Y-to, 2*headerHeight)))
}

func (b *sidebar) moveLowerSash(to float32) {
	b.places.Resize(workspace.Plots, float64(min(max(1-to/b.box.Size().Height, 0.1), 0.9)))
}

// heights shares out that of the sidebar. The inspector takes from the top first, but always leaves some of it.
func (b *sidebar) heights(total float32) (top, inspector, plots float32) {
	least := func(s *section) float32 {
		if s.folded() {
			return headerHeight
		}
		if s == b.top {
			return leastSection + min(b.panels.sliders.height(), 2*sliderPitch)
		}
		return leastSection
	}
	plots = max(total*float32(cmp.Or(b.places.Size(workspace.Plots), usualPlots)), leastSection)
	if b.plots.folded() {
		plots = headerHeight
	}
	if b.inspector.box.Visible() {
		wanted := cmp.Or(float32(b.places.Size(workspace.Inspector)), headerHeight+b.panels.inspector.height())
		inspector = max(min(wanted, total-least(b.top)-min(plots, leastPlots)), headerHeight)
	}
	if b.inspector.box.Visible() && b.inspector.folded() {
		inspector = headerHeight
	}
	plots = min(plots, total-inspector-least(b.top))
	if b.top.folded() && !b.plots.folded() {
		plots = total - inspector - headerHeight
	}
	if b.top.folded() {
		return headerHeight, inspector, plots
	}
	plots = float32(int(plots))
	return total - inspector - plots, inspector, plots
}

func (b *sidebar) arrange(size fyne.Size) {
	top, inspector, plots := b.heights(size.Height)
	place(b.top.box, 0, 0, size.Width, top)
	place(b.inspector.box, 0, top, size.Width, inspector)
	place(b.plots.box, 0, top+inspector, size.Width, plots)
	b.upperSash.lay(top, size.Width)
	b.lowerSash.lay(top+inspector, size.Width)
}

func (b *sidebar) refresh() {
	selected := len(b.draft.Editor.Selection()) > 0
	setVisible(b.inspector.box, selected, b.inspector.box)
	setVisible(b.upperSash, selected)
	b.top.refresh()
	b.inspector.refresh()
	b.plots.refresh()
	b.arrange(b.box.Size())
}
