package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

const (
	maxCapacitance = 8 // conductors, whose matrix is found without being asked for
	maxReadings    = 60
)

// readingsPanel lists what is measured in a field that does not change with time.
type readingsPanel struct {
	draft *workspace.Draft
	run   *workspace.Run

	box    *reader
	text   *widget.Label
	matrix *checkBox // asks for that of more conductors
}

// newReadingsPanel calls needsChanged when the capacitance matrix comes to be wanted, or no longer is.
func newReadingsPanel(draft *workspace.Draft, run *workspace.Run, needsChanged func()) *readingsPanel {
	r := &readingsPanel{
		draft:  draft,
		run:    run,
		text:   paragraph("", widget.MediumImportance),
		matrix: newCheckBox("", func(bool) { needsChanged() }),
	}
	r.box = newReader(container.NewVBox(r.matrix, r.text))
	return r
}

func (r *readingsPanel) reset() { setChecked(r.matrix, false) }

func (r *readingsPanel) conductors() int { return len(scene.All[*scene.Conductor](r.draft.Scene())) }

func (r *readingsPanel) wantsCapacitance() bool {
	return r.conductors() <= maxCapacitance || r.matrix.Checked
}

func (r *readingsPanel) refresh() {
	conductors := r.conductors()
	offer := fmt.Sprintf("Find the capacitance matrix too, which takes %d more solves after each change", conductors)
	if offer != r.matrix.Text {
		r.matrix.SetText(offer)
	}
	setVisible(r.matrix, conductors > maxCapacitance, r.box)
	if r.run.Status.Err != nil {
		setText(r.text, "There are no readings, because the scene could not be computed.")
		return
	}
	f := r.run.Status.Frame
	if f == nil || f.Report == nil {
		return
	}
	lines := render.ReadingLines(render.Readings(f.Scene, *f.Report, r.run.Status.Capacitance), 4)
	more := len(lines) - maxReadings
	if more > 1 {
		rest := fmt.Sprintf("and %d more, which “fieldlab run” prints for the saved scene", more)
		lines = append(lines[:maxReadings], rest)
	}
	setText(r.text, render.Typeset(strings.Join(lines, "\n")))
}
