package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fieldlab/internal/document"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/internal/workspace"
)

// rival is something that the scene can be compared with. The zero value is nothing.
type rival struct {
	engine  simulation.Engine
	askFile bool // whether it is a file that has yet to be chosen
}

func (r rival) label() string {
	switch {
	case r.askFile:
		return "a file…"
	case r == rival{}:
		return "off"
	}
	return r.engine.String()
}

// comparePicker chooses what the scene is compared with, and how the difference is shown.
type comparePicker struct {
	draft   *workspace.Draft
	run     *workspace.Run
	display *workspace.Display
	notices *workspace.Notices
	fields  *fieldFiles

	box   *fyne.Container
	rival *picker[rival]
	way   *picker[render.Layout]
}

func newComparePicker(
	draft *workspace.Draft, run *workspace.Run, display *workspace.Display, notices *workspace.Notices,
	fields *fieldFiles, done func(),
) *comparePicker {
	p := &comparePicker{draft: draft, run: run, display: display, notices: notices, fields: fields}
	p.rival = newPicker("gpu:1/float64", rival.label, thenDone(p.choose, done))
	p.way = newPicker(render.SideBySide.String(), render.Layout.String, thenDone(display.SetCompare, done))
	p.box = container.NewHBox(p.rival, p.way)
	return p
}

func (p *comparePicker) choose(r rival) {
	if !r.askFile {
		p.run.CompareWith(r.engine)
		return
	}
	p.refresh() // nothing changes unless a file is chosen
	p.fields.open("Compare with a field file", p.compareWithField)
}

func (p *comparePicker) compareWithField(d document.Document) {
	if !p.draft.IsField() {
		document.Place(d.Data, p.draft.Scene().Domain.Grid())
	}
	p.run.CompareWith(workspace.FieldEngine(d))
	p.notices.Tell(workspace.Sentence(account(d.Origin)), workspace.Plain)
}

func (p *comparePicker) rivals() []rival {
	off := rival{}
	file := rival{askFile: true}
	if p.draft.IsField() {
		return []rival{off, file}
	}
	rivals := []rival{off}
	for _, device := range p.run.Devices {
		for _, precision := range precisions {
			rivals = append(rivals, rival{engine: simulation.Engine{Device: device, Precision: precision}})
		}
	}
	if p.run.HasExact() {
		rivals = append(rivals, rival{engine: simulation.Engine{Device: simulation.Exact}})
	}
	return append(rivals, file)
}

func (p *comparePicker) refresh() {
	p.rival.show(rival{engine: p.run.Other}, p.rivals())
	p.way.show(p.display.Compare, render.Layouts)
	setVisible(p.way, p.run.Comparing(), p.box)
}
