package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
	"fieldlab/internal/units"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// parameterMaker turns the numbers of a form into parameters.
type parameterMaker struct {
	draft       *workspace.Draft
	showSliders func()
}

// add adds a parameter and then uses it, as one step. If that fails, nothing has changed.
func (m *parameterMaker) add(p scene.Parameter, use func() error) (err error) {
	e := m.draft.Editor
	m.draft.Edit(func() {
		e.End()
		e.Begin()
		s := e.Scene()
		err = m.draft.Take(s.WithParameters(append(slices.Clone(s.Parameters), p)))
		if err == nil {
			err = use()
		}
		if err != nil {
			e.Cancel()
			return
		}
		e.End()
		m.showSliders()
	})
	return err
}

// parameterList names every parameter of the scene, with or without a slider.
type parameterList struct {
	draft  *workspace.Draft
	dialog *parameterDialog
	box    *fyne.Container
	rows   *fyne.Container
	shown  []string
}

func newParameterList(draft *workspace.Draft, d *parameterDialog) *parameterList {
	l := &parameterList{draft: draft, dialog: d, rows: inColumn()}
	add := container.NewHBox(newButton("Add a parameter…", d.add))
	l.box = container.NewVBox(heading("Parameters"), l.rows, add)
	return l
}

func (l *parameterList) refresh() {
	const most = 100
	setVisible(l.box, !l.draft.IsField())
	parameters := l.draft.Scene().Parameters
	parameters = parameters[:min(len(parameters), most)]
	var names []string
	for _, p := range parameters {
		names = append(names, p.Name)
	}
	if !slices.Equal(names, l.shown) {
		l.rebuild(names)
	}
	for k, p := range parameters {
		text := p.Name + " = "
		if p.Formula != "" {
			text += shortened(p.Formula, 160, textSize, false) + " = "
		}
		setLabel(l.rows.Objects[k].(*button), text+units.Format(p.Value, p.Unit, 4))
	}
}

func (l *parameterList) rebuild(names []string) {
	l.shown = names
	l.rows.Objects = nil
	for _, name := range names {
		b := newFlatButton(name, nil, "Change this parameter", with(l.dialog.show, name))
		b.Alignment = widget.ButtonAlignLeading
		l.rows.Objects = append(l.rows.Objects, b)
	}
	l.box.Refresh()
}

// parameterDialog edits one parameter. Each change counts at once.
type parameterDialog struct {
	draft   *workspace.Draft
	dialogs *dialogs
	name    string
}

// add makes a parameter that nothing uses yet, and shows it.
func (d *parameterDialog) add() {
	s := d.draft.Scene()
	p := scene.Parameter{Name: editor.FreeParameterName(s, "a"), Value: 1, Max: 2}
	if err := d.draft.Take(s.WithParameters(append(slices.Clone(s.Parameters), p))); err != nil {
		d.dialogs.alert(err)
		return
	}
	d.show(p.Name)
}

func (d *parameterDialog) show(name string) {
	d.name = name
	var q question
	f := newForm(d, func() { q.Hide() })
	f.blank = "any"
	f.refresh()
	const about = "Use its name in any field. Its value may be a formula of other parameters. " +
		"A range from 0 to 0 hides the slider. Remove puts its present value wherever it is used."
	content := atLeast(420, 260, container.NewVScroll(container.NewVBox(f.box, hint(about))))
	remove := func() error { return d.draft.Take(d.draft.Scene().WithoutParameter(d.name)) }
	finish := func() {
		for _, r := range f.rows {
			r.submit()
		}
	}
	first := f.rows[0].entries[0]
	q = d.dialogs.ask("Parameter", content, first, answer{"Close", finish}, answer{"Remove", with(d.draft.Try, remove)})
	q.usual.Importance = widget.MediumImportance
	q.usual.Refresh()
}

func parameterProperties(p *scene.Parameter) []scene.Property {
	own := p.Properties()
	own[0].Formulas = map[int]string{}
	if p.Formula != "" {
		own[0].Formulas[0] = p.Formula
	}
	return append([]scene.Property{{Label: "Name", Value: &p.Name}}, own...)
}

func (d *parameterDialog) properties() (owner any, properties []scene.Property) {
	p, _ := d.draft.Scene().Parameter(d.name) // one that has gone is blank, and edit refuses it
	return nil, parameterProperties(&p)
}

func (d *parameterDialog) edit(edit func([]scene.Property)) error {
	s := d.draft.Scene()
	p, err := s.Parameter(d.name)
	if err != nil {
		return err
	}
	properties := parameterProperties(&p)
	edit(properties)
	if err := d.draft.Take(editor.WithParameter(s, d.name, p, properties[1].Formulas[0])); err != nil {
		return err
	}
	d.name = p.Name
	return nil
}
