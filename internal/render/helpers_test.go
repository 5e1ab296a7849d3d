package render

import (
	"bytes"
	"image"
	"regexp"
	"strings"
	"testing"

	"fieldlab/internal/canvas"
	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

var (
	testPage   = Page{Pixels: image.Pt(480, 400), DPI: 72}
	unitSquare = field.Box{Max: pt(1, 1)}
)

// sampled returns a function on the unit square, in eight cells each way.
func sampled(value func(x, y float64) float64) *field.Field {
	axis := field.Spanning(0, 1, 9)
	f := field.New(field.Grid{X: axis, Y: axis})
	for k := range f.Values {
		f.Values[k] = value(axis.At(k%9), axis.At(k/9))
	}
	return f
}

func ramp(x, y float64) float64 { return x + 10*y }

func figureOf(f *field.Field, view scene.View, objects ...scene.Object) *Figure {
	figure := OfField(f, "")
	figure.Scene.View = view
	figure.Scene.Objects = objects
	figure.Frame.Scene = figure.Scene
	return figure
}

func plotOf(f *Figure) Plot { return f.Plots(field.Box{Max: testPage.Size()}, testPage.Style().Em)[0] }

// recorder is an SVG that remembers what was drawn on it.
type recorder struct {
	*canvas.SVG
	clipped bool
	lines   [][]field.Point // within a plot
	patches []patch
	texts   []string
	boxes   []field.Box // of the texts within a plot
	file    bytes.Buffer
}

func (r *recorder) Clip(box field.Box) {
	r.SVG.Clip(box)
	r.clipped = box != (field.Box{})
}

func (r *recorder) Stroke(lines [][]field.Point, pen canvas.Pen) {
	r.SVG.Stroke(lines, pen)
	if r.clipped {
		r.lines = append(r.lines, lines...)
	}
}

func (r *recorder) Text(at field.Point, text string, style canvas.TextStyle) {
	r.SVG.Text(at, text, style)
	r.texts = append(r.texts, text)
	if r.clipped {
		width := canvas.TextWidth(text, style.Size)
		r.boxes = append(r.boxes, field.Box{Min: at.Sub(pt(0, style.Size)), Max: at.Add(pt(width, 0))})
	}
}

var notFinite = regexp.MustCompile(`[ M"(>](NaN|[-+−]Inf)[ M")<]`)

// record draws on a recorder, and fails if any coordinate is not finite.
func record(t *testing.T, d Drawing) *recorder {
	t.Helper()
	r := &recorder{SVG: canvas.NewSVG(testPage.Size(), 1)}
	Draw(r, testPage.Style(), d)
	check.OK(t, r.Write(&r.file))
	found := notFinite.FindString(strings.ReplaceAll(r.file.String(), "NaN or ∞", ""))
	if found != "" {
		t.Errorf("the SVG holds %q", found)
	}
	return r
}
