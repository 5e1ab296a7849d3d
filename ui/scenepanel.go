package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
	"fieldlab/internal/physics"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// scenePanel sets the domain, the grid, the edges and the constants of the physics.
type scenePanel struct {
	draft   *workspace.Draft
	box     fyne.CanvasObject
	form    *form
	list    *parameterList
	meaning *widget.Label // of the picture
}

func newScenePanel(draft *workspace.Draft, parameters *parameterDialog, leave, showSliders func()) *scenePanel {
	p := &scenePanel{draft: draft, meaning: hint("")}
	p.form = newForm(p, leave)
	p.form.parameters = &parameterMaker{draft, showSliders}
	p.list = newParameterList(draft, parameters)
	p.box = scrolling(container.NewVBox(p.meaning, p.form.box, p.list.box))
	return p
}

func (p *scenePanel) refresh() {
	setText(p.meaning, p.draft.Editor.Geometry().Meaning)
	setVisible(p.meaning, p.draft.OffersGeometries(), p.box)
	p.form.refresh()
	p.list.refresh()
}

// sharedSide returns the kind that all sides of a domain have, if there is one.
func sharedSide(s scene.Scene) string {
	d := s.Domain
	if physics.GeometryOf(s.Geometry).Mirrored {
		d.Left = d.Right
	}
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
	g := physics.GeometryOf(s.Geometry)
	return slices.DeleteFunc(append(domain, s.Settings()...), func(p scene.Property) bool {
		isSide := p.Key == "" || strings.HasPrefix(p.Key, "boundary.")
		hasOwnControl := p.Key == "geometry"
		return hasOwnControl || isSide && g.OnlyOpen || p.Key == "boundary.left" && g.Mirrored
	})
}

func (p *scenePanel) properties() (owner any, properties []scene.Property) {
	if p.draft.IsField() {
		return nil, nil
	}
	s := p.draft.Scene()
	return nil, s.Formulas.Offer(sceneProperties(&s, new(sharedSide(s))))
}

func (p *scenePanel) edit(edit func([]scene.Property)) error {
	s := p.draft.Scene()
	before := s.Domain
	sidesBefore := sharedSide(s)
	allSides := sidesBefore
	err := s.Formulas.Edit(sceneProperties(&s, &allSides), s.Values(), edit)
	if allSides != sidesBefore {
		s.Domain = s.Domain.WithSides(allSides)
	}
	if s.Validate() != nil {
		s.Domain = editor.MendSides(before, s.Domain)
	}
	return p.draft.Take(s, err)
}
