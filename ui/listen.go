package ui

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2"

	"fieldlab/internal/export"
	"fieldlab/internal/sound"
	"fieldlab/internal/speaker"
	"fieldlab/internal/workspace"
)

const (
	listenIcon icon = `<path d="M4 15v-3a8 8 0 0 1 16 0v3"/><path d="M4 14h3.5v6H4zM16.5 14H20v6h-3.5z" fill="INK"/>`
	cone            = `<path d="M3 9.5h3.5L11 5.5v13l-4.5-4H3z"/>`
	loudIcon   icon = cone + `<path d="M14.5 9a4.2 4.2 0 0 1 0 6M17.5 6a8.5 8.5 0 0 1 0 12"/>`
	mutedIcon  icon = cone + `<path d="M15 9l6 6M21 9l-6 6"/>`
)

// loudspeaker is what a new window plays on.
var loudspeaker sound.Speaker = speaker.Play

// listenBar is the Listen button and, while that is on, the pitch and the mute.
type listenBar struct {
	draft  *workspace.Draft
	listen *workspace.Listen

	box    *fyne.Container
	toggle *button
	pitch  *button
	mute   *button
}

func newListenBar(draft *workspace.Draft, listen *workspace.Listen, c *commands, done func()) *listenBar {
	pitches := func() []*fyne.MenuItem {
		label := func(pitch float64) string { return fmt.Sprintf("%g times as high", pitch) }
		items := choices(listen.Pitches(), listen.Pitch, label, thenDone(listen.SetPitch, done))
		return append(items, fyne.NewMenuItemSeparator(), fyne.NewMenuItem(c.get(saveSound).label, c.action(saveSound)))
	}
	b := &listenBar{
		draft:  draft,
		listen: listen,
		toggle: c.button(toggleListening, "Listen", listenIcon),
		pitch:  newMenuButton(nil, "Pitch: each frequency sounds so many times as high", pitches),
		mute:   c.button(toggleMute, "", loudIcon),
	}
	b.box = inRow(b.pitch, b.mute, b.toggle) // the bar grows to the left, so the button stays under the pointer
	return b
}

// refresh also lays out again the containers round the bar, if it has changed its size.
func (b *listenBar) refresh(around ...fyne.CanvasObject) {
	before := b.box.MinSize()
	setLit(b.toggle, b.listen.On)
	setLabel(b.pitch, fmt.Sprintf("×%g", b.listen.Pitch))
	setLit(b.mute, b.listen.Muted)
	if b.listen.Muted {
		setIcon(b.mute, mutedIcon)
	} else {
		setIcon(b.mute, loudIcon)
	}
	setVisible(b.pitch, b.listen.On, b.box)
	setVisible(b.mute, b.listen.On, b.box)
	setVisible(b.box, b.draft.FieldEvolves(), around...)
	if b.box.MinSize() == before {
		return
	}
	for _, c := range around {
		c.Refresh()
	}
}

func (l *lab) soundCommands() []command {
	return []command{
		{toggleListening, "Listen", "F8", l.Listen.Toggle},
		{toggleMute, "Mute", "F9", l.Listen.ToggleMute},
		{saveSound, "Save the drum's sound…", "", l.exporter.saveBlow},
	}
}

// saveBlow writes what the drum's last disturbance sounds like. It needs no sound device.
func (x *exporter) saveBlow() {
	s := x.draft.Scene()
	pitch := x.listen.Pitch
	if err := sound.CheckBlow(s); err != nil {
		x.dialogs.alert(err)
		return
	}
	x.saveAs("", []string{".wav"}, func(ctx context.Context, path string) error {
		tones, err := sound.LastBlow(ctx, s)
		if err != nil {
			return err
		}
		return export.SaveBlows(ctx, path, [][]sound.Tone{tones}, pitch)
	})
}
