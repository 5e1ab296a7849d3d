package render

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/internal/angle"
	"fieldlab/internal/frame"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

const noResponse = "No probe lies within the domain"

var frequencyAxis = ChartAxis{Name: "Frequency", Unit: "Hz"}

// AmplitudeChart plots the amplitude of a response, with its peaks labelled.
func AmplitudeChart(r *frame.Response) *Chart {
	const mostLabels = 24
	c := &Chart{X: frequencyAxis, Y: ChartAxis{Name: "Amplitude", Unit: "m"}, WhenEmpty: noResponse}
	for probe := range r.Probes {
		s := responseSeries(r, probe, r.Amplitudes(probe))
		c.Series = append(c.Series, s)
		c.Y.Max = max(c.Y.Max, 1.15*field.RangeOf(s.Y).Peak()) // room for the labels
	}
	peaks := ResponsePeaks(r)
	if len(peaks) > mostLabels {
		return c
	}
	for _, frequency := range peaks {
		c.Marks = append(c.Marks, Mark{X: frequency, Label: peakLabel(frequency)})
	}
	return c
}

// peakLabel writes tenths of a hertz without a prefix, as the axis does.
func peakLabel(frequency float64) string {
	if frequency >= 0.1 && frequency < 1 {
		return units.Format(frequency, "", 4) + " Hz"
	}
	return units.Format(frequency, "Hz", 4)
}

// PhaseChart plots the phase of a response.
func PhaseChart(r *frame.Response) *Chart {
	c := &Chart{X: frequencyAxis, Y: ChartAxis{Name: "Phase", Unit: angle.Unit}, WhenEmpty: "No wave reaches a probe"}
	for probe := range r.Probes {
		c.Series = append(c.Series, responseSeries(r, probe, r.Phases(probe)))
	}
	c.showPhase()
	return c
}

func responseSeries(r *frame.Response, probe int, values []float64) Series {
	const fewestForCurve = 12
	s := probeSeries(probe, r.Frequencies, values)
	s.Points = len(values) < fewestForCurve
	return s
}

// ResponsePeaks returns the frequencies at which the amplitude at some probe peaks, in ascending order.
// Of two that the points do not tell apart, it keeps the higher.
func ResponsePeaks(r *frame.Response) []float64 {
	var peaks []field.Point
	for probe := range r.Probes {
		s := probeSeries(probe, r.Frequencies, r.Amplitudes(probe))
		for _, rough := range s.peaks(field.RangeOf(s.Y).Peak() / 40) {
			peaks = append(peaks, pt(s.resonanceNear(rough.X), rough.Y))
		}
	}
	slices.SortFunc(peaks, func(a, b field.Point) int { return cmp.Compare(b.Y, a.Y) })
	var frequencies []float64
	for _, peak := range peaks {
		isNear := func(f float64) bool { return math.Abs(f-peak.X) < 2*(r.Frequencies[1]-r.Frequencies[0]) }
		if !slices.ContainsFunc(frequencies, isNear) {
			frequencies = append(frequencies, peak.X)
		}
	}
	slices.Sort(frequencies)
	return frequencies
}

// resonanceNear places a peak more exactly. Round a resonance 1/amplitude² is a parabola, however far apart the points.
func (s Series) resonanceNear(x float64) float64 {
	spacing := s.X[1] - s.X[0]
	k := min(max(int(math.Round((x-s.X[0])/spacing)), 1), len(s.X)-2)
	rise := func(n int) float64 {
		ratio := s.Y[k] / s.Y[n]
		return ratio*ratio - 1
	}
	offset := (rise(k-1) - rise(k+1)) / (2 * (rise(k-1) + rise(k+1)))
	if !(math.Abs(offset) <= 1) {
		return x
	}
	return s.X[k] + offset*spacing
}

// ResponseFigure draws the amplitude of a response above its phase.
type ResponseFigure struct {
	*frame.Response
	Title string
}

// DrawIn implements [Drawing].
func (f ResponseFigure) DrawIn(p Painter, area field.Box) {
	const amplitudeShare = 0.6
	upper, lower := area, area
	upper.Max.Y = area.Min.Y + amplitudeShare*area.Size().Y
	lower.Min.Y = upper.Max.Y
	amplitude := AmplitudeChart(f.Response)
	amplitude.Title = f.Title
	amplitude.DrawIn(p, upper)
	PhaseChart(f.Response).DrawIn(p, lower)
}
