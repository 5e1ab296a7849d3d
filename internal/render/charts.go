package render

import (
	"fmt"

	"fieldlab/internal/frame"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

func sampledAt(n int, at func(int) float64) []float64 {
	values := make([]float64, n)
	for k := range values {
		values[k] = at(k)
	}
	return values
}

func cutSeries(name string, c field.Cut, colour int, dashed bool) Series {
	return Series{name, sampledAt(len(c.Values), c.Distance), c.Values, colour, dashed}
}

// CutChart plots a frame's cuts, each beside the other side of a comparison or else the exact solution.
// With difference set, it plots a − b instead.
func CutChart(f *frame.Frame, difference bool) *Chart {
	layer := f.Layer
	if difference = difference && f.Comparison != nil; difference {
		layer = f.Comparison.Layer
	}
	c := &Chart{X: ChartAxis{Name: "Distance along the cut", Unit: layer.Field.AxisUnit}, Y: ChartAxis{Name: Caption(layer.Field.Name), Unit: layer.Field.Unit}}
	if c.WhenEmpty = "Draw a cut across the field to plot it here"; f.Typical > 0 && !difference {
		c.Y.Min, c.Y.Max = -f.Typical, f.Typical
	}
	for k, cut := range layer.Cuts {
		own, other := cutSeries(fmt.Sprint("cut ", k+1), cut, k, false), Series{}
		if f.Comparison != nil && !difference {
			own.Name, other = own.Name+", "+f.Engine.String(), cutSeries(f.Comparison.Engine.String(), f.Comparison.Other.Cuts[k], -1, true)
		} else if !difference && k < len(f.Exact) && f.Exact[k].Values != nil {
			other = cutSeries("exact", f.Exact[k], -1, true)
		}
		if k < len(layer.Cuts)-1 {
			other.Name = ""
		}
		c.Series = append(c.Series, own, other)
	}
	return c
}

// RingsChart plots the radial average of a spectrum.
func RingsChart(spectrum *field.Field, rings field.Rings) *Chart {
	radii := sampledAt(len(rings.Means), func(k int) float64 { return float64(k) * rings.Step })
	return &Chart{
		X: ChartAxis{Name: "|k|", Unit: spectrum.AxisUnit}, Y: ChartAxis{Name: "Radial average of the " + spectrum.Name, Unit: spectrum.Unit, Log: true},
		Series: []Series{{X: radii, Y: rings.Means}}, WhenEmpty: "The field is zero",
	}
}

const noProbes = "Place a probe on the membrane to record it here"

// TraceChart plots the last steps of each probe's trace.
func TraceChart(t frame.Traces, steps int) *Chart {
	c := &Chart{X: ChartAxis{Name: "Time", Unit: "s"}, Y: ChartAxis{Name: "Displacement", Unit: "m"}, WhenEmpty: noProbes}
	for k, values := range t.Values {
		skip := max(0, len(values)-steps)
		times := sampledAt(len(values)-skip, func(k int) float64 { return t.Time(skip + k) })
		c.Series = append(c.Series, Series{Name: fmt.Sprint("probe ", k+1), X: times, Y: values[skip:], Colour: k})
	}
	return c
}

// FrequencyChart plots the probes' spectra, with their peaks labelled and a line at each natural frequency.
func FrequencyChart(spectra frame.Spectra, natural []float64) *Chart {
	c := &Chart{X: ChartAxis{Name: "Frequency", Unit: "Hz"}, Y: ChartAxis{Name: "Amplitude", Unit: "m"}, WhenEmpty: noProbes}
	shown := spectra.Bandwidth()
	for k, amplitudes := range spectra.Amplitudes {
		c.Series = append(c.Series, Series{Name: fmt.Sprint("probe ", k+1), X: sampledAt(shown, spectra.Frequency), Y: amplitudes[:shown], Colour: k})
		c.Y.Max = max(c.Y.Max, 1.15*field.RangeOf(amplitudes).Peak()) // room for the labels
	}
	for _, frequency := range natural {
		c.Marks = append(c.Marks, Mark{X: frequency})
	}
	for _, frequency := range spectra.Peaks(12) {
		c.Marks = append(c.Marks, Mark{frequency, units.Format(frequency, "Hz", 3)})
	}
	return c
}

// HistoryChart plots something over simulated time.
func HistoryChart(history []frame.Sample, y ChartAxis, whenEmpty string) *Chart {
	if len(history) < 2 {
		return &Chart{WhenEmpty: "Play the wave to plot this over time"}
	}
	times, values := sampledAt(len(history), func(k int) float64 { return history[k].Time }), sampledAt(len(history), func(k int) float64 { return history[k].Value })
	if !y.Log {
		y.Max = 1.1 * field.RangeOf(values).Peak()
	}
	return &Chart{X: ChartAxis{Name: "Time", Unit: "s"}, Y: y, Series: []Series{{X: times, Y: values}}, WhenEmpty: whenEmpty}
}
