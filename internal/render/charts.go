package render

import (
	"fmt"

	"fieldlab/internal/frame"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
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
		X:         frequencyAxis,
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
