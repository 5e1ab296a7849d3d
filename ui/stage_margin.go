package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

const noPage page = -1

const mostOffered = 24 // readings in the menu

// margin is what a lecture shows beside the field: controls of the scene, some readings and a plot.
type margin struct {
	lecture *workspace.Lecture
	changes *workspace.Changes
	draft   *workspace.Draft
	run     *workspace.Run
	display *workspace.Display
	modes   *workspace.Modes
	plots   *plotPane

	box    *fyne.Container
	knobs  *sliders
	gauges []gauge
	chart  *picture
	em     float32

	chosen map[string]page // by slide
	rows   []workspace.Row // all that the scene has
	rowsOf string          // the slide
	drawn  chartChoice
}

// gauge is one reading, in large type below its name.
type gauge struct{ name, value *caption }

// marginPlan is what the places in a margin depend on.
type marginPlan struct {
	sliders int
	gauges  int
	plotted bool
}

func newMargin(w *workspace.Workspace, plots *plotPane, style func() render.Style, done func()) *margin {
	m := &margin{
		lecture: w.Lecture,
		changes: w.Changes,
		draft:   w.Draft,
		run:     w.Run,
		display: w.Display,
		modes:   w.Modes,
		plots:   plots,
		knobs:   newSliders(w.Knobs, w.Draft, nil, done),
		chosen:  map[string]page{},
	}
	m.chart = newPicture(w.Tasks, fyne.NewSize(1, 1), func() (render.Drawing, render.Style) {
		smaller := style()
		smaller.Em *= 0.85
		return m.drawing(), smaller
	})
	m.box = container.New(arrangement{m.arrange, fixedSize(0, 0)}, m.knobs.box, m.chart)
	for range workspace.MostPinned {
		g := gauge{newCaption("", colourMuted), newCaption("", theme.ColorNameForeground)}
		m.gauges = append(m.gauges, g)
		m.box.Objects = append(m.box.Objects, g.name, g.value)
	}
	return m
}

// pages returns the plots that have something to show.
func (m *margin) pages() []page {
	s := m.draft.Scene()
	hasCuts := len(scene.All[*scene.Cut](s)) > 0
	hasProbes := len(scene.All[*scene.Probe](s)) > 0
	isEmpty := map[page]bool{
		modesPage:       true,
		readingsPage:    true,
		tablePage:       m.plots.notebook.plot == nil,
		cutPage:         !hasCuts,
		responsePage:    m.plots.response.look().found == nil,
		probesPage:      !hasProbes,
		frequenciesPage: !hasProbes,
		differencePage:  !hasCuts && !m.draft.FieldEvolves(),
	}
	return slices.DeleteFunc(m.plots.pages(), func(p page) bool { return isEmpty[p] })
}

// page returns the plot that was chosen for this slide, or else the one that is open in the window.
func (m *margin) page() page {
	p, ok := m.chosen[m.lecture.Key()]
	if !ok {
		p = m.plots.page()
	}
	if !slices.Contains(m.pages(), p) {
		return noPage
	}
	return p
}

func (m *margin) choose(p page) {
	m.chosen[m.lecture.Key()] = p
	m.changes.Notify()
}

// nextPlot goes through the plots, and then shows none.
func (m *margin) nextPlot() {
	pages := append(m.pages(), noPage)
	m.choose(pages[(slices.Index(pages, m.page())+1)%len(pages)])
}

// needs returns what the margin asks of the run. Measuring a wave would slow it, and so waits until it is wanted.
func (m *margin) needs() workspace.Needs {
	isEnergy := func(p workspace.Pin) bool { return p.Measure == render.Energy }
	still := !m.draft.FieldEvolves() && !m.draft.IsField()
	return workspace.Needs{
		Report:      still || m.page() == energyPage || slices.ContainsFunc(m.lecture.Pins(), isEnergy),
		Capacitance: still && m.plots.readings.wantsCapacitance(),
	}
}

func (m *margin) newChoosers(done func()) *fyne.Container {
	label := func(p page) string {
		if p == noPage {
			return "No plot"
		}
		return pageLabels[p]
	}
	plot := newMenuButton(nil, withKey("Choose the plot", "t"), func() []*fyne.MenuItem {
		items := choices(append(m.pages(), noPage), m.page(), label, thenDone(m.choose, done))
		peaks := fyne.NewMenuItem("Mark the peaks", func() {
			m.plots.chart.togglePeaks()
			m.redraw()
			done()
		})
		peaks.Checked = m.plots.chart.view.Peaks
		peaks.Disabled = !hasPeaks(m.page())
		return append(items, fyne.NewMenuItemSeparator(), peaks)
	})
	plot.Text = "Plot"
	plot.colour = colourMuted
	readings := newMenuButton(nil, "Choose the readings", func() []*fyne.MenuItem { return m.readingItems(done) })
	readings.Text = "Readings"
	readings.colour = colourMuted
	return inRow(plot, readings)
}

func (m *margin) readingItems(done func()) []*fyne.MenuItem {
	pins := m.lecture.Pins()
	var items []*fyne.MenuItem
	for _, row := range m.rows[:min(len(m.rows), mostOffered)] {
		item := fyne.NewMenuItem(gaugeName(row), with(thenDone(m.lecture.TogglePin, done), row.Pin()))
		item.Checked = slices.Contains(pins, row.Pin())
		items = append(items, item)
	}
	none := fyne.NewMenuItem("No readings", with(thenDone(m.lecture.SetPins, done), nil))
	none.Checked = len(pins) == 0
	return append(items, none)
}

