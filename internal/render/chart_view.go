package render

import (
	"math"

	"fieldlab/sim/field"
)

// ChartView is how a chart is being looked at. The zero value shows all of it, and nothing more.
// It holds no value of the data, so it suits a chart that is made anew for every frame.
type ChartView struct {
	Zoom   float64      // of the x axis, in doublings
	Start  float64      // the share of the whole x axis that lies before the part that is shown
	Cursor *field.Point // on the canvas: the curves are read at its x
	Peaks  bool         // whether the peaks are marked, with their spacing
}

// The margins to the left and the right of a chart's curves, in ems. Only very long labels make them wider.
const (
	chartLeft  = 3.8
	chartRight = 1.2
)

// shown returns the share of the x axis that is shown.
func (v ChartView) shown() float64 { return math.Exp2(-v.Zoom) }

func chartWidth(area field.Box, em float64) float64 {
	return max(area.Size().X-(chartLeft+chartRight)*em, em)
}

// along returns how far across the curves of a chart in an area an x of the canvas lies, from 0 to 1.
func along(area field.Box, em, x float64) float64 {
	return min(max((x-area.Min.X-chartLeft*em)/chartWidth(area, em), 0), 1)
}

// ShareAt returns how far along the whole x axis of a chart in an area an x of the canvas lies.
func (v ChartView) ShareAt(area field.Box, em, x float64) float64 {
	return v.Start + along(area, em, x)*v.shown()
}

// Zoomed returns the view of a chart in an area, magnified about an x of the canvas.
func (v ChartView) Zoomed(area field.Box, em, x, doublings float64) ChartView {
	const most = 12
	fixed := v.ShareAt(area, em, x)
	v.Zoom = min(max(v.Zoom+doublings, 0), most)
	return v.startingAt(fixed - along(area, em, x)*v.shown())
}

// Panned returns the view after the curves have been dragged some way to the right.
func (v ChartView) Panned(area field.Box, em, distance float64) ChartView {
	return v.startingAt(v.Start - distance/chartWidth(area, em)*v.shown())
}

func (v ChartView) startingAt(start float64) ChartView {
	v.Start = min(max(start, 0), 1-v.shown())
	return v
}

// part returns the stretch of a scale that is shown.
func (v ChartView) part(whole Scale) Scale {
	if v.Zoom == 0 {
		return whole
	}
	s := whole
	s.Min = whole.valueAt(v.Start)
	s.Max = whole.valueAt(v.Start + v.shown())
	s.mend(1)
	return s
}

// valueAt returns the value a share of the way along a linear or a log scale.
func (s Scale) valueAt(share float64) float64 {
	if s.Kind == log {
		return s.Min * math.Pow(s.Max/s.Min, share)
	}
	return (1-share)*s.Min + share*s.Max
}
