package render

import (
	"strings"
	"testing"
	"unicode"

	"fieldlab/internal/canvas"
)

func TestLongTitlesAreCutToFitBetweenLetters(t *testing.T) {
	const size = 10
	for _, word := range []string{"field ", "क्षेत्री ", "שָׂדֶה ", "电场"} {
		title := strings.Repeat(word, 200)
		for width := 100.0; width < 140; width += 3 {
			line := Style{Em: size}.shortened(title, width)
			rest, isStart := strings.CutPrefix(title, strings.TrimSuffix(line, "…"))
			spare := width - canvas.TextWidth(line, size)
			if !isStart || unicode.IsMark([]rune(rest)[0]) || !(spare >= 0 && spare < 2*size) {
				t.Errorf("for a width of %g, got %q with %g to spare", width, line, spare)
			}
		}
	}
}
