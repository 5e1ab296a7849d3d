package ui

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/devices"
	"fieldlab/internal/frame"
	"fieldlab/internal/physics"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/internal/units"
	"fieldlab/sim/scene"
)

const (
	modeCount  = 12
	roughCells = 96 // of a first look, which takes a fraction of a second
)

// modePanel is a gallery of the drum's lowest modes.
type modePanel struct {
	lab    *lab
	box    *container.Scroll
	row    *fyne.Container
	wanted bool // whether they have been asked for in this scene

	drum   scene.Scene
	modes  []frame.Mode
	rough  bool // whether they are from a coarser grid, while the real ones are being found
	chosen int  // the number of one to ring as soon as they are, or 0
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
	drum := simulation.Drum(l.scene())
	if drum.Equal(m.drum) {
		return
	}
	m.cancel()
	if m.drum, m.modes, m.rough, m.chosen = (scene.Scene{}), nil, false, 0; !needed || l.editor.Busy() {
		return
	}
	ctx, cancel := context.WithCancel(l.ctx)
	m.drum, m.cancel, m.wanted = drum, cancel, true
	m.say("Finding the lowest modes…")
	rough := drum
	if rough.Domain.Cells = roughCells; drum.Domain.Cells < 2*roughCells || rough.Validate() != nil {
		m.findExactly(ctx)
		return
	}
	l.background(func() func() {
		modes, err := simulation.Modes(ctx, rough, modeCount, devices.CPU)
		return func() {
			if ctx.Err() != nil {
				return
			}
			if m.findExactly(ctx); err == nil { // otherwise the real grid will say what is wrong
				m.show(modes, true)
			}
		}
	})
}

func (m *modePanel) findExactly(ctx context.Context) {
	drum := m.drum
	m.lab.background(func() func() {
		modes, err := simulation.RingingModes(ctx, drum, modeCount)
		return func() {
			if ctx.Err() != nil {
				return
			}
			if m.show(modes, false); err != nil {
				m.say(sentence(err))
			} else if m.chosen > 0 {
				m.ring(m.chosen)
			}
		}
	})
}

func (m *modePanel) show(modes []frame.Mode, rough bool) {
	l, drum := m.lab, m.drum
	m.modes, m.rough, m.row.Objects = modes, rough, nil
	for k, mode := range modes {
		figure, caption := lazy(func() render.Drawing { return render.ModeFigure(drum, mode) }), render.ModeCaption(k, mode)
		if rough {
			caption = fmt.Sprintf("%d: ≈ %s", k+1, units.Format(mode.Frequency, "Hz", 2))
		}
		shape := newPicture(l.tasks, fyne.NewSize(96, 72), func() (render.Drawing, render.Style) { return figure, render.Style{Dark: l.dark, Em: 8} })
		ring := newButton("", func() { m.ring(k + 1) })
		card := newCard(shape, caption, ring)
		ring.onFocused = func() { m.box.ScrollToOffset(fyne.NewPos(card.Position().X-m.box.Size().Width/2, 0)) }
		m.row.Objects = append(m.row.Objects, card)
	}
	m.box.Refresh()
	l.plots.redraw()
	l.statusBar.refresh()
}

// progress says what is still being waited for, while the modes are rough.
func (m *modePanel) progress() string {
	if m.chosen > 0 {
		return fmt.Sprintf("Mode %d will ring once it has been found on %d cells…", m.chosen, m.drum.Domain.Cells)
	}
	return fmt.Sprintf("These modes are a first look, on %d cells. Finding them on %d…", roughCells, m.drum.Domain.Cells)
}

// ring replaces all that has disturbed the drum by one of its modes.
func (m *modePanel) ring(number int) {
	l := m.lab
	if m.chosen = 0; m.rough {
		m.chosen = number
		l.statusBar.refresh()
		return
	}
	l.playing, l.backwards = true, false
	l.complain(l.change(func(s *scene.Scene) {
		s.Objects = slices.DeleteFunc(slices.Clone(s.Objects), func(o scene.Object) bool {
			disturbs := physics.RoleOf(o.Kind()) == physics.Disturbance
			return disturbs
		})
		*s = s.Add(&scene.Eigenmode{Number: number, Amplitude: 1})
	}))
	l.reset()
}
