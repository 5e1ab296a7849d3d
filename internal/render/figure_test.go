package render

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/canvas"
	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

var testPage = Page{Pixels: image.Pt(480, 400), DPI: 72}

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
	figure.Scene.View, figure.Scene.Objects = view, objects
	figure.Frame.Scene = figure.Scene
	return figure
}

func plotOf(f *Figure) Plot { return f.Plots(field.Box{Max: testPage.Size()}, testPage.Style().Em)[0] }

// recorder is an SVG that remembers what was drawn on it.
type recorder struct {
	*canvas.SVG
	clipped bool
	lines   [][]field.Point // within a plot
	texts   []string
	boxes   []field.Box // of the texts within a plot
	file    bytes.Buffer
}

func (r *recorder) Clip(box field.Box) {
	r.clipped = box != (field.Box{})
	r.SVG.Clip(box)
}

func (r *recorder) Stroke(lines [][]field.Point, pen canvas.Pen) {
	if r.SVG.Stroke(lines, pen); r.clipped {
		r.lines = append(r.lines, lines...)
	}
}

func (r *recorder) Text(at field.Point, text string, style canvas.TextStyle) {
	r.SVG.Text(at, text, style)
	if r.texts = append(r.texts, text); r.clipped {
		r.boxes = append(r.boxes, field.Box{Min: at.Sub(pt(0, style.Size)), Max: at.Add(pt(canvas.TextWidth(text, style.Size), 0))})
	}
}

var notFinite = regexp.MustCompile(`[ M"(>](NaN|[-+−]Inf)[ M")<]`)

func record(t *testing.T, d Drawing) *recorder {
	t.Helper()
	r := &recorder{SVG: canvas.NewSVG(testPage.Size(), 1)}
	Draw(r, testPage.Style(), d)
	check.OK(t, r.Write(&r.file))
	if found := notFinite.FindString(strings.ReplaceAll(r.file.String(), "NaN or ∞", "")); found != "" {
		t.Errorf("the SVG holds %q", found)
	}
	return r
}

// wantRamp checks a picture of x + 10y, which fills a box of its pixels, against the colours of a scale.
func wantRamp(t *testing.T, what string, picture image.Image, box field.Box, s Scale) {
	t.Helper()
	for _, at := range []field.Point{pt(0.05, 0.05), pt(0.95, 0.05), pt(0.05, 0.95), pt(0.6, 0.4)} {
		plot := Plot{box, field.Box{Max: pt(1, 1)}}
		pixel := plot.ToCanvas(at)
		centre := plot.ToPlane(pt(math.Floor(pixel.X)+0.5, math.Floor(pixel.Y)+0.5))
		got := color.GrayModel.Convert(picture.At(int(pixel.X), int(pixel.Y))).(color.Gray)
		// Half a cell along x is 1.4 levels of grey, and along y ten times that.
		check.Near(t, fmt.Sprint(what, " at ", at), float64(got.Y), float64(s.palette.at(float32(ramp(centre.X, centre.Y)/11)).R), 1)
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
	if check.OK(t, xml.Unmarshal(record(t, f).file.Bytes(), &svg)); len(svg.Images) != 1 {
		t.Fatalf("the SVG has %d images, want one", len(svg.Images))
	}
	_, encoded, _ := strings.Cut(svg.Images[0].Link, ",")
	heatmap := check.Must(png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded))))(t)
	wantRamp(t, "SVG", heatmap, field.Box{Max: pt(float64(heatmap.Bounds().Dx()), float64(heatmap.Bounds().Dy()))}, scale)
	check.Near(t, "corner of the SVG's image", pt(svg.Images[0].X, svg.Images[0].Y).Sub(plotOf(f).Rect.Min).Norm(), 0, 0.01)
}

func TestObjectsAreDrawnWhereTheyAre(t *testing.T) {
	f := figureOf(sampled(ramp), scene.View{}, &scene.Cut{From: pt(0, 0), To: pt(0.25, 1)})
	rect, line := plotOf(f).Rect, record(t, f).lines[0]
	check.Near(t, "start", line[0].Sub(pt(rect.Min.X, rect.Max.Y)).Norm(), 0, 1e-9)
	check.Near(t, "end", line[1].Sub(pt(rect.Min.X+rect.Size().X/4, rect.Min.Y)).Norm(), 0, 1e-9)
}

