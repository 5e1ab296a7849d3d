package export

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"fieldlab/internal/formats"
	"fieldlab/internal/formula"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Reference is a curve that is laid over the plot of a cut: a formula, or data from a file.
type Reference struct {
	Name string // in the legend

	formula *formula.Formula
	data    formats.Curve
}

// ReadReference reads a file, if the text ends as a field file's name does, and otherwise a formula in SI units.
func ReadReference(text string, s scene.Scene) (Reference, error) {
	text = strings.TrimSpace(text)
	if formats.IsField(text) {
		data, err := formats.ReadCurve(text)
		return Reference{Name: strings.TrimSuffix(filepath.Base(text), filepath.Ext(text)), data: data}, err
	}
	f, err := formula.Parse(text)
	if err != nil {
		return Reference{}, err
	}
	known := variables(s, 0, field.Cut{Values: make([]float64, 2)}, 0)
	for _, name := range f.Names() {
		if _, ok := known[name]; !ok {
			names := strings.Join(slices.Sorted(maps.Keys(known)), ", ")
			return Reference{}, fmt.Errorf("the formula has the name %.40q, and may have only %s", name, names)
		}
	}
	return Reference{Name: "formula", formula: f}, nil
}

// variables returns what a formula may name at sample k of a cut. A parameter hides a variable of its name.
// On a straight cut, theta is the angle about the origin.
func variables(s scene.Scene, time float64, cut field.Cut, k int) map[string]float64 {
	at, distance := cut.At(k), cut.Distance(k)
	values := map[string]float64{"s": distance, "distance": distance, "t": time, "time": time, "x": at.X, "y": at.Y}
	values["theta"] = math.Atan2(at.Y, at.X)
	if cut.IsArc() {
		values["theta"] = cut.Angle(k) * math.Pi / 180
	}
	maps.Copy(values, s.Values())
	return values
}

// addReferences lays each formula over every cut of a chart, and each file over the first.
func (o Options) addReferences(chart *render.Chart, f *frame.Frame) {
	for k, reference := range o.References {
		cuts := f.Cuts
		if reference.formula == nil {
			cuts = cuts[:1]
		}
		for n, cut := range cuts {
			series := reference.along(cut, f)
			series.Colour = -1
			if k > 0 && !series.Points {
				series.Colour = len(f.Cuts) + k - 1
			}
			if n == 0 {
				series.Name = reference.Name
			}
			chart.Series = append(chart.Series, series)
		}
	}
}

func (r Reference) along(cut field.Cut, f *frame.Frame) render.Series {
	place := render.PlaceAlong(f.Cuts...)
	if r.formula == nil {
		return r.dataAlong(cut, place)
	}
	const samples = 601
	fine := cut
	fine.Values = make([]float64, samples)
	series := render.Series{Dashed: true}
	for k := range samples {
		value, err := r.formula.Value(variables(f.Scene, f.Time, fine, k))
		if err != nil { // it is not finite here
			value = math.NaN()
		}
		series.X = append(series.X, place(fine, k))
		series.Y = append(series.Y, value)
	}
	trimPoles(series.Y, field.RangeOf(cut.Values))
	return series
}

// trimPoles drops the values that are far beyond a cut's range, such as 1/r at a charge, which would flatten the plot.
// If most are, the formula simply disagrees, and that must be seen.
func trimPoles(values []float64, r field.Range) {
	spare := (r.Max - r.Min) / 2
	var beyond []int
	for k, v := range values {
		if v < r.Min-spare || v > r.Max+spare {
			beyond = append(beyond, k)
		}
	}
	if 5*len(beyond) > len(values) {
		return
	}
	for _, k := range beyond {
		values[k] = math.NaN()
	}
}

// dataAlong returns the points of a file that lie on a cut: as dots or, if they are many, as a line.
func (r Reference) dataAlong(cut field.Cut, plotted func(field.Cut, int) float64) render.Series {
	const mostDots, slack = 150, 1e-6
	last := len(cut.Values) - 1
	length := cut.Distance(last)
	ends := map[string][2]float64{"s": {0, length}, "x": {cut.From.X, cut.To.X}, "y": {cut.From.Y, cut.To.Y}}
	if cut.IsArc() {
		ends = map[string][2]float64{"s": {0, length}, "angle": {cut.Angle(0), cut.Angle(last)}}
	}
	from, to := ends[r.data.Along][0], ends[r.data.Along][1]
	var points []field.Point
	for k, place := range r.data.Places {
		share := (place - from) / (to - from)
		if share >= -slack && share <= 1+slack {
			x := (1-share)*plotted(cut, 0) + share*plotted(cut, last)
			points = append(points, field.Point{X: x, Y: r.data.Values[k]})
		}
	}
	slices.SortStableFunc(points, func(p, q field.Point) int { return cmp.Compare(p.X, q.X) })
	series := render.Series{Points: len(points) <= mostDots, Dashed: len(points) > mostDots}
	for _, p := range points {
		series.X = append(series.X, p.X)
		series.Y = append(series.Y, p.Y)
	}
	return series
}

// referenceWarnings says what of the references is missing from the plot, or may not belong in it.
func (r *Result) referenceWarnings() []string {
	f := r.shownFrames()[0]
	if r.Cut != nil {
		f = r.lineFrame()
	}
	if len(f.Cuts) == 0 {
		return nil
	}
	var warnings []string
	for _, reference := range r.References {
		data := reference.data
		series := reference.along(f.Cuts[0], f)
		warn := func(format string, values ...any) {
			warnings = append(warnings, fmt.Sprintf("the reference %q ", reference.Name)+fmt.Sprintf(format, values...))
		}
		warnings = append(warnings, data.Warnings...)
		off := len(data.Places) - len(series.X)
		switch {
		case off > 0:
			warn("has %d of its %d points off the cut, by their %s", off, len(data.Places), data.Along)
		case field.RangeOf(series.Y).NonFinite == len(series.Y):
			warn("has no finite value along the cut")
		}
		if data.Unit != "" && data.Unit != f.Field.Unit {
			warn("is in %s, and the cut is not", data.Unit)
		}
	}
	return warnings
}
