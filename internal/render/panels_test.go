package render

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"fieldlab/internal/canvas"
	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// column is 8.6 cm wide.
var column = Page{DPI: 300}.OfWidth(1016)

// rampPanels returns so many panels of a potential, each twice as strong as the one before.
func rampPanels(count int) *Panels {
	panels := &Panels{Title: "Ramps"}
	for k := range count {
		f := sampled(func(x, y float64) float64 { return float64(int(1)<<k) * (x - y) })
		f.Name, f.Unit, f.AxisUnit = scene.Potential, "V", "m"
		panels.Figures = append(panels.Figures, figureOf(f, scene.View{Field: scene.Potential}))
		panels.Headings = append(panels.Headings, fmt.Sprintf("t = %d ms", 100*k))
	}
	return panels
}

// lettered is an SVG that remembers where each text lies, and the smallest type.
type lettered struct {
	*canvas.SVG
	texts    []string
	boxes    []field.Box
	smallest float64
}

func (l *lettered) Text(at field.Point, text string, style canvas.TextStyle) {
	if text == "" {
		return
	}
	width, height := canvas.TextWidth(text, style.Size), 0.72*style.Size
	box := field.Box{Min: at.Sub(pt(0, height)), Max: at.Add(pt(width, 0))}
	if style.Upwards {
		box = field.Box{Min: at.Sub(pt(height, width)), Max: at}
	}
	l.texts = append(l.texts, text)
	l.boxes = append(l.boxes, box)
	l.smallest = min(l.smallest, style.Size)
}

// wantLegible checks that all text is on the page, large enough, and clear of other text. It returns that text.
func wantLegible(t *testing.T, page Page, d Drawing) []string {
	t.Helper()
	page = page.For(d)
	l := &lettered{SVG: canvas.NewSVG(page.Size(), 1), smallest: 100}
	Draw(l, page.Style(), d)
	if l.smallest < 5.9 {
		t.Errorf("there is type of %g points", l.smallest)
	}
	sheet := field.Box{Max: page.Size()}
	for k, box := range l.boxes {
		if !sheet.Contains(box.Min) || !sheet.Contains(box.Max) {
			t.Errorf("%q leaves the page", l.texts[k])
		}
		if free := (&tags{taken: slices.Clone(l.boxes[:k])}); !free.claim(box) {
			t.Errorf("%q overlaps other text", l.texts[k])
		}
	}
	return l.texts
}

func TestPanelsAreLegibleAndAlignedInAColumn(t *testing.T) {
	fixed := Page{Pixels: image.Pt(1016, 1200), DPI: 300}
	for count := 1; count <= 6; count++ {
		for _, page := range []Page{column, fixed} {
			panels := rampPanels(count)
			panels.Below = &Chart{Y: ChartAxis{Name: "V"}, Series: []Series{{X: []float64{0, 1}, Y: []float64{0, 1}}}}
			texts := wantLegible(t, page, panels)
			last := Letter(count-1) + " " + panels.Headings[count-1]
			if !slices.Contains(texts, last) || !slices.Contains(texts, Letter(count)+" V") {
				t.Errorf("%d panels have the texts %q", count, texts)
			}
			g := panels.arrange(page.Style(), field.Box{Max: page.For(panels).Size()})
			for k, rect := range g.rects {
				check.Near(t, "left", rect.Min.X, g.rects[k%g.columns].Min.X, 1e-9)
				check.Near(t, "top", rect.Min.Y, g.rects[k-k%g.columns].Min.Y, 1e-9)
				check.Near(t, "aspect", rect.Size().Y, rect.Size().X, 1e-9)
			}
		}
		if millimetres := rampPanels(count).PanelWidth(column.For(rampPanels(count))) * 25.4 / 72; millimetres < 30 {
			t.Errorf("each of %d panels is %.0f mm wide", count, millimetres)
		}
	}
}

func TestPanelsOfOneQuantityShareItsScale(t *testing.T) {
	panels := rampPanels(3)
	for _, f := range panels.Figures {
		check.Near(t, "top of the scale", panels.unified(f).panels(false)[0].Max, 4, 1e-12)
	}
	other := func(text string) bool { return text != "Potential (V)" }
	if bars := len(slices.DeleteFunc(wantLegible(t, column, panels), other)); bars != 1 {
		t.Errorf("got %d colour bars", bars)
	}
}

func TestCropIsShownAtTrueAspect(t *testing.T) {
	f := figureOf(sampled(ramp), scene.View{})
	f.Crop = field.Box{Min: pt(0.5, 0), Max: pt(7, 0)}
	plot := plotOf(f)
	check.Near(t, "left", plot.Box.Min.X, 0.5, 1e-12)
	check.Near(t, "right", plot.Box.Max.X, 1, 1e-12)
	check.Near(t, "height", plot.Box.Size().Y, 1, 1e-12)
	check.Near(t, "aspect", plot.Rect.Size().Y/plot.Rect.Size().X, 2, 1e-9)
}

func TestTicksInAWantedUnitStandAtTheirValues(t *testing.T) {
	ticks, unit := Scale{Kind: linear, Max: 3000}.ticksIn(3, "V/m", "mV, V/cm")
	if unit != "V/cm" || len(ticks) != 4 || ticks[2].label != "20" {
		t.Fatalf("got %v in %s", ticks, unit)
	}
	check.Near(t, "20 V/cm", ticks[2].value, 2000, 1e-9)
}

func TestKeyedChartNamesEveryCurve(t *testing.T) {
	chart := &Chart{Y: ChartAxis{Name: "Potential", Unit: "V"}}
	for k := range 7 {
		curve := Series{Name: fmt.Sprint("curve ", k), X: []float64{0, 1}, Y: []float64{0, 1}}
		chart.Series = append(chart.Series, curve)
	}
	texts := wantLegible(t, column, Keyed{chart})
	for _, s := range chart.Series {
		if !slices.Contains(texts, s.Name) {
			t.Errorf("%s is not among %q", s.Name, texts)
		}
	}
}