func TestContoursAreEvenlySpacedOnTheColourBar(t *testing.T) {
	for name, c := range map[string]struct {
		value             func(x, y float64) float64
		view              scene.View
		first, last, step float64 // in x + 10y
	}{
		"plain":       {ramp, scene.View{}, 0.5, 10.5, 0.5},
		"tiny":        {func(x, y float64) float64 { return 1e-12 * ramp(x, y) }, scene.View{}, 0.5, 10.5, 0.5},
		"log":         {func(x, y float64) float64 { return math.Pow(10, ramp(x, y)/5) }, scene.View{Scale: "log"}, 0.5, 10.5, 0.5},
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
	halves := func(left, right float64) *field.Field {
		return sampled(func(x, _ float64) float64 { return map[bool]float64{true: left, false: right}[x < 0.5] })
	}
	nan, inf := math.NaN(), math.Inf(1)
	for _, pair := range [][2]float64{{3, 3}, {0, 0}, {1, 1 + 0x1p-52}, {1, 1 + 1e-12}, {nan, nan}, {nan, 1}, {-inf, inf}, {inf, 2}, {0, 1}, {-2, -1},
		{0, 5e-324}, {1e-299, 2e-299}, {-math.MaxFloat64, math.MaxFloat64}} {
		for _, kind := range []string{"linear", "log", "symlog"} {
			t.Run(fmt.Sprint(pair, kind), func(t *testing.T) {
				f := figureOf(halves(pair[0], pair[1]), scene.View{Scale: kind, Contours: true, Labels: true})
				s, drawn := f.Scale(false), record(t, f)
				ticks, _ := s.ticks(8, "V")
				if len(ticks) < 2 || ticks[0].label == ticks[1].label || !(s.Min < s.Max && s.Max-s.Min < inf) {
					t.Errorf("the legend runs from %g to %g, with %v", s.Min, s.Max, ticks)
				}
				check.Near(t, "top of the scale", float64(s.place()(s.Max)), 1, 1e-3)
				left, picture := plotOf(f).ToCanvas(pt(0.2, 0.5)), testPage.Raster(f)
				bad := math.IsNaN(pair[0]) || math.IsInf(pair[0], 0)
				if got := picture.RGBAAt(int(left.X), int(left.Y)); (got == nanColour) != bad {
					t.Errorf("%g is drawn as %v", pair[0], got)
				}
				if slices.Contains(drawn.texts, fmt.Sprint(f.Frame.Range.NonFinite, " NaN or ∞")) != bad {
					t.Errorf("the texts are %q", drawn.texts)
				}
				record(t, &Chart{Y: ChartAxis{Log: kind == "log"}, Series: []Series{{X: []float64{0, 1}, Y: pair[:]}}})
			})
		}
	}
}

func TestPotentialFarFromZeroUsesTheWholeMap(t *testing.T) {
	for r, want := range map[field.Range][2]float64{{Min: 250, Max: 290}: {250, 290}, {Min: 5, Max: 40}: {-40, 40}} {
		s := NewScale(scene.View{}, &field.Field{Name: scene.Potential}, r, 0, false)
		check.SameBits(t, "range", []float64{s.Min, s.Max}, want[:])
	}
}

func TestTickLabels(t *testing.T) {
	for want, s := range map[string]Scale{
		"−2 −1 0 1 2 (mV)":                     {Kind: "linear", Min: -0.002, Max: 0.002},
		"0 10 20 30 (mV from 1 MV)":            {Kind: "linear", Min: 1e6, Max: 1e6 + 0.03},
		"10 20 50 100 200 500 (V)":             {Kind: "log", Min: 7, Max: 510},
		"10⁻⁸ 10⁻⁶ 10⁻⁴ 10⁻² 10⁰ (V)":          {Kind: "log", Min: 1e-8, Max: 1},
		"−10⁰ −10⁻¹ −10⁻² 0 10⁻² 10⁻¹ 10⁰ (V)": {Kind: "symlog", Min: -1, Max: 1},
	} {
		ticks, unit := s.ticks(map[string]int{"linear": 4, "log": 8, "symlog": 8}[s.Kind], "V")
		got := ""
		for _, tick := range slices.SortedFunc(slices.Values(ticks), func(a, b tick) int { return int(math.Copysign(1, a.value-b.value)) }) {
			got += tick.label + " "
		}
		if got += "(" + unit + ")"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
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

func TestEveryColourMapIsDistinctFromNaNAndSteadyInLightness(t *testing.T) {
	view := scene.DefaultView(scene.Membrane)
	properties := view.Properties(scene.Membrane)
	for _, name := range properties[slices.IndexFunc(properties, func(p scene.Property) bool { return p.Key == "colours" })].Choices[1:] {
		var greys []int
		for k := range 9 {
			greys = append(greys, int(color.GrayModel.Convert(palettes[name]().at(float32(k)/8)).(color.Gray).Y))
		}
		for _, half := range [][]int{greys[:5], greys[4:]} {
			if !slices.IsSorted(half) && !slices.IsSortedFunc(half, func(a, b int) int { return b - a }) || half[0] == half[4] {
				t.Errorf("%s has the greys %v", name, greys)
			}
		}
		if slices.Contains(palettes[name]().colours[:], nanColour) {
			t.Errorf("%s holds the colour of NaN", name)
		}
	}
}
