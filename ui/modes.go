package ui

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/render"
	"fieldlab/internal/units"
	"fieldlab/internal/workspace"
)

// modePanel is a gallery of the drum's lowest modes.
type modePanel struct {
	tasks    *workspace.Tasks
	modes    *workspace.Modes
	listen   *workspace.Listen
	settings *workspace.Settings

	box     *container.Scroll
	row     *fyne.Container
	message *widget.Label
	shown   *workspace.FoundModes // nil while it says that they are being found
	pitch   float64               // at which their frequencies are given, or 0 if nobody is listening
}

func newModePanel(w *workspace.Workspace) *modePanel {
	m := &modePanel{tasks: w.Tasks, modes: w.Modes, listen: w.Listen, settings: w.Settings}
	m.row = container.NewGridWrap(fyne.NewSize(100, 112))
	m.message = paragraph("", widget.MediumImportance)
	m.box = container.NewVScroll(inset(6, 0, container.NewVBox(m.message, m.row)))
	m.show(nil)
	return m
}

// refresh keeps the old modes on show during a drag, until a search for the new ones begins.
func (m *modePanel) refresh() {
	pitch := 0.0
	if m.listen.On {
		pitch = m.listen.Pitch
	}
	if pitch != m.pitch {
		m.pitch = pitch
		m.show(m.shown)
	}
	found := m.modes.Found
	if found != m.shown && (found != nil || m.modes.Searching()) {
		m.show(found)
	}
}

func (m *modePanel) show(found *workspace.FoundModes) {
	m.shown = found
	m.row.Objects = nil
	m.message.Hide()
	switch {
	case found == nil:
		m.say("Finding the lowest modes…")
	case found.Err != nil:
		m.say(sentence(found.Err))
	default:
		if m.pitch != 0 {
			m.say(fmt.Sprintf("As you hear them, %g times as high", m.pitch))
		}
		for k := range found.Modes {
			m.row.Objects = append(m.row.Objects, m.card(found, k))
		}
	}
	m.box.Refresh()
}

func (m *modePanel) say(text string) {
	m.message.SetText(text)
	m.message.Show()
}

func (m *modePanel) card(found *workspace.FoundModes, k int) fyne.CanvasObject {
	mode := found.Modes[k]
	mode.Frequency *= cmp.Or(m.pitch, 1)
	caption := render.ModeCaption(k, mode)
	if found.Rough {
		caption = fmt.Sprintf("%d: ≈ %s", k+1, units.Format(mode.Frequency, "Hz", 2))
	}
	figure := lazy(func() render.Drawing { return render.ModeFigure(found.Drum, mode) })
	shape := newPicture(m.tasks, fyne.NewSize(84, 72), func() (render.Drawing, render.Style) {
		return figure, screenStyle(m.settings.Dark, 8)
	})
	ring := newButton("", with(m.modes.Ring, k+1))
	card := newCard(shape, caption, ring)
	ring.onFocused = func() { m.box.ScrollToOffset(fyne.NewPos(0, card.Position().Y)) }
	return card
}
