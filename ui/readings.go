package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/units"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

const (
	maxCapacitance = 8   // conductors, whose matrix is found without being asked for
	maxRows        = 150 // on show
)

// readingsPanel is a table of what is measured in the scene, with error bars on request.
type readingsPanel struct {
	draft   *workspace.Draft
	run     *workspace.Run
	bars    *workspace.ErrorBars
	notices *workspace.Notices

	box      fyne.CanvasObject
	reader   *reader
	table    *table
	footnote *widget.Label
	matrix   *checkBox // asks for that of more conductors
	toolbar  *fyne.Container
	estimate *button
	progress *caption
	copy     *button
	export   *button

	rows     []workspace.Row
	complete []workspace.Row // the last ones that lacked nothing
}

func newReadingsPanel(w *workspace.Workspace, x *exporter) *readingsPanel {
	r := &readingsPanel{
		draft:    w.Draft,
		run:      w.Run,
		bars:     w.ErrorBars,
		notices:  w.Notices,
		table:    newTable(),
		footnote: hint(""),
		matrix:   newCheckBox("", func(bool) { w.Changes.Notify() }),
		progress: newCaption("", colourMuted),
	}
	r.estimate = newIconButton("Error bars", errorBarIcon, r.toggleErrors)
	r.estimate.tip = "Compute the scene on several grids, to find the error of each reading"
	r.copy = newFlatButton("", copyIcon, "Copy the table, for a spreadsheet", r.copyRows)
	r.export = newFlatButton("", exportIcon, "Export the table as CSV", func() { x.saveReadings(r.rows) })
	r.reader = newReader(inset(gap, 0, container.NewVBox(r.matrix, inset(6, 0, r.table.box), r.footnote)))
	r.toolbar = tight(nil, nil, r.estimate, inRow(r.copy, r.export), inset(gap, 0, r.progress))
	r.box = tight(nil, inset(gap, 4, r.toolbar), nil, nil, r.reader)
	return r
}

func (r *readingsPanel) reset() {
	setChecked(r.matrix, false)
	r.complete = nil
}

func (r *readingsPanel) conductors() int {
	return len(scene.All[*scene.Conductor](r.draft.Scene().Expanded()))
}

func (r *readingsPanel) wantsCapacitance() bool {
	count := r.conductors()
	return count > 0 && (count <= maxCapacitance || r.matrix.Checked)
}

func (r *readingsPanel) toggleErrors() {
	if r.bars.Searching() || r.bars.Found != nil {
		r.bars.Drop()
		return
	}
	r.bars.Find(r.wantsCapacitance())
}

func (r *readingsPanel) copyRows() {
	fyne.CurrentApp().Clipboard().SetContent(workspace.RowsText(r.rows))
	r.notices.Tell("The readings are on the clipboard", workspace.Success)
}

// read brings the rows up to date. They stay as they are while the run has yet to measure anything.
func (r *readingsPanel) read() {
	f := r.run.Status.Frame
	switch {
	case r.run.Status.Err != nil || f == nil:
		r.rows = nil
	case r.bars.Found != nil:
		r.rows = workspace.Table(r.bars.Scene(), render.ReadingsWithErrors(r.bars.Scene(), r.bars.Found))
	case f.Report != nil:
		results := frame.Results{Report: *f.Report, Capacitance: r.run.Status.Capacitance, Probes: f.Probes}
		r.rows = workspace.Table(f.Scene, render.ResultReadings(f.Scene, results))
	}
}

// withAwaited returns the rows with blank ones for capacitances that are still to come, so that the table holds still.
func (r *readingsPanel) withAwaited() []workspace.Row {
	if len(r.rows) == 0 || !r.wantsCapacitance() || slices.ContainsFunc(r.rows, workspace.Row.OfCapacitance) {
		r.complete = r.rows
		return r.rows
	}
	return workspace.WithAwaited(r.rows, r.complete)
}

// footnotes returns what must be said below the table.
func (r *readingsPanel) footnotes() []string {
	if r.run.Status.Err != nil {
		return []string{"There are no readings, because the scene could not be computed."}
	}
	var notes []string
	if len(r.rows) > maxRows {
		notes = append(notes, fmt.Sprintf("Copy or export the table for all %d readings.", len(r.rows)))
	}
	for _, row := range r.rows {
		first := row.Reading.Object == 0 && row.Other == 0
		switch {
		case row.Note == "" || !first:
		case row.Measure == render.Capacitance:
			notes = append(notes, "The matrix's reference is "+row.Note+".")
		default:
			notes = append(notes, row.Quantity+": "+row.Note+".")
		}
	}
	if r.bars.Found != nil {
		cells := strings.ReplaceAll(strings.Trim(fmt.Sprint(r.bars.Found.Cells), "[]"), " ", ", ")
		notes = append(notes, "The errors are from grids of "+cells+" cells.")
	}
	return notes
}

func (r *readingsPanel) progressText() string {
	switch {
	case r.bars.Searching():
		return fmt.Sprintf("Working… %.0f%%", 100*r.bars.Progress)
	case r.bars.Found != nil && r.draft.Evolves():
		return "at t = " + units.Format(r.bars.Time(), "s", 3)
	case r.run.Status.Preview && r.bars.Found == nil:
		return "coarse preview"
	}
	return ""
}

func (r *readingsPanel) refresh() {
	conductors := r.conductors()
	offer := fmt.Sprintf("Capacitance matrix (%d more solves)", conductors)
	if offer != r.matrix.Text {
		r.matrix.SetText(offer)
	}
	setVisible(r.matrix, conductors > maxCapacitance, r.reader)
	r.read()
	rows := r.withAwaited()
	r.table.show(rows[:min(len(rows), maxRows)])
	setText(r.footnote, render.Typeset(strings.Join(r.footnotes(), "\n")))
	setVisible(r.footnote, r.footnote.Text != "", r.reader)
	r.progress.set(r.progressText())
	setLit(r.estimate, r.bars.Searching() || r.bars.Found != nil)
	for _, b := range []*button{r.estimate, r.copy, r.export} {
		setEnabled(b, len(r.rows) > 0)
	}
}
