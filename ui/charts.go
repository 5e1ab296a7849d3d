package ui

import (
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/live"
	"fieldlab/internal/physics"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const spectrumSteps = 1 << 15 // of a trace, in a live spectrum

// chartOf returns the plot on a page. The natural frequencies are marked on a spectrum.
func chartOf(p page, status live.Status, natural []float64) *render.Chart {
	f := status.Frame
	switch {
	case p == ringsPage && f.Rings != nil:
		return render.RingsChart(f.Field, *f.Rings)
	case p == surfaceChargePage && f.Report != nil:
		return render.SurfaceChargeChart(f.Report.Conductors)
	case p == surfaceChargePage:
		return &render.Chart{}
	case p == flightPage:
		return render.EnergiesChart(f, 0)
	case p == probesPage:
		return probeChart(f)
	case p == frequenciesPage:
		return render.FrequencyChart(f.Traces.Spectra(spectrumSteps), natural)
	case p == energyPage:
		unit := physics.GeometryOf(f.Scene.Geometry).Unit(physics.Of(f.Scene.Physics).EnergyUnit)
		axis := render.ChartAxis{Name: "Energy", Unit: unit}
		return render.HistoryChart(status.Energy, axis, "")
	case p == differencePage && simulation.FieldEvolves(f.Scene):
		axis := render.ChartAxis{Name: "Largest difference over the peak", Log: true}
		return render.HistoryChart(status.Differences, axis, "The two results have been identical at every look")
	}
	return render.ChartOfCuts(f, p == differencePage, plottedOn(p, f))
}

// mixesCuts reports whether a scene has straight cuts and arcs, which have different axes, and so a page each.
func mixesCuts(s scene.Scene) bool {
	cuts := scene.All[*scene.Cut](s)
	return slices.ContainsFunc(cuts, func(c *scene.Cut) bool { return c.Curved != cuts[0].Curved })
}

func pageOfLastCut(s scene.Scene) page {
	cuts := scene.All[*scene.Cut](s)
	if mixesCuts(s) && cuts[len(cuts)-1].Curved {
		return arcPage
	}
	return cutPage
}

// plottedOn returns a test of whether a page plots a cut of a frame.
func plottedOn(p page, f *frame.Frame) func(field.Cut) bool {
	all := p == differencePage || !mixesCuts(f.Scene)
	return func(c field.Cut) bool { return all || c.IsArc() == (p == arcPage) }
}

// probeChart plots the probes over the last four crossings of the domain.
func probeChart(f *frame.Frame) *render.Chart {
	stepsToCross := float64(f.Scene.Domain.Cells) / f.Scene.Courant
	chart := render.TraceChart(f.Traces, int(4*stepsToCross))
	if f.Scene.View.Field == scene.Displacement { // so that the far tail of a wave does not fill the plot
		chart.Y.Min = -f.Typical / 20
		chart.Y.Max = f.Typical / 20
	}
	return chart
}
