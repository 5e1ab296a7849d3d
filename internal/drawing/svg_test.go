package drawing

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/drawing/svg"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// onStrip returns an SVG file whose page is 8 by 1, and so is quick to trace.
func onStrip(content string) string { return strings.Replace(onPage(content), "0 0 1 1", "0 0 8 1", 1) }

const stripUnit = svg.Pixels / 8

var svgAreas = []struct {
	content string
	area    float64
}{
	{`<circle cx="1" cy=".5" r=".4"/>`, math.Pi * 0.16},
	{`<ellipse rx=".2" ry=".1" transform="translate(2 .5) rotate(20) scale(2)"/>`, math.Pi * 0.08},
	{`<rect x="1" y=".1" width="25%" height=".8" rx=".2"/>`, 1.6 - (4-math.Pi)*0.04},
	{`<rect x="-90" y="-90" width="91" height="200"/>`, 1},
	{`<polygon points="-3,-1 3,2 -3,2"/>`, 0.25},
	{`<path fill-rule="evenodd" d="M1 .1h2v.8H1zM1.5.3h1v.4h-1z"/>`, 1.2},
	{`<path d="M1 .1h2v.8H1zM1.5.3h1v.4h-1z"/>`, 1.6},
	{`<path d="m1 .5a.4.4 0 10.8 0 .4.4 0 10-.8 0"/>`, math.Pi * 0.16},
	{`<path d="M1 .5Q2 0 3 .5T5E0 .5z"/>`, 2.0 / 3},
	{`<path d="M1 .5c0-.4 1-.4 1 0s-1 .4-1 0"/>`, 0.48},
	{`<g transform="scale(.1)" stroke="red"><line x1="10" y1="5" x2="30" y2="5" stroke-width="2"/></g>`, 0.4},
	{`<circle cx="1" cy=".5" r=".3" style="fill:none;stroke:rgb(0,0,200);stroke-width:.1"/>`, math.Pi * 0.06},
	{`<rect x="1" y=".2" width="1" height=".6" fill="none" stroke="#00f" stroke-width=".2"/>`, 0.64},
	{`<path d="M1 .2h1v.6H1z" stroke="black" stroke-width=".2" stroke-linejoin="round"/>`, 0.92 + math.Pi*0.01},
	{`<style>.a,.b{fill:#fff}</style><rect width="2" height="1"/><rect class="b" width="1" height="1"/>`, 1},
	{`<defs><rect id="a" width="1" height=".5"/></defs><use href="#a" x="1"/><use href="#a" x="3"/>`, 1},
	{`<symbol id="a" viewBox="0 0 9 9"><path d="M0 0H9V9"/></symbol><use href="#a" width="1" height="1"/>`, 0.5},
	{`<g style="display:none"><rect width="8" height="1"/></g><rect width="1" height="1" fill="hsl(9,90%,40%)"/>`, 1},
}

func TestSVGShapesHaveTheirAreas(t *testing.T) {
	for _, c := range svgAreas {
		d, err := readSVG(t.Context(), strings.NewReader(onStrip(c.content)))
		if err != nil || len(d.Layers) != 1 || d.Warnings != nil {
			t.Errorf("%s: %v, %v", c.content, err, d)
			continue
		}
		check.Within(t, c.content, d.Layers[0].area()/stripUnit/stripUnit, c.area, 0.002)
	}
}

func TestADrawingIsPlacedUpright(t *testing.T) {
	const file = `<svg width="80mm" height="10mm" viewBox="5 5 80 10"><path d="M5 5h20L5 10z"/></svg>`
	d := check.Must(readSVG(t.Context(), strings.NewReader(file)))(t)
	s := check.Must(d.Scene("wall", field.Box{Min: pt(1, 2), Max: pt(9, 3)}))(t)
	placed := Layer{Outlines: s.Objects[0].(scene.Shaped).Area().Figure().Polygons}
	wantCorners(t, placed, []field.Point{pt(1, 3), pt(3, 3), pt(1, 2.5)}, 0.001)
	check.Near(t, "top of the grid", s.Domain.Grid().Y.End(), 3, 1e-12)
}

func TestWhatAnSVGLosesIsSaid(t *testing.T) {
	for content, want := range map[string]string{
		`<text>A</text>`:                        "text was left out",
		`<image href="other.png"/>`:             "images were left out",
		`<use href="other.svg#a"/>`:             "links to other files",
		`<g clip-path="url(#a)"/>`:              "clipping",
		`<style>g > path { fill: red }</style>`: "style rules",
	} {
		d := check.Must(readSVG(t.Context(), strings.NewReader(onStrip(content+`<path d="M0 0H1V1"/>`))))(t)
		if len(d.Warnings) != 1 || !strings.Contains(d.Warnings[0], want) {
			t.Errorf("%s: the warnings are %q", content, d.Warnings)
		}
		_, err := readSVG(t.Context(), strings.NewReader(onStrip(content)))
		wantError(t, err, want)
	}
}

func TestBadSVGsAreRefused(t *testing.T) {
	doubling := `<g id="g0"/>`
	for k := range 40 {
		doubling += fmt.Sprintf(`<g id="g%d"><use href="#g%d"/><use href="#g%d"/></g>`, k+1, k, k)
	}
	for _, c := range [][2]string{
		{"", "not an SVG"},
		{"<html/>", "not an SVG"},
		{"<svg><g", "cannot be read"},
		{"<svg/>", "no size"},
		{onStrip(`<rect width="1" height="1" fill="url(#a)"/>`), "gradients"},
		{onStrip(`<rect width="1" height="1" fill="reddish"/>`), "reddish"},
		{onStrip(`<path d="M0 0L1 x"/>`), "a path cannot be read"},
		{onStrip(`<path d="M0 0L1e30 0 1 1"/>`), "beyond the page"},
		{onStrip(`<g transform="spin(3)"/>`), "transform"},
		{onStrip(`<g id="a"><use href="#a"/></g>`), "use themselves"},
		{onStrip(doubling), "too many shapes"},
		{onStrip(strings.Repeat("<g>", 1000)), "too many shapes"},
		{onStrip(`<path d="M0 0` + strings.Repeat("H8H0", 2000) + `"/>`), "too intricate"},
		{onStrip(strings.Repeat(" ", 9<<20)), "larger than 8 MiB"},
	} {
		_, err := readSVG(t.Context(), strings.NewReader(c[0]))
		wantError(t, err, c[1])
	}
}

func FuzzSVG(f *testing.F) {
	for _, c := range svgAreas {
		f.Add(c.content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		file := strings.Replace(onPage(content), "0 0 1 1", "0 0 100 1", 1)
		d, err := readSVG(t.Context(), strings.NewReader(file))
		if err == nil {
			wantValidObjects(t, d)
		}
	})
}
