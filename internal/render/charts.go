package render

import (
	"fmt"
	"math"

	"fieldlab/internal/frame"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const noProbes = "Place a probe on the membrane to record it here"

var timeAxis = ChartAxis{Name: "Time", Unit: "s"}

func sampledAt(n int, at func(int) float64) []float64 {
	values := make([]float64, n)
	for k := range values {
		values[k] = at(k)
	}
	return values
}

// CutChart plots a frame's cuts, each beside the other engine of a comparison or else the exact solution.
// With difference set, it plots a − b instead.
func CutChart(f *frame.Frame, difference bool) *Chart {
	if difference && f.Comparison != nil {
		return CutChart(&frame.Frame{Layer: f.Comparison.Layer}, false)
	}
	c := &Chart{
		X:         ChartAxis{Name: "Distance along the cut", Unit: f.Field.AxisUnit},
		Y:         ChartAxis{Name: Caption(f.Field.Name), Unit: f.Field.Unit, Min: -f.Typical, Max: f.Typical},
		WhenEmpty: "Draw a line cut across the field to plot it here",
	}
	c.Y.Noise = f.Noise
	for k, cut := range f.Cuts {
		own := cutSeries(fmt.Sprint("cut ", k+1), cut)
		own.Colour = k
		var other Series
		if f.Comparison != nil {
			a, b := f.EngineNames()
			own.Name += ", " + a
			other = referenceSeries(b, f.Comparison.Other.Cuts[k])
		} else if k < len(f.Exact) && f.Exact[k].Values != nil {
			other = referenceSeries("exact", f.Exact[k])
		}
		if k < len(f.Cuts)-1 { // they look alike, so the legend names one
			other.Name = ""
		}
		c.Series = append(c.Series, own, other)
	}
	if isPhase(f.Field) {
		c.showPhase()
	}
	if f.Field.Name == scene.Amplitude {
		c.Y.Max = math.SmallestNonzeroFloat64 // which brings 0 into view
	}
	return c
}

func cutSeries(name string, c field.Cut) Series {
	return Series{Name: name, X: sampledAt(len(c.Values), c.Distance), Y: c.Values}
}

// referenceSeries is a cut that another is checked against.
func referenceSeries(name string, c field.Cut) Series {
	s := cutSeries(name, c)
	s.Colour = -1
	s.Dashed = true
	return s
}

func probeSeries(probe int, x, y []float64) Series {
	return Series{Name: fmt.Sprint("probe ", probe+1), X: x, Y: y, Colour: probe}
}

// RingsChart plots the radial average of a spectrum.
func RingsChart(spectrum *field.Field, rings field.Rings) *Chart {
	radii := sampledAt(len(rings.Means), func(k int) float64 { return float64(k) * rings.Step })
	return &Chart{
		X:         ChartAxis{Name: "|k|", Unit: spectrum.AxisUnit},
		Y:         ChartAxis{Name: "Radial average of the " + spectrum.Name, Unit: spectrum.Unit, Log: true},
		Series:    []Series{{X: radii, Y: rings.Means}},
		WhenEmpty: "The field is zero",
	}
}

// TraceChart plots the last steps of each probe's trace.
func TraceChart(t frame.Traces, steps int) *Chart {
	c := &Chart{X: timeAxis, Y: ChartAxis{Name: "Displacement", Unit: "m"}, WhenEmpty: noProbes}
	for probe, values := range t.Values {
		skip := max(0, len(values)-steps)
		times := sampledAt(len(values)-skip, func(k int) float64 { return t.Time(skip + k) })
		c.Series = append(c.Series, probeSeries(probe, times, values[skip:]))
	}
	return c
}

// FrequencyChart plots the probes' spectra, with their peaks labelled and a line at each natural frequency.
func FrequencyChart(spectra frame.Spectra, natural []float64) *Chart {
	const mostPeaks = 12
	c := &Chart{
		X:         ChartAxis{Name: "Frequency", Unit: "Hz"},
		Y:         ChartAxis{Name: "Amplitude", Unit: "m"},
		WhenEmpty: noProbes,
	}
	shown := spectra.Bandwidth()
	for probe, amplitudes := range spectra.Amplitudes {
		c.Series = append(c.Series, probeSeries(probe, sampledAt(shown, spectra.Frequency), amplitudes[:shown]))
		c.Y.Max = max(c.Y.Max, 1.15*field.RangeOf(amplitudes).Peak()) // room for the labels
	}
	for _, frequency := range natural {
		c.Marks = append(c.Marks, Mark{X: frequency})
	}
	for _, frequency := range spectra.Peaks(mostPeaks) {
		c.Marks = append(c.Marks, Mark{X: frequency, Label: units.Format(frequency, "Hz", 3)})
	}
	return c
}

// HistoryChart plots something over simulated time.
func HistoryChart(history []frame.Sample, y ChartAxis, whenEmpty string) *Chart {
	if len(history) < 2 {
		return &Chart{WhenEmpty: "Play the wave to plot this over time"}
	}
	times := sampledAt(len(history), func(k int) float64 { return history[k].Time })
	values := sampledAt(len(history), func(k int) float64 { return history[k].Value })
	if !y.Log {
		y.Max = 1.1 * field.RangeOf(values).Peak()
	}
	return &Chart{X: timeAxis, Y: y, Series: []Series{{X: times, Y: values}}, WhenEmpty: whenEmpty}
}
