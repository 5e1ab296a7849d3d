package ui

import (
	"fyne.io/fyne/v2"

	"fieldlab/internal/physics"
	"fieldlab/internal/workspace"
)

var geometryIcons = map[*physics.Geometry]icon{
	physics.Planar: `<circle cx="8" cy="16" r="4.5"/><path d="M4.8 12.8l8-8a4.5 4.5 0 0 1 6.4 6.4l-8 8"/>`,
	physics.Points: `<circle cx="7" cy="16" r="3.6" fill="INK"/><circle cx="17.5" cy="7" r="2.4" fill="INK"/>
		<circle cx="18" cy="18" r="1.3" fill="INK"/>`,
	physics.Axisymmetric: `<path d="M12 2v11.5M12 20.5V22"/>
		<path d="M8.5 8.4C5 9 2.5 10.5 2.5 12.5 2.5 15 7 17 12 17s9.5-2 9.5-4.5c0-2-2.5-3.5-6-4.1"/>`,
}

// geometryPicker chooses what the picture is a picture of.
type geometryPicker struct {
	draft *workspace.Draft
	box   *button
	wordy wordyGroup // its one button, with the geometry's title
}

func newGeometryPicker(draft *workspace.Draft, done func()) *geometryPicker {
	label := func(g *physics.Geometry) string { return g.Title + ": " + g.Bodies }
	items := func() []*fyne.MenuItem {
		return choices(physics.Geometries, draft.Editor.Geometry(), label, thenDone(draft.SetGeometry, done))
	}
	p := &geometryPicker{draft: draft, box: newMenuButton(geometryIcons[physics.Planar], "", items)}
	p.wordy = wordsOf(p.box)
	return p
}

func (p *geometryPicker) refresh() {
	g := p.draft.Editor.Geometry()
	p.wordy[p.box] = g.Title
	p.box.tip = g.Meaning
	setIcon(p.box, geometryIcons[g])
	if p.box.Text != "" {
		setLabel(p.box, g.Title)
	}
}
