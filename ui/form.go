package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

const (
	labelWidth = 104
	valueWidth = 88 // at least, of the field beside a slider
)

// editable is what a form edits.
type editable interface {
	// properties returns them as they are, and a comparable value that stands for what they belong to.
	properties() (owner any, properties []scene.Property)
	// edit changes a copy of them, and keeps the result if it is valid.
	edit(func([]scene.Property)) error
}

// form edits a list of properties, a row for each. It is rebuilt when the list changes, and otherwise only refreshed.
type form struct {
	box     *fyne.Container
	subject editable
	leave   func()           // takes the focus out of the form
	blank   string           // what an empty field stands for, where one may be left empty
	sliding *workspace.Draft // in which a slider's drag is one step; nil for a form without sliders

	parameters *parameterMaker // nil for a form whose values cannot become parameters

	mixed   []bool // by property: whether it differs between several owners; nil with one
	owner   any
	outline string // of the properties that the rows were made for
	rows    []*row
	scales  map[sliderKey]sliderScale
}

func newForm(subject editable, leave func()) *form {
	return &form{box: container.NewVBox(), subject: subject, leave: leave, scales: map[sliderKey]sliderScale{}}
}

func (f *form) refresh() {
	owner, properties := f.subject.properties()
	outline := outlineOf(properties)
	if owner != f.owner || outline != f.outline {
		f.owner = owner
		f.outline = outline
		f.rebuild(properties)
	}
	for _, r := range f.rows {
		r.mixed = f.mixed != nil && f.mixed[r.index]
		r.show(properties[r.index])
	}
}

// outlineOf returns a text that differs between lists that need different rows.
func outlineOf(properties []scene.Property) string {
	var outline strings.Builder
	for _, p := range properties {
		fmt.Fprintln(&outline, p.Key, p.Label, p.Idle, p.Choices)
	}
	return outline.String()
}

func (f *form) rebuild(properties []scene.Property) {
	f.rows = nil
	f.box.Objects = nil
	for k, p := range properties {
		if p.Idle {
			continue
		}
		r := &row{form: f, index: k, problem: newProblemLabel(f.box)}
		r.box = r.build(p)
		f.rows = append(f.rows, r)
		f.box.Objects = append(f.box.Objects, r.box, r.problem.label)
	}
	f.box.Refresh()
}

// labelled sets a control beside its label.
func labelled(text string, control fyne.CanvasObject) fyne.CanvasObject {
	name := newCaption(text, colourMuted)
	label := atLeast(max(labelWidth, name.width()+2*gap), 0, inset(6, 0, name))
	return container.NewBorder(nil, nil, label, nil, control)
}
