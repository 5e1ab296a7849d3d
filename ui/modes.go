package ui

import (
	"context"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/canvas"
	"fieldlab/internal/model"
	"fieldlab/internal/render"
	"fieldlab/sim"
	"fieldlab/sim/scene"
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
	m.say("Finding the lowest modes… (fewer cells make this quicker)")
	style := render.Style{Dark: l.dark, Em: 14}
	l.background(func() func() {
		modes, err := sim.RingingModes(ctx, drum, 1)
		pictures := make([]image.Image, len(modes))
		for k, mode := range modes {
			r := canvas.NewRaster(image.Pt(160, 160), 1)
			render.Draw(r, style, render.ModeFigure(drum, mode))
			pictures[k] = r.RGBA
		}
		return func() {
			if ctx.Err() == nil && err != nil {
				m.say(sentence(err))
			} else if ctx.Err() == nil {
				m.show(modes, pictures)
			}
		}
	})
}

func (m *modePanel) show(modes []sim.Mode, pictures []image.Image) {
	m.modes, m.row.Objects = modes, nil
	for k, mode := range modes {
		card, _ := newCard(pictures[k], fyne.NewSize(96, 72), render.ModeCaption(k, mode), func() { m.ring(k + 1) })
		m.row.Objects = append(m.row.Objects, card)
	}
	m.row.Refresh()
	m.lab.plots.redraw()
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
