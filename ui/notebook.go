package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize/english"

	"fieldlab/internal/notebook"
	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
)

const (
	recordIcon icon = `<circle cx="12" cy="12" r="6" fill="#d0343c" stroke="none"/>`
	sweepIcon  icon = `<path d="M4 4v16h16"/><path d="M8.5 15.5h.1M13 12h.1M18 6.5h.1" stroke-width="3.6"/>`
	stopIcon   icon = `<path d="M7 7h10v10H7z" fill="INK"/>`
	rowsIcon   icon = `<path d="M4 5h16v14H4zM4 10h16M4 14.5h16M11 5v14"/>`
)

const (
	recordKey key = "Ctrl+R"
	sweepKey  key = "Ctrl+Shift+R"
)

// roomForBoth is the width from which the rows are shown beside the plot, and not in its place.
const roomForBoth = 480

// notebookPanel is the table of recorded readings, with its plot.
type notebookPanel struct {
	book     *workspace.Notebook
	draft    *workspace.Draft
	display  *workspace.Display
	notices  *workspace.Notices
	exporter *exporter

	box      *fyne.Container
	axes     *plotChooser
	progress *surface // of a sweep, as a thin bar
	chart    *chartView
	rows     *rowList
	message  *fyne.Container // in the plot's place
	advice   *widget.Label
	caution  *button
	toolbar  *fyne.Container
	record   *button
	sweep    *button
	plan     *button
	count    *caption
	flip     *button
	more     *button
	export   *button

	flipped bool // whether the user has hidden the rows beside the plot, or shown them in its place
	shown   notebookState
	plot    *notebook.Plot // or nil
}

// notebookState is all that the plot and the rows depend on.
type notebookState struct {
	version    int
	experiment string
	hidden     bool
}

func newNotebookPanel(w *workspace.Workspace, x *exporter) *notebookPanel {
	p := &notebookPanel{book: w.Notebook, draft: w.Draft, display: w.Display, notices: w.Notices, exporter: x}
	p.box = container.New(arrangement{p.arrange, fixedSize(0, 0)})
	p.axes = newPlotChooser(w.Notebook, x.dialogs, p.box)
	p.chart = newChartView(w.Tasks, w.Settings, p.charter, w.Changes.Notify)
	p.chart.keyed = true
	p.rows = newRowList(w.Notebook.Delete)
	p.advice = paragraph("", widget.MediumImportance)
	p.message = inset(4, gap, p.advice)
	p.progress = extended(&surface{colour: theme.ColorNamePrimary})
	p.toolbar = p.newToolbar(w.Changes)
	p.box.Objects = append(p.axes.parts(), p.message, p.chart, p.rows, p.progress, p.toolbar)
	p.shown.version = -1
	return p
}

func (p *notebookPanel) newToolbar(changes *workspace.Changes) *fyne.Container {
	p.record = newIconButton("Record", recordIcon, p.book.Record)
	p.record.tip = withKey("Add the parameters and the readings to the table", recordKey)
	p.sweep = newIconButton("Sweep", sweepIcon, p.toggleSweep)
	p.sweep.width = 80 // whatever it says
	p.plan = newFlatButton("", nil, "Choose what to vary", p.askPlan)
	p.plan.opens = true
	p.count = newCaption("", colourMuted)
	p.caution = newFlatButton("", warningIcon, "Read the warnings", p.showCautions)
	p.caution.colour = theme.ColorNameWarning
	p.flip = newFlatButton("", rowsIcon, "Show or hide the rows", func() {
		p.flipped = !p.flipped
		changes.Notify()
	})
	p.more = newMenuButton(deleteIcon, "Delete rows, or bring them back", p.deletions)
	p.export = newMenuButton(exportIcon, "Copy or export the table or the plot", p.exports)
	for _, b := range []*button{p.more, p.export} {
		b.colour = colourMuted
		b.opens = false // whose mark a narrow panel has no room for
	}
	left := inRow(p.record, inset(2, 0, p.sweep), p.plan)
	return tight(nil, nil, left, inRow(p.caution, p.flip, p.more, p.export), inset(4, 0, p.count))
}

func (p *notebookPanel) wide() bool { return p.box.Size().Width >= roomForBoth }

func (p *notebookPanel) arrange(size fyne.Size) {
	const margin = 4
	top := p.axes.arrange(size.Width) + margin
	bottom := size.Height - controlSize - 2*margin
	relabel(p.plan, p.planText(), p.toolbar)
	p.count.set(p.countText())
	place(p.toolbar, gap, bottom+margin, size.Width-2*gap, controlSize)
	sweeping := p.book.Sweeping
	setVisible(p.progress, sweeping != nil)
	if sweeping != nil {
		place(p.progress, 0, bottom-1, size.Width*max(float32(sweeping.Done)/float32(sweeping.Runs), 0.01), 2)
	}

	width := size.Width - 2*margin
	height := max(bottom-top, 0)
	rows := p.rowsWidth(width)
	setVisible(p.rows, rows > 0)
	setVisible(p.chart, p.plot != nil && rows < width)
	setVisible(p.message, p.plot == nil)
	setLit(p.flip, rows > 0)
	place(p.message, margin, top, width, height)
	place(p.chart, margin, top, width-rows, height)
	place(p.rows, margin+width-rows, top, rows, height)
}

// rowsWidth returns how much of some width the rows take from the plot.
func (p *notebookPanel) rowsWidth(whole float32) float32 {
	switch {
	case p.plot == nil || p.wide() == p.flipped:
		return 0
	case p.wide():
		return min(p.rows.width(), whole*0.45)
	}
	return whole
}

