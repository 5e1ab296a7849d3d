package render

import (
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// wantRamp checks a picture of x + 10y, which fills a box of its pixels, against the colours of a scale.
func wantRamp(t *testing.T, what string, picture image.Image, box field.Box, s Scale) {
	t.Helper()
	plot := Plot{Rect: box, Box: unitSquare}
	for _, at := range []field.Point{pt(0.05, 0.05), pt(0.95, 0.05), pt(0.05, 0.95), pt(0.6, 0.4)} {
		pixel := plot.ToCanvas(at)
		centre := plot.ToPlane(pt(math.Floor(pixel.X)+0.5, math.Floor(pixel.Y)+0.5))
		got := color.GrayModel.Convert(picture.At(int(pixel.X), int(pixel.Y))).(color.Gray)
		want := s.palette.at(float32(ramp(centre.X, centre.Y) / 11))
		// Half a cell along x is 1.4 levels of grey, and along y ten times that.
		check.Near(t, fmt.Sprint(what, " at ", at), float64(got.Y), float64(want.R), 1)
	}
}

func TestLowestValueIsAtTheBottomLeft(t *testing.T) {
	f := figureOf(sampled(ramp), scene.View{Colours: "grey"})
	scale := f.Scale(false)
	wantRamp(t, "PNG", testPage.Raster(f), plotOf(f).Rect, scale)
	wantRamp(t, "bare", Bare(f.Frame.Field, scale), field.Box{Min: pt(0.5, 0.5), Max: pt(8.5, 8.5)}, scale)

	var svg struct {
		Images []struct {
			X    float64 `xml:"x,attr"`
			Y    float64 `xml:"y,attr"`
			Link string  `xml:"href,attr"`
		} `xml:"image"`
	}
	check.OK(t, xml.Unmarshal(record(t, f).file.Bytes(), &svg))
	if len(svg.Images) != 1 {
		t.Fatalf("the SVG has %d images, want one", len(svg.Images))
	}
	embedded := svg.Images[0]
	_, encoded, _ := strings.Cut(embedded.Link, ",")
	heatmap := check.Must(png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded))))(t)
	size := heatmap.Bounds().Size()
	wantRamp(t, "SVG", heatmap, field.Box{Max: pt(float64(size.X), float64(size.Y))}, scale)
	check.Near(t, "corner of the SVG's image", pt(embedded.X, embedded.Y).Sub(plotOf(f).Rect.Min).Norm(), 0, 0.01)
}

func TestObjectsAreDrawnWhereTheyAre(t *testing.T) {
	f := figureOf(sampled(ramp), scene.View{}, &scene.Cut{From: pt(0, 0), To: pt(0.25, 1)})
	rect := plotOf(f).Rect
	line := record(t, f).lines[0]
	check.Near(t, "start", line[0].Sub(pt(rect.Min.X, rect.Max.Y)).Norm(), 0, 1e-9)
	check.Near(t, "end", line[1].Sub(pt(rect.Min.X+rect.Size().X/4, rect.Min.Y)).Norm(), 0, 1e-9)
}

func TestContoursAreEvenlySpacedOnTheColourBar(t *testing.T) {
	tiny := func(x, y float64) float64 { return 1e-12 * ramp(x, y) }
	exponential := func(x, y float64) float64 { return math.Pow(10, ramp(x, y)/5) }
	for name, c := range map[string]struct {
		value             func(x, y float64) float64
		view              scene.View
		first, last, step float64 // in x + 10y
	}{
		"plain":       {ramp, scene.View{}, 0.5, 10.5, 0.5},
		"tiny":        {tiny, scene.View{}, 0.5, 10.5, 0.5},
		"log":         {exponential, scene.View{Scale: log}, 0.5, 10.5, 0.5},
		"typed range": {ramp, scene.View{Min: 2, Max: 4}, 2, 4, 0.1},
	} {
		c.view.Contours = true
		f := figureOf(sampled(c.value), c.view)
		level := c.first
		for _, line := range record(t, f).lines {
			if line[0].Sub(line[len(line)-1]).Norm() < 1 { // a level that only touches a corner
				continue
			}
			for _, p := range line {
				at := plotOf(f).ToPlane(p)
				check.Near(t, name, ramp(at.X, at.Y), level, 1e-4)
			}
			level += c.step
		}
		check.Near(t, name+": last level", level-c.step, c.last, 1e-9)
	}
}

func TestDegenerateFieldsHaveAPictureAndALegend(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for _, pair := range [][2]float64{
		{3, 3}, {0, 0}, {1, 1 + 0x1p-52}, {1, 1 + 1e-12},
		{nan, nan}, {nan, 1}, {-inf, inf}, {inf, 2},
		{0, 1}, {-2, -1},
		{0, 5e-324}, {1e-299, 2e-299}, {-math.MaxFloat64, math.MaxFloat64},
	} {
		for _, kind := range []string{linear, log, symlog} {
			t.Run(fmt.Sprint(pair, kind), func(t *testing.T) { wantHalvesDrawn(t, pair[0], pair[1], kind) })
		}
	}
}

// wantHalvesDrawn checks the figure of a field that has one value on the left and another on the right.
func wantHalvesDrawn(t *testing.T, left, right float64, kind string) {
	halves := sampled(func(x, _ float64) float64 {
		if x < 0.5 {
			return left
		}
		return right
	})
	f := figureOf(halves, scene.View{Scale: kind, Contours: true, Labels: true})
	s := f.Scale(false)
	ticks, _ := s.ticks(8, "V")
	if len(ticks) < 2 || ticks[0].label == ticks[1].label || !(s.Min < s.Max && s.Max-s.Min < math.Inf(1)) {
		t.Errorf("the legend runs from %g to %g, with %v", s.Min, s.Max, ticks)
	}
	check.Near(t, "top of the scale", float64(s.place()(s.Max)), 1, 1e-3)

	bad := math.IsNaN(left) || math.IsInf(left, 0)
	at := plotOf(f).ToCanvas(pt(0.2, 0.5))
	colour := testPage.Raster(f).RGBAAt(int(at.X), int(at.Y))
	if (colour == nanColour) != bad {
		t.Errorf("%g is drawn as %v", left, colour)
	}
	texts := record(t, f).texts
	if slices.Contains(texts, fmt.Sprint(f.Frame.Range.NonFinite, " NaN or ∞")) != bad {
		t.Errorf("the texts are %q", texts)
	}
	curve := Series{X: []float64{0, 1}, Y: []float64{left, right}}
	record(t, &Chart{Y: ChartAxis{Log: kind == log}, Series: []Series{curve}})
}

func TestLabelsNeverOverlap(t *testing.T) {
	var probes []scene.Object
	for k := range 40 {
		probes = append(probes, &scene.Probe{At: pt(0.4+0.01*float64(k), 0.5)})
	}
	f := figureOf(sampled(ramp), scene.View{Contours: true, Labels: true}, probes...)
	boxes := record(t, f).boxes
	if len(boxes) < 20 {
		t.Errorf("only %d labels", len(boxes))
	}
	for k, a := range boxes {
		for _, b := range boxes[:k] {
			if a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y {
				t.Errorf("%v overlaps %v", a, b)
			}
		}
	}
}
