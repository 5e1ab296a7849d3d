package ui

import (
	"context"
	"fmt"
	"io"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize/english"

	"fieldlab/internal/formats"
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

	box     *fyne.Container
	axes    *plotChooser
	body    *fyne.Container
	chart   *chartView
	rows    *rowList
	message *fyne.Container // in the plot's place
	advice  *widget.Label
	caution *button
	toolbar *fyne.Container
	record  *button
	sweep   *button
	plan    *button
	count   *caption
	flip    *button
	more    *button
	export  *button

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
	p.axes = newPlotChooser(w.Notebook, x.dialogs)
	p.chart = newChartView(w.Tasks, w.Settings, p.charter, w.Changes.Notify)
	p.rows = newRowList(w.Notebook.Delete)
	p.advice = paragraph("", widget.MediumImportance)
	p.message = inset(4, gap, p.advice)
	p.body = container.New(arrangement{p.arrange, fixedSize(0, 0)}, p.message, p.chart, p.rows)
	p.toolbar = p.newToolbar(w.Changes)
	p.box = tight(p.axes.box, inset(gap, 4, p.toolbar), nil, nil, inset(4, 3, p.body))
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
	p.more.colour = colourMuted
	p.export.colour = colourMuted
	left := inRow(p.record, inset(2, 0, p.sweep), p.plan)
	return tight(nil, nil, left, inRow(p.caution, p.flip, p.more, p.export), inset(4, 0, p.count))
}

func (p *notebookPanel) wide() bool { return p.body.Size().Width >= roomForBoth }

func (p *notebookPanel) showsRows() bool { return p.plot != nil && p.wide() != p.flipped }

func (p *notebookPanel) arrange(size fyne.Size) {
	var rows float32
	switch {
	case p.showsRows() && p.wide():
		rows = min(p.rows.width(), size.Width*0.45)
	case p.showsRows():
		rows = size.Width
	}
	setVisible(p.rows, rows > 0)
	setVisible(p.chart, p.plot != nil && rows < size.Width)
	setVisible(p.message, p.plot == nil)
	setLit(p.flip, rows > 0)
	place(p.message, 0, 0, size.Width, size.Height)
	place(p.chart, 0, 0, size.Width-rows, size.Height)
	place(p.rows, size.Width-rows, 0, rows, size.Height)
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

func (p *notebookPanel) exports() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		{Label: "Copy the table", Action: p.copyTable},
		{Label: "Export the table…", Action: p.exportTable},
		{Label: "Export the plot…", Action: p.exportPlot, Disabled: p.plot == nil},
	}
}

// sheet returns a function that writes every column as the table is now, with those on show first.
func (p *notebookPanel) sheet(separator rune) func(io.Writer) error {
	table := p.book.Table
	var first []notebook.Quantity
	if p.plot != nil {
		first = p.plot.Shown()
	}
	return func(w io.Writer) error { return table.WriteSheet(w, table.Everything(first), separator) }
}

func (p *notebookPanel) copyTable() {
	var text strings.Builder
	_ = p.sheet('\t')(&text) // a builder cannot fail
	fyne.CurrentApp().Clipboard().SetContent(text.String())
	p.notices.Tell("The table is on the clipboard", workspace.Success)
}

func (p *notebookPanel) exportTable() {
	write := p.sheet(',')
	p.exporter.saveAs("-table", []string{".csv"}, func(ctx context.Context, path string) error {
		return formats.Write(ctx, path, write)
	})
}

func (p *notebookPanel) exportPlot() {
	plot := *p.plot
	plot.Title = p.draft.Scene().Title
	p.exporter.saveAs("-plot", render.Pictures, func(ctx context.Context, path string) error {
		return render.DefaultPage.Save(ctx, path, plot.Drawing(), "")
	})
}

func (p *notebookPanel) charter() func() *render.Chart {
	if p.plot == nil {
		return nil
	}
	return p.plot.Chart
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
	case p.book.Sweeping != nil:
		return fmt.Sprintf("%d of %d…", p.book.Sweeping.Done, p.book.Sweeping.Runs)
	case len(p.book.Table.Rows) == 0:
		return ""
	case p.book.Earlier:
		return rows + " from before"
	}
	return rows
}

// planText says what a sweep would vary, if there is room for that.
func (p *notebookPanel) planText() string {
	vary, _ := p.book.Variations() // asking for a sweep lets the user choose again
	if len(vary) == 0 || !p.wide() {
		return ""
	}
	text := render.Typeset(vary[0].Phrase())
	if len(vary) > 1 {
		text = vary[0].Name + " and " + vary[1].Name
	}
	return shortened(text, p.body.Size().Width-380, textSize, false)
}

func (p *notebookPanel) refresh() {
	p.read()
	p.axes.refresh(p.plot)
	if p.book.Sweeping == nil {
		p.dressSweep("Sweep", sweepIcon, "Add a row for each value of a parameter")
	} else {
		p.dressSweep("Stop", stopIcon, "Stop the sweep, and keep its rows")
	}
	relabel(p.plan, p.planText(), p.toolbar)
	p.count.set(p.countText())
	setVisible(p.caution, len(p.book.Cautions) > 0, p.toolbar)
	setEnabled(p.flip, p.plot != nil)
	setEnabled(p.export, len(p.book.Table.Rows) > 0)
	setEnabled(p.more, len(p.book.Table.Rows) > 0 || p.book.CanBringBack())
	p.arrange(p.body.Size())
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