// toggleSweep stops a sweep or starts one, after asking what to vary if the scene does not say.
func (p *notebookPanel) toggleSweep() {
	vary, err := p.book.Variations()
	switch {
	case p.book.Sweeping != nil:
		p.book.Cancel()
	case err != nil || len(vary) == 0:
		p.askPlan()
	default:
		p.book.Sweep()
	}
}

func (p *notebookPanel) askPlan() {
	plan, err := p.book.Plan()
	if err != nil {
		p.notices.Tell(sentence(err), workspace.Warning)
		return
	}
	askSweep(p.exporter.dialogs, plan, func(chosen workspace.SweepPlan) {
		p.book.Adopt(chosen)
		p.book.Sweep()
	})
}

func (p *notebookPanel) showCautions() {
	var sentences []string
	for _, text := range p.book.Cautions {
		sentences = append(sentences, render.Typeset(workspace.Sentence(text))+".")
	}
	p.exporter.dialogs.askText("These rows may mislead", strings.Join(sentences, "\n\n"), dismiss("Close"))
}

func (p *notebookPanel) deletions() []*fyne.MenuItem {
	empty := len(p.book.Table.Rows) == 0
	row := p.rows.selected
	label := "Delete the selected row"
	if row < 0 {
		row = len(p.book.Table.Rows) - 1
		label = "Delete the last row"
	}
	return []*fyne.MenuItem{
		{Label: label, Action: with(p.book.Delete, row), Disabled: empty},
		{Label: "Clear the table", Action: p.book.Clear, Disabled: empty},
		{Label: "Bring back what was deleted", Action: p.book.BringBack, Disabled: !p.book.CanBringBack()},
	}
}

func (p *notebookPanel) charter() func() *render.Chart {
	if p.plot == nil {
		return nil
	}
	plot := *p.plot
	if plot.Formula != nil { // which is written just above
		plot.Formula = new(*plot.Formula)
		plot.Formula.Label = ""
	}
	earlier := p.book.Earlier
	return func() *render.Chart {
		chart := plot.Chart()
		if earlier {
			chart.Findings = append([]string{"These rows were kept from an earlier visit."}, chart.Findings...)
		}
		return chart
	}
}

// read makes the plot again, if the table or the experiment has changed.
func (p *notebookPanel) read() {
	state := notebookState{p.book.Version, fmt.Sprintf("%#v", p.book.Experiment()), p.display.Hidden}
	if state == p.shown {
		return
	}
	p.shown = state
	p.plot = nil
	plot, err := p.book.Plot()
	switch {
	case len(p.book.Table.Rows) == 0:
		p.chart.view = render.ChartView{}
		setText(p.advice, "Record adds the parameters and the readings to a table, as they are now. "+
			"Sweep does that for a whole range of a parameter. The points are plotted here.")
	case p.display.Hidden:
		setText(p.advice, "The table is hidden with the field.")
	case err != nil:
		setText(p.advice, sentence(err)+".")
	default:
		p.plot = &plot
	}
	p.rows.show(p.plot)
	p.chart.redraw()
}

func (p *notebookPanel) countText() string {
	rows := english.Plural(len(p.book.Table.Rows), "row", "")
	switch {
	case !p.wide():
		return ""
	case p.book.Sweeping != nil:
		return fmt.Sprintf("%d of %d", p.book.Sweeping.Done, p.book.Sweeping.Runs)
	case len(p.book.Table.Rows) == 0:
		return ""
	}
	return rows
}

// planText says what a sweep would vary, if there is room for that.
func (p *notebookPanel) planText() string {
	vary, _ := p.book.Variations() // asking for a sweep lets the user choose again
	if len(vary) == 0 || !p.wide() {
		return ""
	}
	const buttons = 325 // the width of all else in the toolbar, but for the count and the warning
	room := p.box.Size().Width - buttons - textWidth(p.longestCount(), textSize, false)
	if p.caution.Visible() {
		room -= controlSize
	}
	if len(vary) > 1 {
		return shortened(vary[0].Name+" and "+vary[1].Name, room, textSize, false)
	}
	text := render.Typeset(vary[0].Phrase())
	if textWidth(text, textSize, false) > room { // half a number would mislead
		return shortened(vary[0].Name, room, textSize, false)
	}
	return text
}

// longestCount returns a text that is as wide as the count will become during a sweep.
func (p *notebookPanel) longestCount() string {
	if p.book.Sweeping == nil {
		return p.countText()
	}
	return fmt.Sprintf("%d of %[1]d", p.book.Sweeping.Runs)
}

func (p *notebookPanel) refresh() {
	p.read()
	p.axes.refresh(p.plot)
	if p.book.Sweeping == nil {
		p.dressSweep("Sweep", sweepIcon, "Add a row for each value of a parameter")
	} else {
		p.dressSweep("Stop", stopIcon, "Stop the sweep, and keep its rows")
	}
	setVisible(p.caution, len(p.book.Cautions) > 0, p.toolbar)
	setEnabled(p.flip, p.plot != nil)
	setEnabled(p.export, len(p.book.Table.Rows) > 0)
	setEnabled(p.more, len(p.book.Table.Rows) > 0 || p.book.CanBringBack())
	p.arrange(p.box.Size())
}

func (p *notebookPanel) dressSweep(label string, picture icon, tip string) {
	setLabel(p.sweep, label)
	setIcon(p.sweep, picture)
	p.sweep.tip = withKey(tip, sweepKey)
}

// relabel is setLabel for a button whose width matters to the container round it.
func relabel(b *button, text string, around fyne.CanvasObject) {
	if b.Text != text {
		setLabel(b, text)
		around.Refresh()
	}
}
