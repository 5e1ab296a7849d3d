package canvas

import (
	"sync"

	"golang.org/x/image/font/sfnt"

	"fieldlab/internal/glyphs"
)

var shaper = sync.OnceValue(func() *glyphs.Shaper {
	s, _ := glyphs.NewShaper(FontFile) // it is embedded, and the tests read it
	return s
})

// shapedLines keeps recent lines, each of which is measured several times and then drawn.
var shapedLines memo[string, glyphs.Line]

func shaped(text string) glyphs.Line { return shapedLines.get(text, shaper().Shape) }

// plain reports whether a text is our own typeface's letters from left to right. Any other must be shaped.
func plain(text string) bool {
	var scratch sfnt.Buffer
	for _, r := range text {
		if r >= ' ' && r <= '~' {
			continue
		}
		index, _ := Font().GlyphIndex(&scratch, r) // an error gives 0, which is no glyph
		if index == 0 || glyphs.Reorders(r) {
			return false
		}
	}
	return true
}

// Missing returns the different letters of a text that no font has, and that are drawn as boxes.
// The error is the reason why the system's fonts could not be looked at.
func Missing(text string) ([]rune, error) {
	if plain(text) {
		return nil, nil
	}
	return shaper().Missing(text)
}
