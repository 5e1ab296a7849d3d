package ui

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/devices"
	"fieldlab/internal/model"
	"fieldlab/internal/render"
	"fieldlab/sim"
	"fieldlab/sim/scene"
)

const (
	modeCount  = 12
	roughCells = 96 // of a first look, which takes a fraction of a second
)

// modePanel is a gallery of the drum's lowest modes.
type modePanel struct {
	lab    *lab
	box    fyne.CanvasObject
	row    *fyne.Container
	wanted bool // whether they have been asked for in this scene

	drum   scene.Scene
	modes  []sim.Mode
	cancel context.CancelFunc
}

func newModePanel(l *lab) *modePanel {
	m := &modePanel{lab: l, row: container.NewHBox(), cancel: func() {}}
	m.box = container.NewHScroll(m.row)
	return m
}

func (m *modePanel) frequencies() (frequencies []float64) {
	for _, mode := range m.modes {
		frequencies = append(frequencies, mode.Frequency)
	}
	return frequencies
}

func (m *modePanel) say(text string) {
	m.row.Objects = []fyne.CanvasObject{container.NewCenter(widget.NewLabel(text))}
	m.row.Refresh()
}

// refresh finds the modes in the background, if they are needed and the drum has changed.
func (m *modePanel) refresh(needed bool) {
	l := m.lab
	if !needed && m.drum.Physics == "" {
		return
	}
	drum := sim.Drum(l.scene())
	if drum.Equal(m.drum) {
		return
	}
	m.cancel()
	if m.drum, m.modes = (scene.Scene{}), nil; !needed || l.editor.Busy() {
		return
	}
	ctx, cancel := context.WithCancel(l.ctx)
	m.drum, m.cancel, m.wanted = drum, cancel, true
	m.say("Finding the lowest modes…")
	exactly := func() {
		m.find(ctx, drum, "", func() ([]sim.Mode, error) { return sim.RingingModes(ctx, drum, modeCount) }, nil)
	}
	rough := drum
	if rough.Domain.Cells = roughCells; drum.Domain.Cells < 2*roughCells || rough.Validate() != nil {
		exactly()
		return
	}
	note := fmt.Sprintf("A first look, on %d cells.\nRefining to %d…", roughCells, drum.Domain.Cells)
	m.find(ctx, rough, note, func() ([]sim.Mode, error) { return sim.Modes(ctx, rough, modeCount, devices.CPU) }, exactly)
}

// find solves for modes in the background and shows them. If there is a better way to go on with, it keeps quiet about a failure.
func (m *modePanel) find(ctx context.Context, drum scene.Scene, note string, solve func() ([]sim.Mode, error), better func()) {
	m.lab.background(func() func() {
		modes, err := solve()
		return func() {
			switch {
			case ctx.Err() != nil:
				return
			case err == nil:
				m.show(drum, modes, note)
			case better == nil:
				m.say(sentence(err))
			}
			if better != nil {
				better()
			}
		}
	})
}

func (m *modePanel) show(drum scene.Scene, modes []sim.Mode, note string) {
	l := m.lab
	m.modes, m.row.Objects = modes, nil
	for k, mode := range modes {
		figure := lazy(func() render.Drawing { return render.ModeFigure(drum, mode) })
		shape := newPicture(l.tasks, fyne.NewSize(96, 72), func() (render.Drawing, render.Style) { return figure, render.Style{Dark: l.dark, Em: 8} })
		m.row.Objects = append(m.row.Objects, newCard(shape, render.ModeCaption(k, mode), func() { m.ring(k + 1) }))
	}
	if note != "" {
		m.row.Objects = slices.Insert(m.row.Objects, 0, fyne.CanvasObject(container.NewCenter(widget.NewLabel(note))))
	}
	m.box.Refresh()
	l.plots.redraw()
}

// ring replaces all that has disturbed the drum by one of its modes.
func (m *modePanel) ring(number int) {
	l := m.lab
	l.playing, l.backwards = true, false
	l.complain(l.change(func(s *scene.Scene) {
		s.Objects = slices.DeleteFunc(slices.Clone(s.Objects), func(o scene.Object) bool {
			_, disturbs := model.DisturbanceTime(o)
			return disturbs
		})
		*s = s.Add(&scene.Eigenmode{Number: number, Amplitude: 1})
	}))
	l.reset()
}
