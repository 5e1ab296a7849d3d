package render

import (
	"math"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

// fringes returns a chart of a curve with peaks at x = 0.1, 0.35, 0.6 and 0.85.
func fringes() *Chart {
	x := sampledAt(301, func(k int) float64 { return float64(k) / 300 })
	y := sampledAt(301, func(k int) float64 { return 3 * math.Cos(8*math.Pi*(x[k]-0.1)) })
	return &Chart{X: ChartAxis{Name: "x", Unit: "m"}, Y: ChartAxis{Unit: "V"}, Series: []Series{{X: x, Y: y}}}
}

func TestPeaksAreFoundBetweenSamples(t *testing.T) {
	x := sampledAt(47, func(k int) float64 { return float64(k) / 46 })
	y := sampledAt(47, func(k int) float64 { return math.Cos(8 * math.Pi * (x[k] - 0.1)) })
	peaks := Series{X: x, Y: y}.peaks(0.1)
	wantCount(t, "peaks", peaks, 4)
	for k, peak := range peaks {
		check.Near(t, "place", peak.X, 0.1+0.25*float64(k), 2e-4)
		check.Near(t, "height", peak.Y, 1, 3e-3)
	}
	rough := Series{X: x[:10], Y: []float64{0, 5, 4.9, 5.05, 5.05, 0, 3, math.NaN(), 0, 9}}
	peaks = rough.peaks(0.5)
	wantCount(t, "peaks, without ripples, gaps and ends", peaks, 1)
	check.Near(t, "middle of a level top", peaks[0].X, (x[3]+x[4])/2, 1e-15)
}

func TestPeaksAreMarkedWithTheirSpacing(t *testing.T) {
	c := fringes()
	c.View.Peaks = true
	r := record(t, c)
	r.wantTexts(t, "250 mm", "x (m): 4 peaks, mean spacing 250 mm")
	wantCount(t, "dots", r.discs(SeriesColour(0)), 4)
}

func TestTheCursorReadsTheCurveAndZoomKeepsItsPlace(t *testing.T) {
	c := fringes()
	c.View.Peaks = true
	second := record(t, c).discs(SeriesColour(0))[1].centre
	c.View.Cursor = new(second.Add(pt(2, 0)))
	record(t, c).wantTexts(t, "350 mm", "3 V")

	area := field.Box{Max: testPage.Size()}
	em := testPage.Style().Em
	c.View = c.View.Zoomed(area, em, second.X, 2)
	c.View.Cursor = nil
	zoomed := record(t, c).discs(SeriesColour(0))
	wantCount(t, "peaks in a quarter", zoomed, 1)
	check.Near(t, "place of the peak", zoomed[0].centre.X, second.X, 1)

	c.View = c.View.Panned(area, em, 60)
	check.Near(t, "its move", record(t, c).discs(SeriesColour(0))[0].centre.X-zoomed[0].centre.X, 60, 3)
	out := c.View.Panned(area, em, -1e6).Zoomed(area, em, 0, -9)
	check.SameBits(t, "zoom and start, zoomed out", []float64{out.Zoom, out.Start}, []float64{0, 0})
}
