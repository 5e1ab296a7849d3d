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

func TestTextStaysTextInSVG(t *testing.T) {
	svg, file := NewSVG(pt(100, 100), 1), new(bytes.Buffer)
	svg.Text(pt(0, 50), markup, TextStyle{Colour: black, Size: 10})
	check.OK(t, svg.Write(file))
	var read struct {
		Text string `xml:"text"`
	}
	if check.OK(t, xml.Unmarshal(file.Bytes(), &read)); read.Text != markup {
		t.Errorf("got %q, want %q", read.Text, markup)
	}
}

func TestTextStaysTextInPDF(t *testing.T) {
	pdf, file := NewPDF(pt(100, 100), 1), new(bytes.Buffer)
	pdf.Text(pt(0, 50), markup+"😀", TextStyle{Colour: black, Size: 10})
	check.OK(t, pdf.Write(file))
	_, stream, _ := bytes.Cut(file.Bytes(), []byte("stream\n"))
	page := string(check.Must(io.ReadAll(check.Must(zlib.NewReader(bytes.NewReader(stream)))(t)))(t))
	wide := check.Must(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(markup + "\ufffd"))(t)
	if want := "(" + strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`).Replace(wide) + ") Tj"; !strings.Contains(page, want) {
		t.Errorf("the page is %q, and lacks %q", page, want)
	}
}

func TestRasterCoversTheAreaOfAShape(t *testing.T) {
	pen, square := Pen{Colour: black, Width: 2}, func(lo, hi float64) []field.Point { return Corners(field.Box{Min: pt(lo, lo), Max: pt(hi, hi)}) }
	for name, c := range map[string]struct {
		draw func(*Raster)
		area float64
	}{
		"triangle":         {func(r *Raster) { r.Fill([][]field.Point{{pt(1, 1), pt(41, 3), pt(1, 31)}}, black) }, 600},
		"square with hole": {func(r *Raster) { r.Fill([][]field.Point{square(5, 45), square(10, 30)}, black) }, 1200},
		"beyond the edges": {func(r *Raster) { r.Fill([][]field.Point{square(-1e7, 1e7)}, black) }, 2500},
		"slanted line":     {func(r *Raster) { r.Stroke([][]field.Point{{pt(5, 5), pt(35, 45)}}, pen) }, 100 + math.Pi},
		"endless line":     {func(r *Raster) { r.Stroke([][]field.Point{{pt(-1e7, 9), pt(1e7, 9), pt(math.NaN(), math.NaN())}}, pen) }, 100},
	} {
		r, area := NewRaster(image.Pt(100, 100), 2), 0.0
		c.draw(r)
		for k := 3; k < len(r.Pix); k += 4 {
			area += float64(r.Pix[k]) / 255 / 4
		}
		check.Within(t, name, area, c.area, 0.01)
	}
}