func gaugeName(row workspace.Row) string {
	if row.Object == "" {
		return row.Quantity
	}
	return row.Object + ": " + strings.ToLower(row.Quantity[:1]) + row.Quantity[1:]
}

// read brings the rows up to date. A drag leaves some unmeasured, which keep their places but have no value.
func (m *margin) read() (stale map[workspace.Pin]bool) {
	before := m.rows
	if m.rowsOf != m.lecture.Key() {
		before = nil
	}
	m.rowsOf = m.lecture.Key()
	m.rows = nil
	status := m.run.Status
	f := status.Frame
	current := f != nil && (!m.run.IsBehind() || before != nil)
	if status.Err != nil || !current || m.draft.IsField() {
		return nil
	}
	if f.Report != nil || m.draft.FieldEvolves() {
		results := frame.Results{Capacitance: status.Capacitance, Probes: f.Probes}
		if f.Report != nil {
			results.Report = *f.Report
		}
		m.rows = workspace.Table(f.Scene, render.ResultReadings(f.Scene, results))
	}
	stale = map[workspace.Pin]bool{{Measure: render.Energy}: f.Report == nil}
	for _, pin := range m.lecture.Pins() {
		row, was := pin.In(before)
		_, is := pin.In(m.rows)
		if was && !is && (f.Report == nil || pin.NeedsSolves() && status.Capacitance == nil) {
			m.rows = append(m.rows, row)
			stale[pin] = true
		}
	}
	return stale
}

func (m *margin) showReadings() {
	const digits = 3
	stale := m.read()
	shown := 0
	for _, pin := range m.lecture.Pins() {
		row, ok := pin.In(m.rows)
		if !ok {
			continue
		}
		value, _, _ := strings.Cut(row.Format(digits), " at ") // the picture shows the direction
		switch {
		case m.display.Hidden:
			value = "?"
		case stale[pin]:
			value = "…"
		}
		m.gauges[shown].name.set(gaugeName(row))
		m.gauges[shown].value.set(render.Typeset(value))
		shown++
	}
	for _, g := range m.gauges[shown:] {
		g.name.set("")
		g.value.set("")
	}
}

func (m *margin) choice() chartChoice {
	choice := chartChoice{page: m.page(), modes: m.modes.Found, table: m.plots.notebook.plot, hidden: m.display.Hidden}
	if choice.page == responsePage {
		choice.response = m.plots.response.look()
		choice.response.message = ""
	}
	return choice
}

func (m *margin) drawing() render.Drawing {
	status := m.run.Status
	if !m.display.Presenting || status.Frame == nil || status.Err != nil {
		return nil
	}
	choice := m.choice()
	if choice.hidden || choice.page == noPage {
		return nil
	}
	if choice.page == tablePage {
		plot := m.plots.notebook.plot
		return lazy(func() render.Drawing { return render.Keyed{Chart: plot.Chart()} })
	}
	if choice.page == responsePage {
		return choice.response.chart()
	}
	peaks := m.plots.chart.view.Peaks && hasPeaks(choice.page)
	return lazy(func() render.Drawing {
		chart := chartOf(choice.page, status, choice.modes.Frequencies())
		chart.View.Peaks = peaks
		return chart
	})
}

// redraw shows the run's newest frame in the plot.
func (m *margin) redraw() {
	if m.display.Presenting && m.chart.Visible() {
		m.drawn = m.choice()
		m.chart.redraw()
	}
}

func (m *margin) plan() marginPlan {
	return marginPlan{sliders: len(m.knobs.rows), gauges: len(m.lecture.Pins()), plotted: m.page() != noPage}
}

func (m *margin) refresh() {
	m.knobs.refresh()
	plan := m.plan()
	setVisible(m.box, plan != marginPlan{})
	setVisible(m.chart, plan.plotted)
	m.showReadings()
	if m.drawn != m.choice() {
		m.redraw()
	}
}

// arrange sets the parts below each other. Beside a plot, many readings take two columns.
func (m *margin) arrange(size fyne.Size) {
	if !m.display.Presenting || m.em == 0 {
		return
	}
	em := m.em
	plan := m.plan()
	y := em / 2
	m.knobs.enlarge(em)
	knobsHeight := min(m.knobs.height(), size.Height/2)
	place(m.knobs.box, 0, y, size.Width, knobsHeight)
	y += knobsHeight
	columns := 1
	if plan.plotted && plan.gauges > 3 {
		columns = 2
	}
	width := (size.Width - em/2) / float32(columns)
	const pitch = 3.2 // ems
	for k, g := range m.gauges {
		x := em/2 + float32(k%columns)*width
		top := y + float32(k/columns)*pitch*em
		setSize(g.name, 0.85*em)
		setSize(g.value, 1.4*em)
		place(g.name, x, top, width, 1.1*em)
		place(g.value, x, top+1.05*em, width, 1.7*em)
	}
	y += float32((plan.gauges+columns-1)/columns) * pitch * em
	height := min(size.Height-y, 1.25*size.Width)
	place(m.chart, 0, float32(int(y)), float32(int(size.Width)), float32(int(height)))
}
