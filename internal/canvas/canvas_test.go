package canvas

import (
	"bytes"
	"compress/zlib"
	"encoding/xml"
	"image"
	"image/color"
	"io"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

const markup = `</text> & "φ" 100%d \) Tj (`

var black = color.NRGBA{A: 255}

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

func written(t *testing.T, page interface{ Write(io.Writer) error }) []byte {
	var file bytes.Buffer
	check.OK(t, page.Write(&file))
	return file.Bytes()
}

// pageOf returns the commands that draw a PDF's page.
func pageOf(t *testing.T, pdf *PDF) string {
	_, stream, _ := bytes.Cut(written(t, pdf), []byte("stream\n"))
	inflated := check.Must(zlib.NewReader(bytes.NewReader(stream)))(t)
	return string(check.Must(io.ReadAll(inflated))(t))
}

func TestTextStaysTextInSVG(t *testing.T) {
	svg := NewSVG(pt(100, 100), 1)
	svg.Text(pt(0, 50), markup, TextStyle{Colour: black, Size: 10})
	var read struct {
		Text string `xml:"text"`
	}
	check.OK(t, xml.Unmarshal(written(t, svg), &read))
	if read.Text != markup {
		t.Errorf("got %q, want %q", read.Text, markup)
	}
}

func TestTextStaysTextInPDF(t *testing.T) {
	pdf := NewPDF(pt(100, 100), 1)
	pdf.Text(pt(0, 50), markup, TextStyle{Colour: black, Size: 10})
	encoder := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder()
	wide := check.Must(encoder.String(markup))(t)
	want := "(" + strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`).Replace(wide) + ") Tj"
	page := pageOf(t, pdf)
	if !strings.Contains(page, want) {
		t.Errorf("the page is %q, and lacks %q", page, want)
	}
}

// inked returns the area that has been painted, in square points.
func inked(r *Raster) float64 {
	pixels := 0.0
	for k := 3; k < len(r.Pix); k += 4 {
		pixels += float64(r.Pix[k]) / 255
	}
	return pixels / (r.density * r.density)
}

func TestRasterFillsTheAreaOfAShape(t *testing.T) {
	square := func(lo, hi float64) []field.Point { return Corners(field.Box{Min: pt(lo, lo), Max: pt(hi, hi)}) }
	for name, c := range map[string]struct {
		polygons [][]field.Point
		area     float64
	}{
		"triangle":         {[][]field.Point{{pt(1, 1), pt(41, 3), pt(1, 31)}}, 600},
		"square with hole": {[][]field.Point{square(5, 45), square(10, 30)}, 1200},
		"beyond the edges": {[][]field.Point{square(-1e7, 1e7)}, 2500},
	} {
		r := NewRaster(image.Pt(100, 100), 2)
		r.Fill(c.polygons, black)
		check.Within(t, name, inked(r), c.area, 0.01)
	}
}

func TestRasterStrokesTheAreaOfALine(t *testing.T) {
	for name, c := range map[string]struct {
		line []field.Point
		dash float64
		area float64
	}{
		"slanted": {[]field.Point{pt(5, 5), pt(35, 45)}, 0, 100 + math.Pi},
		"endless": {[]field.Point{pt(-1e7, 9), pt(1e7, 9), pt(math.NaN(), math.NaN())}, 0, 100},
		"dashed":  {[]field.Point{pt(-10, 9), pt(22, 9), pt(60, 9)}, 5, 50},
	} {
		r := NewRaster(image.Pt(100, 100), 2)
		r.Stroke([][]field.Point{c.line}, Pen{Colour: black, Width: 2, Dash: c.dash})
		check.Within(t, name, inked(r), c.area, 0.01)
	}
}
