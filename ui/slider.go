package ui

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// slider is Fyne's with a thin track, and with the values of its ends below that.
type slider struct {
	widget.Slider
	ends      [2]string
	filled    float64 // the share of the track that is coloured
	focused   bool
	magnified float32 // how many times as large as usual its knob is, or 0
}

func (s *slider) TypedRune(r rune) { passRune(s, r) }

func (s *slider) TypedKey(e *fyne.KeyEvent) {
	passKey(s, e, s.Slider.TypedKey, fyne.KeyLeft, fyne.KeyRight)
}

func (s *slider) FocusGained() { s.setFocused(true) }

func (s *slider) FocusLost() { s.setFocused(false) }

func (s *slider) setFocused(focused bool) {
	s.focused = focused
	s.Refresh()
}

func (s *slider) CreateRenderer() fyne.WidgetRenderer {
	const margin = 10.5 // that Fyne leaves at each end, in this theme
	track := &canvas.Rectangle{CornerRadius: 1.5}
	fill := &canvas.Rectangle{CornerRadius: 1.5}
	knob := &canvas.Circle{}
	halo := &canvas.Circle{}
	least := extended(&caption{colour: colourMuted, size: captionSize - 1})
	most := extended(&caption{colour: colourMuted, size: captionSize - 1, align: fyne.TextAlignTrailing})
	update := func() {
		track.FillColor = theme.Color(theme.ColorNameInputBorder)
		fill.FillColor = colourIf(s.filled > 0, theme.ColorNamePrimary)
		knob.FillColor = theme.Color(theme.ColorNamePrimary)
		halo.FillColor = colourIf(s.focused, theme.ColorNameFocus)
		least.text = s.ends[0]
		most.text = s.ends[1]
	}
	arrange := func(size fyne.Size) {
		knobSize := min(14*cmp.Or(s.magnified, 1), 2*margin)
		length := size.Width - 2*margin
		x := margin + length*float32((s.Value-s.Min)/(s.Max-s.Min))
		y := size.Height / 2
		if s.ends[0] != "" {
			y -= 5
		}
		place(track, margin, y-1.5, length, 3)
		place(fill, margin, y-1.5, length*float32(s.filled), 3)
		place(halo, x-margin, y-margin, 2*margin, 2*margin)
		place(knob, x-knobSize/2, y-knobSize/2, knobSize, knobSize)
		place(least, 4, y+6, size.Width/2-4, 13)
		place(most, size.Width/2, y+6, size.Width/2-4, 13)
	}
	objects := []fyne.CanvasObject{track, fill, least, most, halo, knob}
	r := &renderer{objects: objects, update: update, arrange: arrange, least: fixedSize(60, controlSize)}
	return r.ready()
}
