package canvas

import (
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Typeface is a font that pixels are written in, in place of our own, so that a picture can match the window round it.
// Our own supplies the signs that it lacks. A nil typeface is our own.
type Typeface struct{ font *opentype.Font }

// NewTypeface reads a TrueType or OpenType file.
func NewTypeface(file []byte) (*Typeface, error) {
	parsed, err := opentype.Parse(file)
	if err != nil {
		return nil, err
	}
	return &Typeface{parsed}, nil
}

// Font returns the parsed font.
func (t *Typeface) Font() *opentype.Font {
	if t == nil {
		return Font()
	}
	return t.font
}

// fontFor returns the font that writes a letter of a plain text, and its glyph there.
func (t *Typeface) fontFor(scratch *sfnt.Buffer, r rune) (*opentype.Font, sfnt.GlyphIndex) {
	index, _ := t.Font().GlyphIndex(scratch, r) // an error gives 0, which is no glyph
	if index != 0 {
		return t.Font(), index
	}
	index, _ = Font().GlyphIndex(scratch, r) // a plain text has them all
	return Font(), index
}

// Width returns the length of a line of text.
func (t *Typeface) Width(text string, size float64) float64 {
	return widths.get(lettering{text, 1, t}, lettering.width) * size
}

// widths keeps those of recent lines, since a frame asks for each several times.
var widths memo[lettering, float64]

func (l lettering) width() float64 {
	if !plain(l.text) {
		return shaped(l.text).Width * l.size
	}
	const em = 1024
	var scratch sfnt.Buffer
	var total fixed.Int26_6
	for _, r := range l.text {
		f, index := l.typeface.fontFor(&scratch, r)
		advance, _ := f.GlyphAdvance(&scratch, index, fixed.I(em), font.HintingNone)
		total += advance
	}
	return float64(total) / 64 / em * l.size
}
