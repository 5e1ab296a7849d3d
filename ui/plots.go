package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// page identifies a page of the plot pane.
type page int

const (
	cutPage page = iota
	ringsPage
	probesPage
	frequenciesPage
	energyPage
	modesPage
	readingsPage
	differencePage
)

var pageLabels = []string{
	cutPage:         "Cut",
	ringsPage:       "Radial average",
	probesPage:      "Probes",
	frequenciesPage: "Frequencies",
	energyPage:      "Energy",
	modesPage:       "Modes",
	readingsPage:    "Readings",
	differencePage:  "Difference",
}

// plotPane shows one page at a time: a live plot, the modes or the readings.
type plotPane struct {
	changes  *workspace.Changes
	draft    *workspace.Draft
	run      *workspace.Run
	modes    *workspace.Modes
	display  *workspace.Display
	settings *workspace.Settings

	tabBar   *fyne.Container
	tabs     []*button // by page
	box      *fyne.Container
	chart    *picture
	readings *readingsPanel
	gallery  *modePanel

	chosen page // which the scene may not have
	drawn  chartChoice
}

// chartChoice is all that the chart depends on, besides the run's status.
type chartChoice struct {
	page       page
	modes      *workspace.FoundModes
	hidden     bool
	presenting bool
}

func newPlotPane(
	changes *workspace.Changes, tasks *workspace.Tasks, draft *workspace.Draft, run *workspace.Run,
	modes *workspace.Modes, display *workspace.Display, settings *workspace.Settings,
) *plotPane {
	p := &plotPane{
		changes:  changes,
		draft:    draft,
		run:      run,
		modes:    modes,
		display:  display,
		settings: settings,
		tabBar:   container.NewHBox(),
		readings: newReadingsPanel(draft, run, changes.Notify),
		gallery:  newModePanel(tasks, modes, settings),
	}
	for k, label := range pageLabels {
		p.tabs = append(p.tabs, newButton(label, with(p.open, page(k))))
		p.tabBar.Add(p.tabs[k])
	}
	p.chart = newPicture(tasks, fyne.NewSize(200, 112), p.drawing)
	p.box = container.NewStack(p.chart, p.readings.box, p.gallery.box)
	return p
}

// pages returns those that suit the scene.
func (p *plotPane) pages() []page {
	spectrum := p.draft.Scene().View.Spectrum
	pages := []page{cutPage}
	if spectrum {
		pages = []page{ringsPage}
	}
	if p.draft.Evolves() {
		pages = append(pages, probesPage, frequenciesPage, energyPage)
	}
	if p.draft.Physics().Has(new(scene.Eigenmode).Kind()) {
		pages = append(pages, modesPage)
	}
	if !p.draft.Evolves() && !p.draft.IsField() && !spectrum {
		pages = append(pages, readingsPage)
	}
	if p.run.Comparing() {
		pages = append(pages, differencePage)
	}
	return pages
}

// page returns the one that is open.
func (p *plotPane) page() page {
	pages := p.pages()
	if slices.Contains(pages, p.chosen) {
		return p.chosen
	}
	return pages[0]
}

func (p *plotPane) open(chosen page) {
	p.chosen = chosen
	p.changes.Notify()
}

func (p *plotPane) next() {
	pages := p.pages()
	after := slices.Index(pages, p.page()) + 1
	p.open(pages[after%len(pages)])
}

// reset opens the first page that has something to show for a new document.
func (p *plotPane) reset() {
	p.readings.reset()
	pages := p.pages()
	hasCut := len(scene.All[*scene.Cut](p.draft.Scene())) > 0
	p.chosen = pages[0]
	if !hasCut && len(pages) > 1 {
		p.chosen = pages[1]
	}
}

// needs returns what the open page asks of the run.
func (p *plotPane) needs() workspace.Needs {
	open := p.page()
	return workspace.Needs{
		Report:      open == energyPage || open == readingsPage,
		Capacitance: open == readingsPage && p.readings.wantsCapacitance(),
	}
}

func (p *plotPane) choice() chartChoice {
	return chartChoice{page: p.page(), modes: p.modes.Found, hidden: p.display.Hidden, presenting: p.display.Presenting}
}

func (p *plotPane) drawing() (render.Drawing, render.Style) {
	style := render.Style{Dark: p.settings.Dark, Em: textSize - 1}
	status := p.run.Status
	choice := p.choice()
	if status.Frame == nil || choice.hidden {
		return nil, style
	}
	return lazy(func() render.Drawing { return chartOf(choice.page, status, choice.modes.Frequencies()) }), style
}

func (p *plotPane) redraw() {
	p.drawn = p.choice()
	if p.chart.Visible() && !p.display.Presenting {
		p.chart.redraw()
	}
}

func (p *plotPane) refresh() {
	pages := p.pages()
	open := p.page()
	for k, tab := range p.tabs {
		setButton(tab, tab.Text, page(k) == open, widget.LowImportance)
		setVisible(tab, slices.Contains(pages, page(k)), p.tabBar)
	}
	setVisible(p.chart, open != readingsPage && open != modesPage)
	setVisible(p.readings.box, open == readingsPage)
	setVisible(p.gallery.box, open == modesPage)
	p.modes.Follow(open == modesPage || open == frequenciesPage && p.modes.Wanted)
	p.gallery.refresh()
	if open == readingsPage {
		p.readings.refresh()
	}
	if p.drawn != p.choice() {
		p.redraw()
	}
}
