package ui

import (
	"cmp"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// button is Fyne's in a lighter dress. It also takes Enter, can stay lit, and has a tooltip.
// One of low importance has no background of its own.
type button struct {
	widget.Button
	tip       string
	lit       bool
	tab       bool                // whether it is underlined while it is lit, instead of tinted
	opens     bool                // whether it has the mark of a menu
	iconSize  float32             // or 0 for the usual one
	width     float32             // the least that it has
	magnified float32             // how many times as large as usual it is, or 0
	colour    fyne.ThemeColorName // of its text, or empty for the usual one
	onFocused func()              // may be nil

	hovered bool
	focused bool
}

func newButton(text string, tapped func()) *button { return newIconButton(text, nil, tapped) }

func newIconButton(text string, icon fyne.Resource, tapped func()) *button {
	return extended(&button{Button: widget.Button{Text: text, Icon: icon, OnTapped: tapped}})
}

// newFlatButton returns one for a bar. Without a text, only its tip says what it does.
func newFlatButton(text string, icon fyne.Resource, tip string, tapped func()) *button {
	b := newIconButton(text, icon, tapped)
	b.Importance = widget.LowImportance
	b.tip = tip
	if text == "" && icon != nil {
		b.colour = colourMuted
	}
	return b
}

func newTab(text string, tapped func()) *button {
	b := newFlatButton(text, nil, "", tapped)
	b.tab = true
	return b
}

func (b *button) Tapped(e *fyne.PointEvent) {
	hideTip(b)
	b.Button.Tapped(e)
}

func (b *button) MouseIn(*desktop.MouseEvent) {
	b.hovered = true
	b.Refresh()
	showTip(b, b.tip)
}

func (b *button) MouseOut() {
	b.hovered = false
	b.Refresh()
	hideTip(b)
}

func (b *button) FocusGained() {
	b.focused = true
	b.Refresh()
	showTip(b, b.tip)
	if b.onFocused != nil {
		b.onFocused()
	}
}

func (b *button) FocusLost() {
	b.focused = false
	b.Refresh()
	hideTip(b)
}

func (b *button) TypedRune(r rune) { passRune(b, r) }

func (b *button) TypedKey(e *fyne.KeyEvent) {
	passKey(b, e, func(*fyne.KeyEvent) { b.Tapped(nil) }, fyne.KeySpace, fyne.KeyReturn, fyne.KeyEnter)
}

// colours returns that of the text and that behind it, which is empty if there is none.
func (b *button) colours() (ink, fill fyne.ThemeColorName) {
	if b.Importance != widget.LowImportance {
		fill = theme.ColorNameButton
	}
	switch {
	case b.Disabled():
		return theme.ColorNameDisabled, fill
	case b.tab && b.lit:
		return theme.ColorNamePrimary, ""
	case b.tab:
		return colourMuted, ""
	case b.lit:
		return theme.ColorNamePrimary, colourTint
	case b.Importance == widget.HighImportance:
		return theme.ColorNameForegroundOnPrimary, theme.ColorNamePrimary
	}
	return cmp.Or(b.colour, theme.ColorNameForeground), fill
}

func (b *button) CreateRenderer() fyne.WidgetRenderer {
	f := &buttonFace{
		button:    b,
		fill:      &canvas.Rectangle{CornerRadius: cornerSize},
		veil:      &canvas.Rectangle{CornerRadius: cornerSize, StrokeWidth: 1.5},
		underline: &canvas.Rectangle{},
		icon:      &canvas.Image{FillMode: canvas.ImageFillContain},
		mark:      &canvas.Image{FillMode: canvas.ImageFillContain},
		label:     newCaption("", theme.ColorNameForeground),
	}
	objects := []fyne.CanvasObject{f.fill, f.veil, f.underline, f.icon, f.label, f.mark}
	r := &renderer{objects: objects, update: f.update, arrange: f.arrange, least: f.least}
	return r.ready()
}

// buttonFace is what a button is drawn from.
type buttonFace struct {
	button    *button
	fill      *canvas.Rectangle
	veil      *canvas.Rectangle // shows the pointer and the focus
	underline *canvas.Rectangle
	icon      *canvas.Image
	mark      *canvas.Image
	label     *caption
}

func colourIf(wanted bool, name fyne.ThemeColorName) color.Color {
	if !wanted {
		return color.Transparent
	}
	return theme.Color(name)
}

func (f *buttonFace) update() {
	b := f.button
	ink, fill := b.colours()
	ring := theme.ColorNamePrimary
	if fill == ring {
		ring = theme.ColorNameForeground
	}
	f.fill.FillColor = colourIf(fill != "", fill)
	f.veil.FillColor = colourIf(b.hovered && !b.Disabled(), theme.ColorNameHover)
	f.veil.StrokeColor = colourIf(b.focused, ring)
	f.underline.FillColor = theme.Color(theme.ColorNamePrimary)
	f.underline.Hidden = !b.tab || !b.lit
	f.label.text = b.Text
	f.label.size = f.textSize()
	f.label.colour = ink
	f.label.Hidden = b.Text == ""
	f.icon.Resource = inked(b.Icon, ink)
	f.icon.Hidden = b.Icon == nil
	f.mark.Hidden = !b.opens
	if b.opens {
		f.mark.Resource = inked(downIcon, colourMuted)
	}
}

// parts returns the width of the icon, of the space after it, and of the mark of a menu.
func (f *buttonFace) parts() (icon, space, mark float32) {
	b := f.button
	if b.Icon != nil {
		icon = cmp.Or(b.iconSize, 18)
	}
	if b.Icon != nil && b.Text != "" {
		space = 5
	}
	if b.opens {
		mark = 14
	}
	return icon * f.scale(), space * f.scale(), mark * f.scale()
}

func (f *buttonFace) scale() float32 { return cmp.Or(f.button.magnified, 1) }

func (f *buttonFace) textSize() float32 { return float32(int(textSize*f.scale() + 0.5)) }

func (f *buttonFace) margin() float32 {
	if f.button.Text == "" {
		return 5 * f.scale()
	}
	return gap * f.scale()
}

func (f *buttonFace) least() fyne.Size {
	icon, space, mark := f.parts()
	width := icon + space + textWidth(f.button.Text, f.textSize(), false) + mark + 2*f.margin()
	return fyne.NewSize(max(width, f.button.width*f.scale()), max(controlSize*f.scale(), icon+10))
}

func (f *buttonFace) arrange(size fyne.Size) {
	icon, space, mark := f.parts()
	x := f.margin()
	if f.button.Alignment == widget.ButtonAlignCenter {
		x += max(size.Width-f.least().Width, 0) / 2
	}
	f.fill.Resize(size)
	f.veil.Resize(size)
	place(f.underline, f.margin(), size.Height-2, size.Width-2*f.margin(), 2)
	place(f.icon, x, (size.Height-icon)/2, icon, icon)
	x += icon + space
	place(f.label, x, 0, size.Width-x-mark-f.margin()+1, size.Height)
	place(f.mark, size.Width-mark-f.margin()+3, (size.Height-mark)/2, mark, mark)
}
