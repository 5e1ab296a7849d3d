package ui

import (
	"math"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"

	"fieldlab/internal/check"
)

func TestProseIsAsTallAsItsTextNeeds(t *testing.T) {
	test.NewTempApp(t)
	p := newProse(strings.Repeat("Some words on $E_x$. ", 20))
	p.Resize(fyne.NewSize(600, 10))
	wide := p.MinSize().Height
	p.Resize(fyne.NewSize(200, 10))
	if !(wide > 20 && p.MinSize().Height > 2*wide) {
		t.Errorf("it is %g tall when wide, and %g when narrow", wide, p.MinSize().Height)
	}
}

// Fyne draws a text into a texture as tall as its line, with the baseline rounded down the page.
func TestUnderscoreLiesWithinItsLineInEveryStyle(t *testing.T) {
	app := test.NewTempApp(t)
	app.Settings().SetTheme(look{})
	for _, style := range []fyne.TextStyle{{}, {Bold: true}, {Italic: true}, {Monospace: true}} {
		parsed := check.Must(opentype.Parse(look{}.Font(style).Content()))(t)
		for size := float32(9); size <= 20; size += 0.5 {
			face := check.Must(opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(size), DPI: 72}))(t)
			bounds, _ := font.BoundString(face, "_")
			line, baseline := app.Driver().RenderedTextSize("_", size, style, look{}.Font(style))
			middle := math.Ceil(float64(baseline)) + float64(bounds.Min.Y+bounds.Max.Y)/128
			if !(middle < math.Round(float64(line.Height))) {
				t.Errorf("%+v at %g: it lies %g down a line of %g", style, size, middle, line.Height)
			}
		}
	}
}
