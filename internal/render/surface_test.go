package render

import (
	"image"
	"math"
	"slices"
	"testing"

	"fieldlab/internal/canvas"
	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// textFinder is a raster that remembers where each text was centred.
type textFinder struct {
	*canvas.Raster
	texts map[string][]field.Point
}

func (p textFinder) Text(at field.Point, text string, style canvas.TextStyle) {
	p.texts[text] = append(p.texts[text], at.Add(pt(canvas.TextWidth(text, style.Size)/2, -textMiddle*style.Size)))
}

func TestSurfaceHasItsTicksWhereTheValuesAre(t *testing.T) {
	f := field.New(field.Grid{X: field.Spanning(10, 20, 9), Y: field.Spanning(30, 40, 9)})
	f.Unit = "V"
	for k := range f.Values {
		f.Values[k] = f.X.At(k%9) - 10
	}
	for turn := 0.0; turn < 2*math.Pi; turn += 0.4 {
		figure := figureOf(f, scene.View{Surface: true, Min: 0, Max: 9})
		figure.Camera.Turn = turn
		drawn := textFinder{canvas.NewRaster(image.Pt(900, 600), 1), map[string][]field.Point{}}
		Draw(drawn, Style{Em: 12}, figure)
		for _, text := range []string{"x (m)", "y (m)", "V", "12", "18", "32", "38"} {
			if len(drawn.texts[text]) != 1 {
				t.Fatalf("turned by %.1f, %q is written %d times", turn, text, len(drawn.texts[text]))
			}
		}
		// The x axis points right at a turn of 0, and turns anticlockwise.
		angle := func(from, to string) float64 {
			d := drawn.texts[to][0].Sub(drawn.texts[from][0])
			return math.Remainder(math.Atan2(-d.Y/math.Sin(startTilt), d.X)-startTurn-turn, 2*math.Pi)
		}
		check.Near(t, "angle of x", angle("12", "18"), 0, 1e-6)
		check.Near(t, "angle of y", angle("32", "38"), math.Pi/2, 1e-6)
		zeros := drawn.texts["0"]
		if len(zeros) != 2 || !slices.ContainsFunc(zeros, func(at field.Point) bool { return at.X < 450 }) {
			t.Errorf("turned by %.1f, 0 V is at %v: it should be on the post and on the colour bar", turn, zeros)
		}
	}
}

func TestSurfaceKeepsChargesMetalAndContours(t *testing.T) {
	f := computed(t, statics+"view.surface = true;"+chargeAt(-0.3, 0, 1e-9)+groundedDisc, 0)
	wantCount(t, "charges", record(t, f).discs(red), 1)
	greys := func(picture *image.RGBA) (count int) {
		for k := 0; k < len(picture.Pix); k += 4 {
			r, b := int(picture.Pix[k]), int(picture.Pix[k+2])
			if r > 110 && r <= int(metal.R) && b-r > 11 && b-r < 18 {
				count++
			}
		}
		return count
	}
	plain := *f
	plain.Scene.Objects = nil
	if greys(testPage.Raster(f)) < greys(testPage.Raster(&plain))+1000 {
		t.Error("the conductor is not drawn in the colour of metal")
	}
	with := record(t, f).file.Len()
	f.Frame.Scene.View.Contours = false
	if record(t, f).file.Len() > with-2000 {
		t.Error("the contours add nothing")
	}
}

func TestARidgeHidesWhatLiesBehindIt(t *testing.T) {
	ridge := sampled(func(_, y float64) float64 { return max(0, 1-8*math.Abs(y-0.5)) })
	for y, want := range map[float64]int{0.2: 1, 0.68: 0} {
		source := scene.NewSource()
		source.Line = false
		source.At = pt(0.5, y)
		drawn := record(t, figureOf(ridge, scene.View{Surface: true}, source))
		wantCount(t, "sources in sight", drawn.discs(amber), want)
	}
}

func TestSurfaceFollowsTheTheme(t *testing.T) {
	f := figureOf(sampled(func(x, _ float64) float64 { return x - 0.5 }), scene.View{Surface: true})
	check.Near(t, "grey of zero on a light page", float64(f.Scale(false).palette.at(0.5).G), 245, 10)
	check.Near(t, "grey of zero on a dark page", float64(f.Scale(true).palette.at(0.5).G), 75, 25)
}
