package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/live"
	"fieldlab/internal/render"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// The pages of the plot pane.
const (
	cutPage         = "Cut"
	ringsPage       = "Radial average"
	probesPage      = "Probes"
	frequenciesPage = "Frequencies"
	energyPage      = "Energy"
	modesPage       = "Modes"
	readingsPage    = "Readings"
	differencePage  = "Difference"
)

const spectrumSteps = 1 << 15 // of a trace, in a live spectrum

// plotPane holds the transport controls and the live plots.
type plotPane struct {
	lab       *lab
	box, bar  *fyne.Container
	transport *transport

	page     string
	tabs     map[string]*button
	chart    *picture
	readings *readingsPanel
	modes    *modePanel
}

func newPlotPane(l *lab) *plotPane {
	p := &plotPane{lab: l, transport: newTransport(l), page: cutPage, tabs: map[string]*button{}, readings: newReadingsPanel(l), modes: newModePanel(l)}
	p.bar = container.NewHBox(p.transport.box)
	for _, page := range []string{cutPage, ringsPage, probesPage, frequenciesPage, energyPage, modesPage, readingsPage, differencePage} {
		p.tabs[page] = newButton(page, func() { p.open(page) })
		p.bar.Add(p.tabs[page])
	}
	p.chart = newPicture(l.tasks, fyne.NewSize(200, 112), p.subject)
	bar := container.NewHScroll(p.bar)
	p.box = container.New(layout.NewBorderLayout(bar, nil, nil, nil), bar, p.chart, p.readings.box, p.modes.box) // in the order of Tab
	return p
}

// pages returns those that suit the scene.
func (p *plotPane) pages() []string {
	l, pages := p.lab, []string{cutPage}
	if l.scene().View.Spectrum {
		pages[0] = ringsPage
	}
	if l.isMembrane() {
		pages = append(pages, probesPage, frequenciesPage, energyPage, modesPage)
	} else if !l.isFile() && !l.scene().View.Spectrum {
		pages = append(pages, readingsPage)
	}
	if l.other.Device != "" {
		pages = append(pages, differencePage)
	}
	return pages
}

func (p *plotPane) open(page string) {
	p.lab.set(func() { p.page = page })
	p.redraw()
}

func (p *plotPane) next() {
	pages := p.pages()
	p.open(pages[(slices.Index(pages, p.page)+1)%len(pages)])
}

// needs returns what the open page asks of the runner.
func (p *plotPane) needs() (report, capacitance bool) {
	return p.page == energyPage || p.page == readingsPage, p.page == readingsPage && p.readings.wantsCapacitance()
}

// lazy is a drawing that is worked out only when it is drawn, away from Fyne's goroutine.
type lazy func() render.Drawing

// DrawIn implements render.Drawing.
func (l lazy) DrawIn(p render.Painter, area field.Box) { l().DrawIn(p, area) }

func (p *plotPane) subject() (render.Drawing, render.Style) {
	status, page, natural := p.lab.status, p.page, p.modes.frequencies()
	f, style := status.Frame, render.Style{Dark: p.lab.dark, Em: textSize - 1}
	if f == nil || p.lab.hidden {
		return nil, style
	}
	return lazy(func() render.Drawing { return chartOf(page, status, natural) }), style
}

func chartOf(page string, status live.Status, natural []float64) *render.Chart {
	switch f := status.Frame; {
	case page == ringsPage && f.Rings != nil:
		return render.RingsChart(f.Field, *f.Rings)
	case page == probesPage:
		chart := render.TraceChart(f.Traces, int(4*float64(f.Scene.Domain.Cells)/f.Scene.Courant)) // four crossings
		if f.Scene.View.Field == scene.Displacement {                                              // so that the far tail of a wave does not fill the plot
			chart.Y.Min, chart.Y.Max = -f.Typical/20, f.Typical/20
		}
		return chart
	case page == frequenciesPage:
		return render.FrequencyChart(f.Traces.Spectra(spectrumSteps), natural)
	case page == energyPage:
		return render.HistoryChart(status.Energy, render.ChartAxis{Name: "Energy", Unit: "m²"}, "")
	case page == differencePage && f.Scene.Physics == scene.Membrane:
		return render.HistoryChart(status.Differences, render.ChartAxis{Name: "Largest difference over the peak", Log: true}, "The two sides have been identical at every look")
	default:
		return render.CutChart(f, page == differencePage)
	}
}

func (p *plotPane) redraw() {
	if p.chart.Visible() && !p.lab.presentation.on {
		p.chart.redraw()
	}
}

func (p *plotPane) refresh() {
	l, pages := p.lab, p.pages()
	if !slices.Contains(pages, p.page) {
		p.page = pages[0]
		p.redraw()
	}
	for page, tab := range p.tabs {
		setButton(tab, page, page == p.page, widget.LowImportance)
		setVisible(tab, slices.Contains(pages, page), p.bar)
	}
	setVisible(p.transport.box, l.isMembrane(), p.bar)
	p.transport.refresh()
	setVisible(p.chart, p.page != readingsPage && p.page != modesPage)
	setVisible(p.readings.box, p.page == readingsPage)
	setVisible(p.modes.box, p.page == modesPage)
	p.modes.refresh(p.page == modesPage || p.page == frequenciesPage && p.modes.wanted)
	if p.page == readingsPage {
		p.readings.refresh()
	}
}
