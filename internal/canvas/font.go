package canvas

import (
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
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

// TextWidth returns the length of a line of text.
func TextWidth(text string, size float64) float64 {
	if !plain(text) {
		return shaped(text).Width * size
	}
	const em = 1024
	var scratch sfnt.Buffer
	var total fixed.Int26_6
	for _, r := range text {
		index, _ := Font().GlyphIndex(&scratch, r) // a plain text has them all
		advance, _ := Font().GlyphAdvance(&scratch, index, fixed.I(em), font.HintingNone)
		total += advance
	}
	return float64(total) / 64 / em * size
}
