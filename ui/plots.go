package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fieldlab/internal/notebook"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// page identifies a page of the plot pane.
type page = int

const (
	cutPage page = iota
	arcPage
	ringsPage
	probesPage
	frequenciesPage
	responsePage
	energyPage
	modesPage
	readingsPage
	tablePage
	surfaceChargePage
	differencePage
	flightPage
)

var pageLabels = []string{
	cutPage:           "Cut",
	arcPage:           "Arc",
	ringsPage:         "Radial average",
	probesPage:        "Probes",
	frequenciesPage:   "Frequencies",
	responsePage:      "Response",
	energyPage:        "Energy",
	modesPage:         "Modes",
	readingsPage:      "Readings",
	tablePage:         "Table",
	surfaceChargePage: "Surface charge",
	differencePage:    "Difference",
	flightPage:        "Energies",
}

// hasPeaks reports whether those of a page's plot can be marked.
func hasPeaks(p page) bool { return p == cutPage || p == arcPage || p == probesPage || p == ringsPage }

// plotPane shows one page at a time: a live plot, the modes or the readings.
type plotPane struct {
	changes  *workspace.Changes
	draft    *workspace.Draft
	run      *workspace.Run
	modes    *workspace.Modes
	display  *workspace.Display
	settings *workspace.Settings
	bars     *workspace.ErrorBars
	places   *workspace.Panels

	exporter *exporter

	strip    *tabStrip
	actions  *fyne.Container // beside the tabs
	peaks    *button
	fit      *button
	export   *button
	box      *fyne.Container
	chart    *chartView
	readings *readingsPanel
	notebook *notebookPanel
	gallery  *modePanel
	response *responsePanel

	chosen page // which the scene may not have
	drawn  chartChoice
	cuts   int // that the scene had at the last look
	probes int
	flying bool // whether it had particles
}

// chartChoice is all that the chart depends on, besides the run's status.
type chartChoice struct {
	page       page
	modes      *workspace.FoundModes
	response   responseLook
	particle   int
	table      *notebook.Plot
	hidden     bool
	presenting bool
}

func newPlotPane(w *workspace.Workspace, x *exporter) *plotPane {
	p := &plotPane{
		changes:  w.Changes,
		draft:    w.Draft,
		run:      w.Run,
		modes:    w.Modes,
		display:  w.Display,
		settings: w.Settings,
		bars:     w.ErrorBars,
		places:   w.Panels,
		exporter: x,
		response: newResponsePanel(w),
		readings: newReadingsPanel(w, x),
		notebook: newNotebookPanel(w, x),
		gallery:  newModePanel(w),
	}
	p.strip = newTabStrip(pageLabels, p.open)
	p.chart = newChartView(w.Tasks, w.Settings, p.charter, w.Changes.Notify)
	p.fit = newFlatButton("", fitIcon, "Show the whole plot", func() { p.openChart().fit() })
	p.peaks = newFlatButton("", peaksIcon, "Mark the peaks, with their spacing", p.chart.togglePeaks)
	p.export = newFlatButton("", exportIcon, "Export what is plotted", func() { p.exporting()() })
	p.actions = inRow(p.fit, p.peaks, p.export)
	p.box = container.NewStack(p.chart, p.readings.box, p.notebook.box, p.response.box, p.gallery.box)
	return p
}

