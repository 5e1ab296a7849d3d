package ui

import (
	"fyne.io/fyne/v2"

	"fieldlab/internal/document"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/internal/workspace"
)

// comparePicker chooses what the scene is compared with, and how the difference is shown.
type comparePicker struct {
	draft   *workspace.Draft
	run     *workspace.Run
	display *workspace.Display
	notices *workspace.Notices
	fields  *fieldFiles
	done    func()
	box     *button
}

func newComparePicker(
	draft *workspace.Draft, run *workspace.Run, display *workspace.Display, notices *workspace.Notices,
	fields *fieldFiles, done func(),
) *comparePicker {
	p := &comparePicker{draft: draft, run: run, display: display, notices: notices, fields: fields, done: done}
	const tip = "Compare with another device or precision, the exact solution or a file"
	p.box = newMenuButton(compareIcon, tip, p.items)
	return p
}

func (p *comparePicker) items() []*fyne.MenuItem {
	label := func(e simulation.Engine) string {
		if e.Device == "" {
			return "Off"
		}
		return engineLabel(e)
	}
	items := choices(p.rivals(), p.run.Other, label, thenDone(p.run.CompareWith, p.done))
	file := fyne.NewMenuItem("A file…", func() { p.fields.open("Compare with a field file", p.compareWithField) })
	file.Checked = p.run.Other.Data != nil
	items = append(items, file)
	if !p.run.Comparing() {
		return items
	}
	wayLabel := func(way render.Layout) string { return workspace.Sentence(way.String()) }
	ways := choices(render.Layouts, p.display.Compare, wayLabel, thenDone(p.display.SetCompare, p.done))
	items = append(items, fyne.NewMenuItemSeparator())
	return append(items, ways...)
}

func (p *comparePicker) compareWithField(d document.Document) {
	if !p.draft.IsField() {
		document.Place(d.Data, p.draft.Scene().Domain.Grid())
	}
	p.run.CompareWith(workspace.FieldEngine(d))
	p.notices.Tell(workspace.Sentence(account(d.Origin)), workspace.Plain)
}

// rivals returns the engines that the scene can be compared with, after the zero one, which is none.
func (p *comparePicker) rivals() []simulation.Engine {
	rivals := []simulation.Engine{{}}
	if p.draft.IsField() {
		return rivals
	}
	rivals = append(rivals, p.run.Engines()...)
	if p.run.HasExact() {
		rivals = append(rivals, simulation.Engine{Device: simulation.Exact})
	}
	return rivals
}

func (p *comparePicker) refresh() {
	const widest = 130
	text := "Compare"
	if p.run.Comparing() {
		text = shortened("vs "+engineLabel(p.run.Other), widest, textSize, false)
	}
	setButton(p.box, text, p.run.Comparing(), p.box.Importance)
}
