package canvas

import (
	"image"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"fieldlab/internal/check"
)

func TestInkIsAsWideAsTextIsMeasured(t *testing.T) {
	const size = 12
	screen := check.Must(NewTypeface(goregular.TTF))(t)
	for _, face := range []*Typeface{nil, screen} {
		for _, text := range []string{"Two Towers AVAVAV", "∇φ ⊕ 10⁻⁷"} {
			ink := lettering{text, size, face}.mask().Rect
			check.Near(t, text, float64(ink.Max.X), face.Width(text, size), 2)
		}
	}
	if !(screen.Width("Potential", size) < TextWidth("Potential", size)) {
		t.Error("the other typeface is not used")
	}
	check.Near(t, "a sign that it lacks", screen.Width("∇", size), TextWidth("∇", size), 0)
	if (lettering{"∇", size, screen}).mask().Rect == (image.Rectangle{}) {
		t.Error("that sign leaves no ink")
	}
}
