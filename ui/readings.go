package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/render"
	"fieldlab/sim/scene"
)

const (
	maxCapacitance = 8 // conductors, whose matrix is found without being asked for
	maxReadings    = 60
)

// readingsPanel lists what is measured in electrostatics.
type readingsPanel struct {
	lab    *lab
	box    *reader
	text   *widget.Label
	matrix *checkBox // asks for that of more conductors
}

func newReadingsPanel(l *lab) *readingsPanel {
	r := &readingsPanel{lab: l, text: paragraph("", widget.MediumImportance)}
	r.matrix = extended(&checkBox{widget.Check{OnChanged: func(bool) { l.set(func() {}) }}})
	r.box = newReader(container.NewVBox(r.matrix, r.text))
	return r
}

func (r *readingsPanel) conductors() int { return len(scene.All[*scene.Conductor](r.lab.scene())) }

func (r *readingsPanel) wantsCapacitance() bool {
	return r.conductors() <= maxCapacitance || r.matrix.Checked
}

func (r *readingsPanel) refresh() {
	status := r.lab.status
	if offer := fmt.Sprintf("Find the capacitance matrix too, which takes %d more solves after each change", r.conductors()); offer != r.matrix.Text {
		r.matrix.SetText(offer)
	}
	setVisible(r.matrix, r.conductors() > maxCapacitance, r.box)
	if f := status.Frame; f != nil && f.Report != nil {
		lines := render.ReadingLines(render.Readings(f.Scene, *f.Report, status.Capacitance), 4)
		if more := len(lines) - maxReadings; more > 1 {
			lines = append(lines[:maxReadings], fmt.Sprintf("and %d more, which “fieldlab run” prints for the saved scene", more))
		}
		setText(r.text, render.Typeset(strings.Join(lines, "\n")))
	}
}
