package ui

import (
	"image/color"

	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"fieldlab/internal/canvas"
	"fieldlab/internal/render"
)

const textSize = 12.5

var (
	accent = color.NRGBA{G: 108, B: 255, A: 255}
	white  = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
)

// look is Fyne's own theme made compact, in the typeface of the figures.
type look struct{ dark bool }

var (
	regularFont = fyne.NewStaticResource("DejaVuSans.ttf", canvas.FontFile)
	boldFont    = fyne.NewStaticResource("DejaVuSans-Bold.ttf", dejavusansbold.TTF)
)

func (l look) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	switch {
	case name == theme.ColorNameBackground:
		return render.Style{Dark: l.dark}.Paper()
	case name == theme.ColorNameForeground:
		// Fyne writes a menu's shortcuts with the low byte of 95% of this opacity,
		// which is 178 here but only 50 at 0xffff.
		r, g, b, _ := render.Style{Dark: l.dark}.Ink().RGBA()
		return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: 65400}
	case name == theme.ColorNameDisabled:
		return color.NRGBA{R: 140, G: 145, B: 154, A: 255}
	case name == theme.ColorNameFocus && l.dark: // it must show on a blue button too
		return color.NRGBA{R: 170, G: 200, B: 255, A: 110}
	case name == theme.ColorNameFocus:
		return color.NRGBA{G: 40, B: 130, A: 85}
	case l.dark && name == theme.ColorNameInputBorder:
		return color.NRGBA{R: 100, G: 106, B: 118, A: 255}
	case l.dark && name == theme.ColorNameSeparator:
		return color.NRGBA{R: 56, G: 60, B: 68, A: 255}
	case l.dark:
		return theme.DefaultTheme().Color(name, theme.VariantDark)
	case name == theme.ColorNameWarning:
		return color.NRGBA{R: 170, G: 85, A: 255} // dark enough to read as text
	case name == theme.ColorNameSuccess:
		return color.NRGBA{G: 115, B: 60, A: 255}
	case name == theme.ColorNameInputBorder:
		return color.NRGBA{R: 170, G: 175, B: 184, A: 255}
	}
	return theme.DefaultTheme().Color(name, theme.VariantLight)
}

func (look) Font(style fyne.TextStyle) fyne.Resource {
	switch {
	case style.Monospace || style.Symbol:
		return theme.DefaultTheme().Font(style)
	case style.Bold:
		return boldFont
	}
	return regularFont
}

func (look) Icon(name fyne.ThemeIconName) fyne.Resource { return theme.DefaultTheme().Icon(name) }

func (look) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText:
		return textSize
	case theme.SizeNamePadding:
		return 3
	case theme.SizeNameInnerPadding:
		return 5.5
	case theme.SizeNameInlineIcon:
		return 16
	case theme.SizeNameSubHeadingText:
		return 15
	}
	return theme.DefaultTheme().Size(name)
}