// pages returns those that suit the scene.
func (p *plotPane) pages() []page {
	spectrum := p.draft.Scene().View.Spectrum
	pages := []page{cutPage}
	if mixesCuts(p.draft.Scene()) {
		pages = append(pages, arcPage)
	}
	if spectrum {
		pages = []page{ringsPage}
	}
	if p.draft.FieldEvolves() {
		pages = append(pages, probesPage)
		if len(scene.All[*scene.Source](p.draft.Scene())) > 0 {
			pages = append(pages, responsePage)
		}
		pages = append(pages, frequenciesPage, energyPage)
	}
	if simulation.HasParticles(p.draft.Scene()) && !spectrum {
		pages = append(pages, flightPage)
	}
	if p.draft.Physics().Has(new(scene.Eigenmode).Kind()) {
		pages = append(pages, modesPage)
	}
	if !p.draft.IsField() && !spectrum {
		pages = append(pages, readingsPage, tablePage)
	}
	if len(scene.All[*scene.Conductor](p.draft.Scene())) > 0 && !spectrum {
		pages = append(pages, surfaceChargePage)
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

func (p *plotPane) openChart() *chartView {
	if p.page() == responsePage {
		return &p.response.chart.chartView
	}
	return p.chart
}

func (p *plotPane) open(chosen page) {
	p.chosen = chosen
	p.places.Unfold(workspace.Sidebar, workspace.Plots)
	p.changes.Notify()
}

// follow drops error bars that no longer hold, and opens the plot of something that has just been added.
func (p *plotPane) follow() {
	p.bars.Follow(p.readings.wantsCapacitance())
	cuts, probes := p.cuts, p.probes
	wasFlying := p.flying
	p.count()
	switch {
	case p.flying && !wasFlying:
		p.open(flightPage)
	case p.cuts > cuts:
		p.open(pageOfLastCut(p.draft.Scene()))
	case p.page() == tablePage: // whose rows the probe is for
	case p.probes > probes && !p.draft.FieldEvolves():
		p.open(readingsPage)
	case p.probes > probes && p.page() != frequenciesPage && p.page() != responsePage:
		p.open(probesPage)
	}
}

func (p *plotPane) count() {
	p.flying = simulation.HasParticles(p.draft.Scene())
	p.cuts = len(scene.All[*scene.Cut](p.draft.Scene()))
	p.probes = len(scene.All[*scene.Probe](p.draft.Scene()))
}

func (p *plotPane) next() {
	pages := p.pages()
	after := slices.Index(pages, p.page()) + 1
	p.open(pages[after%len(pages)])
}

// reset opens the first page that has something to show for a new document.
func (p *plotPane) reset() {
	p.readings.reset()
	p.chart.view = render.ChartView{}
	p.response.chart.view = render.ChartView{}
	pages := p.pages()
	p.count()
	p.chosen = pages[0]
	if p.cuts == 0 && len(pages) > 1 {
		p.chosen = pages[1]
	}
	if p.cuts == 0 && p.probes > 0 && simulation.ShowsSteady(p.draft.Scene()) {
		p.chosen = responsePage
	}
	if len(p.draft.Scene().Experiment.Vary) > 0 {
		p.chosen = tablePage
	}
}

// needs returns what the open page asks of the run.
func (p *plotPane) needs() workspace.Needs {
	open := p.page()
	return workspace.Needs{
		Report:      open == energyPage || open == readingsPage || open == tablePage || open == surfaceChargePage,
		Capacitance: open == readingsPage && p.readings.wantsCapacitance(),
	}
}

func (p *plotPane) choice() chartChoice {
	return chartChoice{
		page:       p.page(),
		modes:      p.modes.Found,
		particle:   p.draft.Editor.SelectedParticle(),
		hidden:     p.display.Hidden,
		presenting: p.display.Presenting,
	}
}

// charter returns a function that makes the open page's chart as things are now, or nil if there is none.
func (p *plotPane) charter() func() *render.Chart {
	status := p.run.Status
	choice := p.choice()
	if status.Frame == nil || choice.hidden {
		return nil
	}
	if choice.page == flightPage {
		return func() *render.Chart { return render.EnergiesChart(status.Frame, choice.particle) }
	}
	return func() *render.Chart { return chartOf(choice.page, status, choice.modes.Frequencies()) }
}

// exporting returns a function that exports the open page, or nil if it has nothing to export.
func (p *plotPane) exporting() func() {
	x := p.exporter
	f := p.run.Status.Frame
	found := p.modes.Found
	open := p.page()
	switch {
	case f == nil:
	case (open == cutPage || open == arcPage) && len(f.Cuts) > 0:
		first := max(0, slices.IndexFunc(f.Cuts, plottedOn(open, f)))
		return with(x.showDialogAbout, workspace.Subject{Content: workspace.CutData, Cut: first})
	case open == ringsPage && f.Rings != nil:
		return with(x.showDialogOn, workspace.RadialAverage)
	case open == probesPage && len(f.Traces.Values) > 0:
		return with(x.showDialogOn, workspace.ProbeTraces)
	case open == frequenciesPage && len(f.Traces.Values) > 0:
		return with(x.showDialogOn, workspace.ProbeSpectra)
	case open == responsePage && p.response.exportable() != nil:
		return with(x.saveResponse, p.response.exportable())
	case open == flightPage && f.Flight != nil:
		return with(x.showDialogOn, workspace.ParticleTracks)
	case open == surfaceChargePage && f.Report != nil:
		return with(x.saveSurfaceCharge, f.Report.Conductors)
	case open == modesPage && found != nil && found.Err == nil && !found.Rough:
		return with(x.saveShapes, found.Modes)
	}
	return nil
}

func (p *plotPane) redraw() {
	p.drawn = p.choice()
	if p.chart.Visible() && !p.display.Presenting {
		p.chart.redraw()
	}
}

func (p *plotPane) refresh() {
	open := p.page()
	charted := !slices.Contains([]page{readingsPage, tablePage, responsePage, modesPage}, open)
	if open != p.drawn.page {
		p.chart.view = render.ChartView{}
	}
	p.response.refresh(open == responsePage)
	setVisible(p.response.box, open == responsePage, p.box)
	p.strip.show(p.pages(), open)
	setLit(p.peaks, p.chart.view.Peaks)
	setVisible(p.peaks, hasPeaks(open), p.actions)
	setVisible(p.fit, (charted || open == responsePage) && p.openChart().view.Zoom > 0, p.actions)
	setVisible(p.export, p.exporting() != nil, p.actions)
	setVisible(p.chart, charted)
	setVisible(p.readings.box, open == readingsPage, p.box)
	setVisible(p.notebook.box, open == tablePage, p.box)
	setVisible(p.gallery.box, open == modesPage, p.box)
	p.modes.Follow(open == modesPage || open == frequenciesPage && p.modes.Wanted)
	p.gallery.refresh()
	if open == readingsPage {
		p.readings.refresh()
	}
	p.notebook.refresh()
	if p.drawn != p.choice() {
		p.redraw()
	}
}
