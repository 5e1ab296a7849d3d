package ui

import (
	_ "embed"
	"image/color"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"golang.org/x/image/font/gofont/gomono"

	"fieldlab/internal/canvas"
	"fieldlab/internal/render"
)

// Sizes, in units of the window.
const (
	textSize    = 13
	captionSize = 11
	cornerSize  = 6  // the radius of a control's corners
	controlSize = 28 // the height of a button
	gap         = 8  // between things that do not belong together
)

// The colours that Fyne has no names for.
const (
	colourBar   fyne.ThemeColorName = "bar"   // behind the bars and the tools
	colourTint  fyne.ThemeColorName = "tint"  // behind what is switched on
	colourMuted fyne.ThemeColorName = "muted" // of text that comes second
)

var (
	accent = color.NRGBA{R: 26, G: 102, B: 230, A: 255}
	white  = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
)

func rgb(hex uint32) color.NRGBA { return rgba(hex, 255) }

func rgba(hex uint32, opacity uint8) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: opacity}
}

// palette holds the colours that differ from Fyne's own.
var palette = map[fyne.ThemeColorName]struct{ light, dark color.NRGBA }{
	colourBar:                          {rgb(0xf6f7f9), rgb(0x1f2228)},
	colourTint:                         {rgb(0xe0ebfd), rgb(0x253a5e)},
	colourMuted:                        {rgb(0x5f6775), rgb(0x9ea6b4)},
	theme.ColorNamePrimary:             {accent, rgb(0x7fb0ff)},
	theme.ColorNameHyperlink:           {accent, rgb(0x7fb0ff)},
	theme.ColorNameForegroundOnPrimary: {white, rgb(0x10203c)},
	theme.ColorNameButton:              {rgb(0xeceef2), rgb(0x2d313a)},
	theme.ColorNameHover:               {rgba(0x20304a, 20), rgba(0xffffff, 20)},
	theme.ColorNameFocus:               {rgba(0x1a66e6, 60), rgba(0x7fb0ff, 70)},
	theme.ColorNameSelection:           {rgba(0x1a66e6, 50), rgba(0x7fb0ff, 60)},
	theme.ColorNameDisabled:            {rgb(0xa3a9b4), rgb(0x6a717e)},
	theme.ColorNamePlaceHolder:         {rgb(0x7b8391), rgb(0x8b93a1)},
	theme.ColorNameSeparator:           {rgb(0xe0e3e8), rgb(0x343842)},
	theme.ColorNameInputBackground:     {rgb(0xf4f5f8), rgb(0x24272e)},
	theme.ColorNameInputBorder:         {rgb(0xc3c8d1), rgb(0x505664)},
	theme.ColorNameMenuBackground:      {white, rgb(0x282c34)},
	theme.ColorNameOverlayBackground:   {white, rgb(0x1f2228)},
	theme.ColorNameScrollBar:           {rgba(0x20304a, 90), rgba(0xffffff, 90)},
	theme.ColorNameShadow:              {rgba(0x101828, 36), rgba(0x000000, 90)},
	theme.ColorNameWarning:             {rgb(0xa35200), rgb(0xffb74d)}, // dark enough to read as text
	theme.ColorNameSuccess:             {rgb(0x00733c), rgb(0x66cc8a)},
	theme.ColorNameError:               {rgb(0xc42830), rgb(0xff8a80)},
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:            textSize,
	theme.SizeNameCaptionText:     captionSize,
	theme.SizeNameSubHeadingText:  16,
	theme.SizeNamePadding:         3,
	theme.SizeNameInnerPadding:    6,
	theme.SizeNameInlineIcon:      16,
	theme.SizeNameInputRadius:     cornerSize,
	theme.SizeNameSelectionRadius: cornerSize,
	theme.SizeNameScrollBar:       9,
}

// The typeface is Inter, whose licence is beside its files.
var (
	//go:embed fonts/Inter-Regular.otf
	regularFile []byte
	//go:embed fonts/Inter-SemiBold.otf
	boldFile []byte
	//go:embed fonts/Inter-Italic.otf
	italicFile []byte

	regularFont = fyne.NewStaticResource("Inter-Regular.otf", regularFile)
	boldFont    = fyne.NewStaticResource("Inter-SemiBold.otf", boldFile)
	italicFont  = fyne.NewStaticResource("Inter-Italic.otf", italicFile)
)

// typeface is that of the controls, for the pictures between them.
var typeface = sync.OnceValue(func() *canvas.Typeface {
	face, _ := canvas.NewTypeface(regularFile) // a test reads this file
	return face
})

// screenStyle returns the style of a picture in the window.
func screenStyle(dark bool, em float64) render.Style {
	return render.Style{Dark: dark, Em: em, Typeface: typeface()}
}

// codeFont takes the place of Fyne's own, whose underscore lies so low that it is cut off.
var codeFont = fyne.NewStaticResource("Go-Mono.ttf", gomono.TTF)

// look is the window's theme: compact, with one accent, on the paper of the figures.
type look struct{ dark bool }

func (l look) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	own, isOwn := palette[name]
	switch {
	case name == theme.ColorNameBackground:
		return render.Style{Dark: l.dark}.Paper()
	case name == theme.ColorNameForeground:
		// Fyne writes a menu's shortcuts with the low byte of 95% of this opacity,
		// which is 178 here but only 50 at 0xffff.
		r, g, b, _ := render.Style{Dark: l.dark}.Ink().RGBA()
		return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: 65400}
	case isOwn && l.dark:
		return own.dark
	case isOwn:
		return own.light
	case l.dark:
		return theme.DefaultTheme().Color(name, theme.VariantDark)
	}
	return theme.DefaultTheme().Color(name, theme.VariantLight)
}

func (look) Font(style fyne.TextStyle) fyne.Resource {
	switch {
	case style.Monospace:
		return codeFont
	case style.Symbol:
		return theme.DefaultTheme().Font(style)
	case style.Bold:
		return boldFont
	case style.Italic:
		return italicFont
	}
	return regularFont
}

func (look) Icon(name fyne.ThemeIconName) fyne.Resource { return theme.DefaultTheme().Icon(name) }

func (look) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return theme.DefaultTheme().Size(name)
}
