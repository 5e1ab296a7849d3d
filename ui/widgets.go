package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// These change a widget only if it differs, since every change repaints the window, and never call it back.

func setText(l *widget.Label, text string) {
	if l.Text != text {
		l.SetText(text)
	}
}

func setChoice(s *choice, selected string, options []string) {
	if s.Selected != selected || !slices.Equal(s.Options, options) {
		s.Selected, s.Options = selected, options
		s.Refresh()
	}
}

func setButton(b *button, text string, lit bool, unlit widget.Importance) {
	if lit {
		unlit = widget.HighImportance
	}
	if b.Text != text || b.Importance != unlit {
		b.Text, b.Importance = text, unlit
		b.Refresh()
	}
}

func setPlaying(b *button, playing bool) {
	text, icon := "Play", theme.MediaPlayIcon()
	if playing {
		text, icon = "Pause", theme.MediaPauseIcon()
	}
	b.Icon = icon
	setButton(b, text, false, widget.MediumImportance)
}

// setVisible also lays out again the containers round the object.
func setVisible(o fyne.CanvasObject, visible bool, around ...fyne.CanvasObject) {
	if o.Visible() == visible {
		return
	}
	if visible {
		o.Show()
	} else {
		o.Hide()
	}
	for _, c := range around {
		c.Refresh()
	}
}

// atLeast gives an object a least size.
func atLeast(width, height float32, o fyne.CanvasObject) *fyne.Container {
	strut := canvas.NewRectangle(nil)
	strut.SetMinSize(fyne.NewSize(width, height))
	return container.NewStack(strut, o)
}

func paragraph(text string, importance widget.Importance) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord, Importance: importance}
}

func heading(text string) *widget.Label {
	return &widget.Label{Text: text, TextStyle: fyne.TextStyle{Bold: true}}
}
