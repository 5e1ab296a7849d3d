package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fieldlab/internal/editor"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// scenePanel sets the domain, the grid, the edges and the constants of the physics.
type scenePanel struct {
	draft *workspace.Draft
	box   fyne.CanvasObject
	form  *form
	list  *parameterList
}

func newScenePanel(draft *workspace.Draft, parameters *parameterDialog, leave, showSliders func()) *scenePanel {
	p := &scenePanel{draft: draft}
	p.form = newForm(p, leave)
	p.form.parameters = &parameterMaker{draft, showSliders}
	p.list = newParameterList(draft, parameters)
	p.box = scrolling(container.NewVBox(p.form.box, p.list.box))
	return p
}

func (p *scenePanel) refresh() {
	p.form.refresh()
	p.list.refresh()
}

// sharedSide returns the kind that all sides of a domain have, if there is one.
func sharedSide(d scene.Domain) string {
	if d == d.WithSides(d.Left) {
		return d.Left
	}
	return "mixed"
}

// sceneProperties returns those of a scene, with one for all its sides at once before that of each.
func sceneProperties(s *scene.Scene, allSides *string) []scene.Property {
	const firstSide = 3
	all := scene.Property{Label: "All edges", Value: allSides, Choices: scene.Sides(s.Physics)}
	domain := slices.Insert(s.Domain.Properties(s.Physics), firstSide, all)
	return append(domain, s.Settings()...)
}

func (p *scenePanel) properties() (owner any, properties []scene.Property) {
	if p.draft.IsField() {
		return nil, nil
	}
	s := p.draft.Scene()
	return nil, s.Formulas.Offer(sceneProperties(&s, new(sharedSide(s.Domain))))
}

func (p *scenePanel) edit(edit func([]scene.Property)) error {
	s := p.draft.Scene()
	before := s.Domain
	allSides := sharedSide(before)
	err := s.Formulas.Edit(sceneProperties(&s, &allSides), s.Values(), edit)
	if allSides != sharedSide(before) {
		s.Domain = s.Domain.WithSides(allSides)
	}
	s.Domain = editor.MendSides(before, s.Domain)
	return p.draft.Take(s, err)
}
