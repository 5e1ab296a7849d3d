package canvas

import (
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"golang.org/x/image/font/opentype"
)

// FontName is our own typeface. It has the mathematical signs and superscripts that most lack.
const FontName = "DejaVu Sans"

// FontFile holds that typeface.
var FontFile = dejavusans.TTF

// Font returns the parsed typeface.
var Font = sync.OnceValue(func() *opentype.Font {
	f, _ := opentype.Parse(FontFile) // it is embedded, and every test that draws reads it
	return f
})

// TextWidth returns the length of a line of text in our own typeface.
func TextWidth(text string, size float64) float64 { return (*Typeface)(nil).Width(text, size) }
